// Finds the built-in on shapes that gives the same results as a document's algorithm, by running both.
import { type Num, ratio } from '../../base/number.js';
import type { Span } from '../../base/source.js';
import type { BuiltinName } from '../../model/builtins.js';
import type { Universe } from '../../model/specification.js';
import { type Expression, type Routine, type Step, substepsOf, walk } from '../../model/steps.js';
import { Tensor, type Value, valuesEqual } from '../../model/value.js';
import { tryRoutine } from './trial.js';

export type Arguments = readonly [Expression, Expression, ...Expression[]];
type Formula = (args: Arguments, span: Span) => Expression;

export interface ShapeFunction {
  readonly formula: Formula;
  /** The two agree only where every item is a whole number from 1. */
  readonly needsPositive: boolean;
}

function builtin(name: BuiltinName): Formula {
  return (args, span) => ({ kind: 'builtin', name, args, span });
}

function orFailure(test: Formula, result: Formula): Formula {
  return (args, span) => ({
    kind: 'conditional',
    test: test(args, span),
    ifTrue: result(args, span),
    ifFalse: { kind: 'failure', span },
    span,
  });
}

const OF_TWO_SHAPES: readonly Formula[] = [
  orFailure(builtin('broadcastable'), builtin('broadcast')),
  orFailure(builtin('broadcastsTo'), ([, to]) => to),
  builtin('broadcastable'),
  builtin('broadcastsTo'),
  builtin('blockBroadcastsTo'),
  ([left, right], span) => ({ kind: 'binary', operator: '==', left, right, span }),
];

const OF_A_TENSOR: readonly Formula[] = [([tensor], span) => ({ kind: 'member', tensor, member: 'size', span })];

type Pair = readonly [readonly Num[], readonly Num[]];

function pairsOf(shapes: readonly (readonly Num[])[]): Pair[] {
  return shapes.flatMap((a) => shapes.map((b): Pair => [a, b]));
}

function upToRank2(items: readonly number[]): number[][] {
  return [[], ...items.flatMap((first) => [[first], ...items.map((second) => [first, second])])];
}

/** Two shapes of these ranks that are alike, and then with each item in turn made smaller or larger. */
function longPairs([left, right]: readonly [number, number]): Pair[] {
  const [a, b] = [new Array<number>(left).fill(2), new Array<number>(right).fill(2)];
  const variants = (shape: number[]): number[][] => shape.flatMap((_, at) => [shape.with(at, 1), shape.with(at, 4)]);
  return [[a, b], ...variants(a).map((each): Pair => [each, b]), ...variants(b).map((each): Pair => [a, each])];
}

const LONG_RANKS = [
  [0, 9],
  [9, 0],
  [3, 5],
  [5, 3],
  [4, 4],
] as const;

function positivePairs(): Pair[] {
  return [...pairsOf([[2], [4], [5], [6]]), ...pairsOf(upToRank2([1, 2, 3])), ...LONG_RANKS.flatMap(longPairs)];
}

function otherPairs(): Pair[] {
  return pairsOf([[], [0], [-1], [ratio(1n, 2n)], [1], [2], [0, 2], [2, 0]]);
}

function isLoop({ kind }: Step): boolean {
  return kind === 'each' || kind === 'while';
}

function holdsLoop(step: Step): boolean {
  return substepsOf(step).some((inner) => isLoop(inner) || holdsLoop(inner));
}

/**
 * Small shapes stand for all only if the steps single out no size or rank. So they may name no number but 0 and 1, do no
 * arithmetic but `allowed`, and nest no loops.
 */
function treatsSizesAlike({ body }: Routine, allowed: string): boolean {
  let alike = true;
  walk(body, {
    step: (step) => {
      alike &&= step.kind !== 'unread' && !(isLoop(step) && holdsLoop(step));
    },
    expression: (node) => {
      if (node.kind === 'literal') alike &&= [0, 1, true, false].some((value) => value === node.value);
      if (node.kind === 'list') alike &&= node.items.length < 2;
      if (node.kind === 'binary') alike &&= node.operator === allowed || !'+-*/%'.includes(node.operator);
      if (node.kind === 'member') alike &&= node.member !== 'type';
      if (node.kind === 'builtin') alike &&= node.name !== 'validDimension';
    },
  });
  return alike;
}

/** `routine` must be pure. */
export function shapeFunctionFor(routine: Routine, universe: Universe): ShapeFunction | undefined {
  const { parameters, span } = routine;
  const ofTensor = parameters.length === 1;
  if (parameters.length > 2 || !treatsSizesAlike(routine, ofTensor ? '*' : '%')) return undefined;
  const names = parameters.map((name): Expression => ({ kind: 'name', name, span })) as unknown as Arguments;
  const agreesOn = (pairs: readonly Pair[], formula: Formula): boolean => {
    const rival: Routine = { ...routine, body: [{ kind: 'return', value: formula(names, span), span }] };
    return pairs.every((pair) => {
      const args: readonly Value[] = ofTensor ? [new Tensor('', pair.flat())] : pair;
      const [ours, theirs] = [rival, routine].map((each) => tryRoutine(each, args, universe).value);
      return ours !== undefined && theirs !== undefined && valuesEqual(ours, theirs);
    });
  };
  const pairs = positivePairs();
  const formula = (ofTensor ? OF_A_TENSOR : OF_TWO_SHAPES).find((candidate) => agreesOn(pairs, candidate));
  return formula && { formula, needsPositive: !agreesOn(otherPairs(), formula) };
}
