import { type Bounds, RANK_BOUND_LIMIT } from '../../model/report.js';
import type { Universe } from '../../model/specification.js';
import { type Runnable, runOperator } from '../symbolic/run-operator.js';
import { holdsForAllRanks, type SideChecksNeeded } from './all-ranks.js';
import { exploreCalls, spaceOf } from './calls.js';
import { Claims, type Counterexample, NO_CALLS, type Refuted } from './claims.js';
import { type Gap, Gaps } from './gaps.js';
import { type Hints, hintsFor, NO_HINTS } from './hints.js';
import { isVariadic } from './lengths.js';
import { counterexamplesAbove } from './past-bounds.js';
import { type PastEnd, PastEnds } from './past-ends.js';
import { type Refusal, refusalsOf } from './refusals.js';
import { type Misstatement, Statements } from './stated.js';
import { Witnesses } from './witnesses.js';

/** An operator passes if its proof has no counterexample, no refusal and no gap. */
export interface Proof {
  readonly counterexamples: readonly Counterexample[];
  readonly refusals: readonly Refusal[];
  readonly gaps: readonly Gap[];
  readonly pastEnds: readonly PastEnd[];
  readonly misstatements: readonly Misstatement[];
  readonly hints: Hints;
  /** True if the claims are proved with no bounds, and every high rank that was tried has been decided. */
  readonly allRanks: boolean;
}

/** The operator has failed already, so running out of this budget is not reported. */
const STEPS_AFTER_FAULT = 2_000_000;

/** The state that the all-ranks proof, the bounded proof and the search past the bounds share. */
interface Progress {
  readonly witnesses: Witnesses;
  readonly sideChecks: SideChecksNeeded;
  readonly refuted: Refuted;
}

export function prove(universe: Universe, operator: Runnable, bounds: Bounds, hints = false): Proof {
  const space = spaceOf(universe, operator, bounds);
  const witnesses = new Witnesses(universe, operator, bounds);
  const progress: Progress = { witnesses, sideChecks: { possible: false }, refuted: new Map() };
  const allRanks = holdsForAllRanks(space, operator, progress);
  const holds =
    allRanks || (isVariadic(operator) && holdsForAllRanks(space, operator, { ...progress, fewOperands: true }));
  const within = proveWithin(universe, operator, bounds, holds, progress);
  if (!allRanks) counterexamplesAbove(space, operator, progress.refuted, holds);
  const counterexamples = [...progress.refuted.values()];
  const standing = { complete: within.gaps.length === 0, hasFailed: counterexamples.length > 0, holds };
  const results = refusalsOf({ ...space, bounds }, operator, witnesses, standing);
  const gaps = [...within.gaps, ...results.gaps];
  const { refusals } = results;
  const isPass = counterexamples.length + refusals.length + gaps.length === 0;
  return {
    ...within,
    counterexamples,
    refusals,
    gaps,
    hints: hints && isPass ? hintsFor(space, operator) : NO_HINTS,
    allRanks: allRanks && !results.inDoubt,
  };
}

/** Runs the bounded prover. If `hold` says that the claims are proved already, it skips checking them. */
export function proveWithin(
  universe: Universe,
  operator: Runnable,
  bounds: Bounds,
  hold = false,
  { witnesses, sideChecks, refuted }: Progress = {
    witnesses: new Witnesses(universe, operator, bounds),
    sideChecks: { possible: true },
    refuted: new Map(),
  },
): Pick<Proof, 'counterexamples' | 'gaps' | 'pastEnds' | 'misstatements'> {
  const gaps = new Gaps();
  const claims = new Claims(universe, operator, gaps, refuted);
  const statements = new Statements(universe, operator);
  const pastEnds = new PastEnds(universe, operator);
  const witnessesOnly = hold && !sideChecks.possible;
  const isDone = (): boolean => witnessesOnly && witnesses.missing.length === 0;
  const gap = exploreCalls(spaceOf(universe, operator, bounds), { isDone }, (calls) => {
    const { unknowns, finder, path } = calls;
    if ([...refuted.values()].some(({ kind }) => kind !== 'required')) path.store.budget.cutTo(STEPS_AFTER_FAULT);
    const context = calls.watchedBy({
      ...gaps.monitor(calls),
      setPastEnd: (when, target) => pastEnds.seek(finder, when, target),
      fault: hold ? undefined : (fault, span, fact) => claims.noFault(finder, fault, span, fact),
    });
    const accepted = runOperator(context, operator, unknowns.bind(operator.parameters));
    if (!witnessesOnly) claims.tableHolds(hold ? NO_CALLS : finder, accepted);
    witnesses.seek(finder, accepted);
    statements.observe(calls, accepted);
  });
  gaps.add(gap, operator.algorithm.span);
  for (const { ranks } of operator.table?.inputs ?? []) {
    if (ranks.kind !== 'range' || ranks.min <= RANK_BOUND_LIMIT) continue;
    gaps.add(`the prover follows no rank above ${RANK_BOUND_LIMIT}`, ranks.span);
  }
  if (gaps.unread) gaps.add(gaps.unread.reason, gaps.unread.span);
  return {
    counterexamples: [...refuted.values()],
    gaps: hold && witnesses.missing.length === 0 ? [] : gaps.all,
    pastEnds: pastEnds.all,
    misstatements: statements.misstatements,
  };
}
