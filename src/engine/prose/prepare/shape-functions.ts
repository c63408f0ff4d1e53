// Finds a built-in shape function that equals a document's algorithm. Samples pick a candidate, which is then proved.
import type { Num } from '../../../base/number.js';
import type { BuiltinName } from '../../../model/builtins.js';
import { binary, builtin, conditional, list, literal, returning, variable } from '../../../model/constructors.js';
import { boundsFor, DEFAULT_MAX_RANK } from '../../../model/report.js';
import type { Parameter, Universe } from '../../../model/specification.js';
import type { Expression, Routine, StandIn, Step } from '../../../model/steps.js';
import { valuesEqual } from '../../../model/value.js';
import { holdsWithoutBounds } from '../../prove/all-ranks.js';
import { Budget } from '../../solver/budget.js';
import { withClosedLoops } from './loops.js';
import { tryRoutine } from './trial.js';

type Items = 'integers' | 'dimensions';
type Pair = readonly [readonly Num[], readonly Num[]];

/** This is about twenty times what the proof for broadcasting takes. */
const STEPS_PER_PROOF = 400_000;

/** The `dimensions` samples tell the candidates apart. The `integers` sample avoids a proof that would fail. */
const TRIALS: Record<Items, readonly Pair[]> = {
  dimensions: [
    [[2], [4]],
    [[1], [3, 2]],
    [[2], [1]],
    [[2], [2]],
  ],
  integers: [[[0], [1]]],
};

function candidatesFor(left: Expression, right: Expression): Expression[] {
  const { span } = left;
  const of = (name: BuiltinName): Expression => builtin(name, [left, right], span);
  const failure: Expression = { kind: 'failure', span };
  return [
    conditional(of('broadcastable'), of('broadcast'), failure),
    conditional(of('broadcastsTo'), right, failure),
    conditional(of('blockBroadcastsTo'), right, failure),
    of('broadcastable'),
    of('broadcastsTo'),
    of('blockBroadcastsTo'),
    binary('==', left, right),
  ];
}

/** Proves that the routine returns `value` for any two lists, by proving an operator that asserts this. */
function isProved(routine: Routine, args: Expression[], value: Expression, items: Items, universe: Universe): boolean {
  const { name, span } = routine;
  const parameters = routine.parameters.map((name): Parameter => {
    return { name, span, type: { kind: 'list', item: { kind: 'int', bits: 64 } }, optional: false, inOptions: false };
  });
  const item = builtin('max', [variable('', span), literal(1, span)], span);
  const narrowing = (items === 'dimensions' ? args : []).map((list): Step => {
    return { kind: 'assign', target: list, value: { kind: 'comprehension', item, variable: '', list, span }, span };
  });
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
  const { parameters, span } = routine;
  const args = parameters.map((name) => variable(name, span));
  const agreesOn = (items: Items, value: Expression): boolean =>
    TRIALS[items].every((pair) => {
      const candidate: Routine = { ...routine, body: returning(value) };
      const [ours, theirs] = [candidate, routine].map((each) => tryRoutine(each, pair, universe).value);
      return ours !== undefined && theirs !== undefined && valuesEqual(ours, theirs);
    });
  const value = candidatesFor(...(args as [Expression, Expression])).find((each) => agreesOn('dimensions', each));
  if (!value) return undefined;
  const items = (['integers', 'dimensions'] as const).find(
    (each) => agreesOn(each, value) && isProved(routine, args, value, each, universe),
  );
  return items && { value, domains: [items, items] };
}
