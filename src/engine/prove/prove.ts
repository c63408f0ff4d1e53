import { type Bounds, RANK_BOUND_LIMIT } from '../../model/report.js';
import type { Universe } from '../../model/specification.js';
import { type Runnable, runOperator } from '../symbolic/run-operator.js';
import { type Asides, holdsForAllRanks } from './all-ranks.js';
import { exploreCalls, spaceOf } from './calls.js';
import { Claims, type Counterexample, NO_CALLS } from './claims.js';
import { type Gap, Gaps } from './gaps.js';
import { counterexamplesAbove } from './higher-ranks.js';
import { type Hints, hintsFor, NO_HINTS } from './hints.js';
import { type PastEnd, PastEnds } from './past-ends.js';
import { rankCapsOf } from './rank-caps.js';
import { type Refusal, refusalsOf } from './refusals.js';
import { type Misstatement, Statements } from './stated.js';
import { Witnesses } from './witnesses.js';

/** With no counterexample, refusal or gap, every call within the bounds agrees with the table, and none breaks the steps. */
export interface Proof {
  readonly counterexamples: readonly Counterexample[];
  readonly refusals: readonly Refusal[];
  readonly gaps: readonly Gap[];
  readonly pastEnds: readonly PastEnd[];
  readonly misstatements: readonly Misstatement[];
  readonly hints: Hints;
  /** No call of any rank, with lists of any length, breaks the steps or the table, and no high rank is in doubt. */
  readonly allRanks: boolean;
}

/** The verdict is known by then, and further findings are only welcome. */
const STEPS_AFTER_FAULT = 2_000_000;

export function prove(universe: Universe, operator: Runnable, bounds: Bounds, hints = false): Proof {
  const space = spaceOf(universe, operator, bounds);
  const witnesses = new Witnesses(universe, operator, bounds);
  const asides = { possible: false };
  const allRanks = holdsForAllRanks(space, operator, witnesses, asides);
  const within = proveWithin(universe, operator, bounds, allRanks, witnesses, asides);
  const seeksCaps = within.refusals.length + within.gaps.length === 0;
  const proof = seeksCaps ? { ...within, ...rankCapsOf(universe, operator, bounds, witnesses, allRanks) } : within;
  if (proof.counterexamples.length + proof.refusals.length > 0) return proof;
  const counterexamples = allRanks ? [] : counterexamplesAbove(space, operator);
  if (counterexamples.length > 0) return { ...proof, counterexamples };
  return hints && proof.gaps.length === 0 ? { ...proof, hints: hintsFor(space, operator) } : proof;
}

/** Where the claims are known to hold for all ranks, all that is left is to find the accepted calls. */
export function proveWithin(
  universe: Universe,
  operator: Runnable,
  bounds: Bounds,
  allRanks = false,
  witnesses = new Witnesses(universe, operator, bounds),
  asides: Asides = { possible: true },
): Proof {
  const gaps = new Gaps();
  const claims = new Claims(universe, operator, gaps);
  const statements = new Statements(universe, operator);
  const pastEnds = new PastEnds(universe, operator);
  const witnessesOnly = allRanks && !asides.possible;
  const isDone = (): boolean => witnessesOnly && witnesses.missing.length === 0;
  const gap = exploreCalls(spaceOf(universe, operator, bounds), { isDone }, (calls) => {
    const { unknowns, finder, path } = calls;
    if (claims.counterexamples.some(({ kind }) => kind !== 'required')) path.store.budget.cutTo(STEPS_AFTER_FAULT);
    const context = calls.watchedBy({
      ...gaps.monitor(calls),
      setPastEnd: (when, target) => pastEnds.seek(finder, when, target),
      fault: allRanks ? undefined : (fault, span, fact) => claims.noFault(finder, fault, span, fact),
    });
    const accepted = runOperator(context, operator, unknowns.bind(operator.parameters));
    if (!witnessesOnly) claims.tableHolds(allRanks ? NO_CALLS : finder, accepted);
    witnesses.seek(finder, accepted);
    statements.observe(calls, accepted);
  });
  gaps.add(gap, operator.algorithm.span);
  for (const { ranks } of operator.table?.inputs ?? []) {
    if (ranks.kind !== 'range' || ranks.min <= RANK_BOUND_LIMIT) continue;
    gaps.add(`the prover follows no rank above ${RANK_BOUND_LIMIT}`, ranks.span);
  }
  // What is never accepted, and what is always given, show only once every call has been followed.
  const complete = gaps.all.length === 0 && !gaps.unread;
  const refusals = complete ? refusalsOf(universe, operator, bounds, witnesses, gaps) : [];
  if (gaps.unread) gaps.add(gaps.unread.reason, gaps.unread.span);
  const { counterexamples } = claims;
  const isSettled = allRanks && witnesses.missing.length === 0;
  return {
    counterexamples,
    refusals,
    gaps: isSettled ? [] : gaps.all,
    pastEnds: pastEnds.all,
    hints: NO_HINTS,
    misstatements: statements.misstatements,
    allRanks,
  };
}
