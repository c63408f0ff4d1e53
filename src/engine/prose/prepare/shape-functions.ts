import type { BuiltinName } from '../../../model/builtins.js';
import { binary, builtin, conditional, list, literal, returning, variable } from '../../../model/constructors.js';
import { boundsFor, DEFAULT_MAX_RANK } from '../../../model/report.js';
import { withOperands, withParts } from '../../../model/rewrite.js';
import type { Universe } from '../../../model/specification.js';
import type { Domain, Expression, Routine, StandIn, Step, StepOf } from '../../../model/steps.js';
import { namesUsed } from '../../../model/steps.js';
import { valuesEqual } from '../../../model/value.js';
import { holdsWithoutBounds } from '../../prove/all-ranks.js';
import { Budget } from '../../solver/budget.js';
import { jumps } from '../../symbolic/flow.js';
import { tryRoutine } from './trial.js';

/** This is about twenty times what the proof for broadcasting takes. */
const STEPS_PER_PROOF = 400_000;

/** These pairs of shapes tell the candidates apart. */
const SAMPLES: readonly (readonly number[][])[] = [
  [[2], [4]],
  [[1], [3, 2]],
  [[2], [1]],
  [[2], [2]],
];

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

/**
 * Rewrites steps for a run that is known to reach no `return`. That run never takes a branch which starts with one, so
 * the other branch becomes unconditional, and the proof can see that each iteration appends an item.
 */
function withoutReturns(steps: readonly Step[]): Step[] {
  return steps.flatMap((step) => {
    if (step.kind === 'if' && step.ifTrue[0]?.kind === 'return') return withoutReturns(step.ifFalse);
    if (step.kind === 'if' && step.ifFalse[0]?.kind === 'return') return withoutReturns(step.ifTrue);
    return step.kind === 'return' ? [] : withParts(step, (node) => node, withoutReturns);
  });
}

/** Splits a loop in two. A copy in its own routine tests for an early return, and one without returns does the rest. */
function returningFirst(loop: StepOf<'each'>): Step[] {
  const { span } = loop;
  const ends = literal(SENTINEL, span);
  const parameters = [...namesUsed([loop])];
  const routine: Routine = { name: SENTINEL, parameters, body: [loop, ...returning(ends)], span };
  const args = parameters.map((name) => variable(name, span));
  const value = variable(SENTINEL, span);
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

/**
 * Rewrites the loops of a routine and of those that it calls, so that the all-ranks proof can follow them item by item.
 * The routine must be pure, since a loop may now run twice. On any arguments the new steps either break or give the old
 * result, so if they are proved never to break, what is proved of them holds for the old steps.
 */
function withClosedLoops(routine: Routine): Routine {
  return { ...routine, body: inClosedForm(routine.body) };
}

function candidatesFor(left: Expression, right: Expression): Expression[] {
  const { span } = left;
  const of = (name: BuiltinName): Expression => builtin(name, [left, right], span);
  const failure: Expression = { kind: 'failure', span };
  const tests = [of('broadcastable'), of('broadcastsTo'), of('blockBroadcastsTo')];
  const orFailure = tests.map((test, at) => conditional(test, at === 0 ? of('broadcast') : right, failure));
  return [...orFailure, ...tests, binary('==', left, right)];
}

/** Proves that the routine returns `value` for any two lists, by proving an operator that asserts this. */
function isProved(routine: Routine, args: Expression[], value: Expression, items: Domain, universe: Universe): boolean {
  const { name, span } = routine;
  const type = { kind: 'list', item: { kind: 'int', bits: 64 } } as const;
  const parameters = routine.parameters.map((name) => ({ name, span, type, optional: false, inOptions: false }));
  const item = builtin('max', [variable('', span), literal(1, span)], span);
  const narrowed = (list: Expression): Step => assign(list, { kind: 'comprehension', item, variable: '', list, span });
  const narrowing = items === 'dimensions' ? args.map(narrowed) : [];
  const left: Expression = { kind: 'call', routine: withClosedLoops(routine), args, span };
  const claim: Step[] = [{ kind: 'assert', test: binary('==', left, value), span }, ...returning(list([], span))];
  // Both branches are the same. The `if` forks the proof on which list is longer, which makes padding easier to prove.
  const [first, second] = args.map((list) => builtin('size', [list], span)) as [Expression, Expression];
  const test = binary('<', first, second);
  const body: Step[] = [...narrowing, { kind: 'if', test, ifTrue: claim, ifFalse: claim, span }];
  const algorithm = { body, span, cellsRejectFirst: false, form: 'prose' } as const;
  const space = { universe, operator: { name, span, parameters, algorithm }, bounds: boundsFor(DEFAULT_MAX_RANK) };
  return holdsWithoutBounds(space, { budget: new Budget(STEPS_PER_PROOF), claim: {} });
}

/** Returns a built-in that is proved to equal `routine`, which must be pure and take two arguments. */
export function shapeFunctionFor(routine: Routine, universe: Universe): StandIn | undefined {
  const args = routine.parameters.map((name) => variable(name, routine.span));
  const agrees = (value: Expression): boolean =>
    SAMPLES.every((pair) => {
      const candidate: Routine = { ...routine, body: returning(value) };
      const [ours, theirs] = [candidate, routine].map((each) => tryRoutine(each, pair, universe).value);
      return ours !== undefined && theirs !== undefined && valuesEqual(ours, theirs);
    });
  const value = candidatesFor(...(args as [Expression, Expression])).find(agrees);
  if (!value) return undefined;
  const items = (['integers', 'dimensions'] as const).find((each) => isProved(routine, args, value, each, universe));
  return items && { value, domains: [items, items] };
}
