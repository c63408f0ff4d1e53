import { remember } from '../../base/collections.js';
import { tracked } from '../../base/progress.js';
import type { Call, TestVector } from '../../model/call.js';
import type { Bounds } from '../../model/report.js';
import type { Algorithm, Specification } from '../../model/specification.js';
import { spaceOf } from '../prove/calls.js';
import { isRunnable, type Runnable } from '../symbolic/run-operator.js';
import { addBoundaries } from './accepted.js';
import { Coverage, type Target, type Vector } from './coverage.js';
import { whereOptionsMatter, withOptionsAlone } from './edits.js';
import type { Group } from './kinds.js';
import { addNearMisses } from './near-misses.js';
import { countPairs, MAX_VECTORS, Pairs, type Round } from './pairs.js';
import { addRejected } from './rejected.js';
import { testVector } from './test-vector.js';

type Missed = Pick<Target, 'span' | 'what'> & { readonly op: string };

/** What kept an operator's pairs from all being covered or ruled out, and how many its known kinds of value still lack. */
interface Shortfall {
  readonly op: string;
  readonly cause: string;
  readonly pairs: number;
}

export interface Vectors {
  readonly vectors: readonly TestVector[];
  readonly covered: number;
  /** The number of requirements and branch outcomes in all operators, except those unreachable within the bounds. */
  readonly total: number;
  readonly missed: readonly Missed[];
  /** The number of pairs of kinds of value that the accepted vectors have. */
  readonly pairs: number;
  readonly shortfalls: readonly Shortfall[];
}

/** The calls that were chosen for one operator, and what they cover. */
export interface Selection {
  readonly calls: readonly Call[];
  readonly missed: readonly Omit<Missed, 'op'>[];
  readonly total: number;
  readonly pairs: number;
  readonly shortfall?: Omit<Shortfall, 'op'>;
}

const isDetail = (group: Group): boolean => group === 'rank' || group === 'relation';
const isPair = (a: Group, b: Group): boolean => [a, b].every((group) => group !== 'call' && !isDetail(group));

const SINGLES: Round = { wants: (a) => a === 'call', steps: 250_000 };
const VALUES: Round = { wants: (a, b) => isPair(a, b) && a !== 'type' && b !== 'type', steps: 200_000 };
const TYPES: Round = { wants: (a, b) => isPair(a, b) && a === 'type', steps: 50_000 };
/** This round spends the room that is left on pairs with a rank or a relation. They are a bonus, and are not counted. */
const DETAILS: Round = { wants: (a, b) => isDetail(b) && a !== 'type' && !isDetail(a) && a !== 'call', steps: 50_000 };

/** Keeps the earliest vectors up to the cap, and always those without which a requirement or a branch is untested. */
function withinCap({ vectors, essential }: Coverage): Vector[] {
  const accepted = vectors.filter(({ outcome }) => outcome.kind === 'accepted');
  const rejected = vectors.filter(({ outcome }) => outcome.kind === 'rejected');
  const spare = vectors.filter((vector) => !essential.has(vector));
  const kept = new Set([...essential, ...spare.slice(0, Math.max(0, MAX_VECTORS - essential.size))]);
  return [...accepted, ...rejected].filter((vector) => kept.has(vector));
}

export function selectCalls(spec: Specification, operator: Runnable, bounds: Bounds): Selection {
  const space = spaceOf(spec, operator, bounds);
  const coverage = new Coverage(space);
  const pairs = new Pairs(space, coverage);
  const hasSingles = pairs.cover(SINGLES);
  addBoundaries(space, coverage, pairs);
  const complete = addRejected(space, coverage);
  const calls = pairs.accepted.map(({ call }) => call);
  for (const call of [...whereOptionsMatter(calls, space, true), ...withOptionsAlone(calls, space)])
    pairs.add(call, false);
  const hasValues = pairs.cover(VALUES);
  addNearMisses(pairs.accepted, coverage);
  const hasTypes = pairs.cover(TYPES);
  const cause = pairs.isFull ? `cap of ${MAX_VECTORS} calls` : "solver's budget";
  pairs.cover(DETAILS);
  const vectors = withinCap(coverage);
  const covered = countPairs(
    vectors.map((vector) => pairs.kindsOf.get(vector) ?? []),
    isPair,
  );
  const reached = coverage.targets.filter(({ covered, reachable }) => covered || reachable || !complete);
  const targets = [...reached, ...coverage.unanswered.values()];
  return {
    calls: vectors.map(({ call }) => call),
    missed: targets.flatMap(({ covered, span, what }) => (covered ? [] : { span, what })),
    total: targets.length,
    pairs: covered,
    shortfall:
      hasSingles && hasValues && hasTypes ? undefined : { cause, pairs: countPairs([pairs.found], isPair) - covered },
  };
}

/**
 * Generates calls for a test suite, each with the answer that the interpreter gives. Operators with the same steps share
 * the selection for the first of them, which `selectedElsewhere` may supply.
 */
export function vectorsOf(
  spec: Specification,
  bounds: Bounds,
  selectedElsewhere?: (op: string) => Selection | undefined,
): Vectors {
  const byAlgorithm = new Map<Algorithm, Selection>();
  const vectors: TestVector[] = [];
  const missed: Missed[] = [];
  const shortfalls: Shortfall[] = [];
  let pairs = 0;
  let total = 0;
  for (const [op, operator] of tracked('Generating calls', [...spec.operators])) {
    if (!isRunnable(operator)) {
      missed.push({ op, span: operator.span, what: 'any call, as it has no steps' });
      total++;
      continue;
    }
    const select = (): Selection => selectedElsewhere?.(op) ?? selectCalls(spec, operator, bounds);
    const selection = remember(byAlgorithm, operator.algorithm, select);
    for (const call of selection.calls) vectors.push(testVector(spec, operator, call));
    for (const target of selection.missed) missed.push({ op, ...target });
    total += selection.total;
    pairs += selection.pairs;
    if (selection.shortfall) shortfalls.push({ op, ...selection.shortfall });
  }
  return { vectors, covered: total - missed.length, total, missed, pairs, shortfalls };
}
