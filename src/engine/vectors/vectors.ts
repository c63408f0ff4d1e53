import { remember } from '../../base/collections.js';
import { tracked } from '../../base/progress.js';
import type { TestVector } from '../../model/call.js';
import type { Bounds } from '../../model/report.js';
import type { Algorithm, Operator, Specification } from '../../model/specification.js';
import { spaceOf } from '../prove/calls.js';
import { isRunnable } from '../symbolic/run-operator.js';
import { addBoundaries } from './accepted.js';
import type { Coverage, Target, Vector } from './coverage.js';
import { whereOptionsMatter, withOptionsAlone } from './edits.js';
import type { Group } from './kinds.js';
import { addNearMisses } from './near-misses.js';
import { countPairs, MAX_VECTORS, Pairs, type Round } from './pairs.js';
import { addRejected } from './rejected.js';
import { testVector } from './test-vector.js';

/** The calls that were chosen, and what they cover. Operators may share a selection, so it names none of them. */
interface Selection<Owner = object> {
  readonly calls: readonly Vector[];
  /** The number of requirements and branch outcomes, except those unreachable within the bounds. */
  readonly total: number;
  readonly missed: readonly (Owner & Pick<Target, 'span' | 'what'>)[];
  /** The number of pairs of kinds of value that the accepted calls have. */
  readonly pairs: number;
  /** What kept an operator's pairs from all being covered or ruled out, and how many its known kinds of value lack. */
  readonly shortfalls: readonly (Owner & { cause: string; pairs: number })[];
}

export type Vectors = Omit<Selection<{ op: string }>, 'calls'> & { vectors: readonly TestVector[]; covered: number };

const isDetail = (group: Group): boolean => group === 'rank' || group === 'relation';
const isPair = (a: Group, b: Group): boolean => [a, b].every((group) => group !== 'call' && !isDetail(group));

const SINGLES: Round = { wants: (a) => a === 'call', steps: 250_000 };
const VALUES: Round = { wants: (a, b) => isPair(a, b) && a !== 'type' && b !== 'type', steps: 200_000 };
const TYPES: Round = { wants: (a, b) => isPair(a, b) && a === 'type', steps: 50_000 };
/** This round spends the room that is left on pairs with a rank or a relation. They are a bonus, and are not counted. */
const DETAILS: Round = { wants: (a, b) => isDetail(b) && a !== 'type' && !isDetail(a) && a !== 'call', steps: 50_000 };

/** Keeps the earliest vectors up to the cap, and always those without which a requirement or a branch is untested. */
function withinCap({ vectors, essential }: Coverage): Vector[] {
  const spare = vectors.filter((vector) => !essential.has(vector));
  const kept = new Set([...essential, ...spare.slice(0, Math.max(0, MAX_VECTORS - essential.size))]);
  const isRejected = ({ outcome }: Vector): number => Number(outcome.kind === 'rejected');
  return vectors.filter((vector) => kept.has(vector)).sort((a, b) => isRejected(a) - isRejected(b));
}

function selectCalls(spec: Specification, operator: Operator, bounds: Bounds): Selection {
  const anyCall = { span: operator.span, what: 'any call, as it has no steps' };
  if (!isRunnable(operator)) return { calls: [], total: 1, missed: [anyCall], pairs: 0, shortfalls: [] };
  const space = spaceOf(spec, operator, bounds);
  const pairs = new Pairs(space);
  const { coverage } = pairs;
  const hasSingles = pairs.cover(SINGLES);
  addBoundaries(space, pairs);
  const complete = addRejected(space, coverage);
  const calls = pairs.accepted.map(({ call }) => call);
  for (const call of [...whereOptionsMatter(calls, space, true), ...withOptionsAlone(calls, space)])
    pairs.add(call, false);
  const hasValues = pairs.cover(VALUES);
  addNearMisses(pairs.accepted, coverage);
  const hasTypes = pairs.cover(TYPES);
  const isDecided = hasSingles && hasValues && hasTypes;
  const cause = pairs.isFull ? `cap of ${MAX_VECTORS} calls` : "solver's budget";
  pairs.cover(DETAILS);
  const vectors = withinCap(coverage);
  const kinds = vectors.map((vector) => pairs.kindsOf.get(vector) ?? []);
  const covered = countPairs(kinds, isPair);
  const reached = coverage.targets.filter(({ covered, reachable }) => covered || reachable || !complete);
  const targets = [...reached, ...coverage.unanswered.values()];
  return {
    calls: vectors,
    missed: targets.filter(({ covered }) => !covered),
    total: targets.length,
    pairs: covered,
    shortfalls: isDecided ? [] : [{ cause, pairs: countPairs([pairs.found], isPair) - covered }],
  };
}

/**
 * Generates calls for a test suite, each with the answer that the interpreter gives. Operators with the same steps share
 * one selection.
 */
export function vectorsOf(spec: Specification, bounds: Bounds): Vectors {
  const byAlgorithm = new Map<Algorithm | Operator, Selection>();
  const parts = Array.from(tracked('Generating calls', [...spec.operators]), ([op, operator]) => {
    const select = (): Selection => selectCalls(spec, operator, bounds);
    const selection = remember(byAlgorithm, isRunnable(operator) ? operator.algorithm : operator, select);
    return { ...selection, op, vectors: selection.calls.map((vector) => testVector(spec, operator, vector)) };
  });
  const sum = (count: 'total' | 'pairs'): number => parts.reduce((all, part) => all + part[count], 0);
  const vectors = parts.flatMap((part) => part.vectors);
  const missed = parts.flatMap(({ op, missed }) => missed.map(({ span, what }) => ({ op, span, what })));
  const shortfalls = parts.flatMap(({ op, shortfalls }) => shortfalls.map((shortfall) => ({ ...shortfall, op })));
  const total = sum('total');
  return { vectors, covered: total - missed.length, total, missed, pairs: sum('pairs'), shortfalls };
}
