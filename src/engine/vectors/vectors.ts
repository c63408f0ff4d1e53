import { remember } from '../../base/collections.js';
import type { OnProgress } from '../../base/progress.js';
import type { TestVector } from '../../model/call.js';
import type { Bounds } from '../../model/report.js';
import type { Algorithm, Specification } from '../../model/specification.js';
import { type CallSpace, spaceOf } from '../prove/calls.js';
import { isRunnable } from '../symbolic/run-operator.js';
import { addBoundaries, coverPairs, type Round, SINGLES } from './accepted.js';
import { Coverage, type Target, type Vector } from './coverage.js';
import type { Group } from './kinds.js';
import { Pairs } from './pairs.js';
import { addRejected } from './rejected.js';
import { testVector } from './test-vector.js';

type Missed = Pick<Target, 'span' | 'what'> & { readonly op: string };

export interface Vectors {
  readonly vectors: readonly TestVector[];
  readonly covered: number;
  /** The number of requirements and branch outcomes in all operators, except those unreachable within the bounds. */
  readonly total: number;
  readonly missed: readonly Missed[];
  /** Counts the pairs of kinds of value that the accepted vectors have, and those that only calls past the cap have. */
  readonly pairs: {
    readonly covered: number;
    readonly leftOut: number;
    readonly capped: readonly string[];
    /** The operators for which some pair was neither found nor shown to be impossible within the bounds. */
    readonly undecided: readonly string[];
  };
}

interface Generated {
  readonly vectors: readonly Vector[];
  readonly targets: readonly Target[];
  readonly pairs: number;
  readonly leftOut: number;
  readonly isDecided: boolean;
}

export const MAX_VECTORS = 200;

const isDetail = (group: Group): boolean => group === 'rank' || group === 'relation';

/** This round covers every pair of kinds of value, and each rank and each relation between arguments at least once. */
const PAIRS: Round = { wanted: (a, b) => a === 'call' || !(isDetail(a) || isDetail(b)), steps: 400_000 };
/** This round uses the room that is left to pair the ranks and relations too. */
const DETAILS: Round = {
  wanted: (a, b) => a === 'call' || (isDetail(b) && (a === 'choice' || a === 'value')),
  steps: 100_000,
};

/** Keeps the earliest vectors up to the cap, and always those without which a requirement or a branch is untested. */
function withinCap({ vectors, essential }: Coverage, pairs: Pairs): Vector[] {
  const spare = vectors.filter(
    (each) => !essential.has(each) && (each.outcome.kind !== 'accepted' || pairs.kindsOf.has(each)),
  );
  const kept = new Set([...essential, ...spare.slice(0, Math.max(0, MAX_VECTORS - essential.size))]);
  return ['accepted', 'rejected'].flatMap((kind) =>
    vectors.filter((each) => each.outcome.kind === kind && kept.has(each)),
  );
}

function generate(space: CallSpace): Generated {
  const coverage = new Coverage(space);
  const pairs = new Pairs(space, coverage);
  coverPairs(space, pairs, SINGLES);
  addBoundaries(space, coverage, pairs);
  const complete = addRejected(space, coverage);
  const isDecided = coverPairs(space, pairs, PAIRS);
  coverPairs(space, pairs, DETAILS, () => coverage.vectors.length >= MAX_VECTORS);
  const targets = coverage.targets.filter(({ covered, reachable }) => covered || reachable || !complete);
  const vectors = withinCap(coverage, pairs);
  const count = pairs.count(vectors, PAIRS.wanted);
  const leftOut = vectors.length < MAX_VECTORS ? 0 : pairs.count(coverage.vectors, PAIRS.wanted) - count;
  return { vectors, targets, pairs: count, leftOut, isDecided };
}

/** Generates calls for a test suite, each with the answer that the interpreter gives. */
export function vectorsOf(spec: Specification, bounds: Bounds, onProgress?: OnProgress): Vectors {
  const byAlgorithm = new Map<Algorithm, Generated>();
  const vectors: TestVector[] = [];
  const missed: Missed[] = [];
  const pairs = { covered: 0, leftOut: 0, capped: [] as string[], undecided: [] as string[] };
  let total = 0;
  for (const [index, [op, operator]] of [...spec.operators].entries()) {
    onProgress?.(index, spec.operators.size, 'operators done');
    if (!isRunnable(operator)) {
      missed.push({ op, span: operator.span, what: 'any call, as it has no steps' });
      total++;
      continue;
    }
    const generated = remember(byAlgorithm, operator.algorithm, () => generate(spaceOf(spec, operator, bounds)));
    for (const vector of generated.vectors) vectors.push(testVector(spec, operator, vector));
    for (const { covered, span, what } of generated.targets) if (!covered) missed.push({ op, span, what });
    total += generated.targets.length;
    pairs.covered += generated.pairs;
    pairs.leftOut += generated.leftOut;
    if (generated.leftOut > 0) pairs.capped.push(op);
    if (!generated.isDecided) pairs.undecided.push(op);
  }
  return { vectors, covered: total - missed.length, total, missed, pairs };
}
