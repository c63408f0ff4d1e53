// Rewrites loops into forms that the all-ranks proof can follow item by item. On any arguments the new steps either
// break or give the old result, so if they are proved never to break, what is proved of them holds for the old steps.

import { binary, builtin, literal, returning, variable } from '../../../model/constructors.js';
import { withOperands, withParts } from '../../../model/rewrite.js';
import { type Expression, namesUsed, type Routine, type Step, type StepOf } from '../../../model/steps.js';
import { jumps } from '../../symbolic/flow.js';

/** A fresh name and sentinel value. No document can spell it, as it holds both a bar and a quotation mark. */
const SENTINEL = '|"';

const nameOf = (node: Expression | undefined): string | undefined => (node?.kind === 'name' ? node.name : undefined);

function mentions(value: Expression, name: string): boolean {
  return namesUsed(returning(value)).has(name);
}

function assign(target: Expression, value: Expression): Step {
  return { kind: 'assign', target, value, span: target.span };
}

/** Rewrites `while size(list) < length`, whose body adds a fixed item to one end of the list, into a `repeat`. */
function padding({ test, body: [step, ...others], span }: StepOf<'while'>): Step[] | undefined {
  if (test.kind !== 'binary' || step?.kind !== 'assign' || others.length > 0) return undefined;
  const { target, value } = step;
  const name = nameOf(target);
  const [size, length] = test.operator === '>' ? [test.right, test.left] : [test.left, test.right];
  const isSize = size.kind === 'builtin' && size.name === 'size' && nameOf(size.args[0]) === name;
  if (!name || !isSize || !['<', '>'].includes(test.operator) || mentions(length, name)) return undefined;
  if (value.kind !== 'builtin' || value.name !== 'concat') return undefined;
  const [added, ...rest] = value.args.filter((arg) => nameOf(arg) !== name);
  if (value.args.length !== 2 || rest.length > 0 || added?.kind !== 'list') return undefined;
  if (added.items.length !== 1 || mentions(added, name)) return undefined;
  const missing = binary('-', length, size, span);
  const items = builtin('repeat', [...added.items, builtin('max', [missing, literal(0, span)], span)], span);
  return [assign(target, { ...value, args: value.args.map((arg) => (arg === added ? items : arg)) })];
}

/** Splits a loop in two. A copy in its own routine tests for an early return, and one without returns does the rest. */
function returningFirst(loop: StepOf<'each'>): Step[] {
  const { span } = loop;
  const ends = literal(SENTINEL, span);
  const parameters = [...namesUsed([loop])];
  const routine: Routine = { name: SENTINEL, parameters, body: [loop, ...returning(ends)], span };
  const args = parameters.map((name) => variable(name, span));
  const value = variable(SENTINEL, span);
  const withoutReturns = (steps: readonly Step[]): Step[] =>
    steps.flatMap((step) => (step.kind === 'return' ? [] : withParts(step, (node) => node, withoutReturns)));
  return [
    assign(value, { kind: 'call', routine, args, span }),
    { kind: 'if', test: binary('!=', value, ends), ifTrue: returning(value), ifFalse: [], span },
    ...withoutReturns([loop]),
  ];
}

function inClosedForm(steps: readonly Step[]): Step[] {
  const inCallees = (node: Expression): Expression =>
    withOperands(node.kind === 'call' ? { ...node, routine: withClosedLoops(node.routine) } : node, inCallees);
  return steps.flatMap((written) => {
    const step = withParts(written, inCallees, inClosedForm);
    if (step.kind === 'while') return padding(step) ?? step;
    return step.kind === 'each' && jumps(step) ? returningFirst(step) : step;
  });
}

/** Rewrites the loops of a routine and of those that it calls. It must be pure, since a loop may now run twice. */
export function withClosedLoops(routine: Routine): Routine {
  return { ...routine, body: inClosedForm(routine.body) };
}
