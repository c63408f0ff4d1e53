// Rewrites loops into forms of which the proof for all ranks knows each item. On any arguments, the new steps either
// break or give the same result as the old, so what is proved of the new without a fault is true of the old.
import { withOperands, withParts } from '../../../model/rewrite.js';
import {
  builtin,
  type Expression,
  literal,
  namesUsed,
  type Routine,
  type Step,
  type StepOf,
} from '../../../model/steps.js';
import { jumps } from '../../symbolic/flow.js';

/** No document can spell this name or this string, as it holds both a bar and a quotation mark. */
const OWN = '|"';

const nameOf = (node: Expression | undefined): string | undefined => (node?.kind === 'name' ? node.name : undefined);

function mentions(value: Expression, name: string): boolean {
  return namesUsed([{ kind: 'return', value, span: value.span }]).has(name);
}

function assign(target: Expression, value: Expression): Step {
  return { kind: 'assign', target, value, span: target.span };
}

/** `while size(list) < length`, which adds the same item to one end of the list in each round. */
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
  const missing: Expression = { kind: 'binary', operator: '-', left: length, right: size, span };
  const items = builtin('repeat', [...added.items, builtin('max', [missing, literal(0, span)], span)], span);
  return [assign(target, { ...value, args: value.args.map((arg) => (arg === added ? items : arg)) })];
}

/** Splits a loop in two. One runs in a scope of its own to see whether a round returns, and the other does the rest. */
function returningFirst(loop: StepOf<'each'>): Step[] {
  const { span } = loop;
  const ends = literal(OWN, span);
  const parameters = [...namesUsed([loop])];
  const routine: Routine = { name: OWN, parameters, body: [loop, { kind: 'return', value: ends, span }], span };
  const args = parameters.map((name): Expression => ({ kind: 'name', name, span }));
  const value: Expression = { kind: 'name', name: OWN, span };
  const test: Expression = { kind: 'binary', operator: '!=', left: value, right: ends, span };
  const withoutReturns = (steps: readonly Step[]): Step[] =>
    steps.flatMap((step) => (step.kind === 'return' ? [] : withParts(step, (node) => node, withoutReturns)));
  return [
    assign(value, { kind: 'call', routine, args, span }),
    { kind: 'if', test, ifTrue: [{ kind: 'return', value, span }], ifFalse: [], span },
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

/** `routine` must be pure. */
export function withClosedLoops(routine: Routine): Routine {
  return { ...routine, body: inClosedForm(routine.body) };
}
