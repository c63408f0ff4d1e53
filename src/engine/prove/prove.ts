import type { Call } from '../../model/call.js';
import { type Bounds, RANK_BOUND_LIMIT } from '../../model/report.js';
import type { Universe } from '../../model/specification.js';
import type { Runnable } from '../symbolic/run-operator.js';
import { holdsWithoutBounds } from './all-ranks.js';
import { type CallSpace, exploreCalls, type Gap, Gaps, STEPS_AFTER_FAILURE, spaceOf } from './calls.js';
import { assumeTable, Claims, type Counterexample, type Refuted } from './claims.js';
import { type Hints, hintsFor } from './hints.js';
import { isVariadic } from './lengths.js';
import { counterexamplesAbove } from './past-bounds.js';
import { type Refusal, refusalsOf } from './refusals.js';
import { type Misstatement, type PastEnd, SideChecks } from './side-checks.js';
import { Witnesses } from './witnesses.js';

/** An operator passes if no call breaks it, no allowed case is always rejected (a refusal), and no gap is left open. */
export interface Proof {
  readonly counterexamples: readonly Counterexample[];
  readonly refusals: readonly Refusal[];
  readonly gaps: readonly Gap[];
  readonly pastEnds: readonly PastEnd[];
  readonly misstatements: readonly Misstatement[];
  /** Set only if hints were asked for, and the operator passes. */
  readonly hints?: Hints;
  /** Calls that the steps accept, with each data type and low rank that an input may have. */
  readonly accepted: readonly Call[];
  /** True if the claims are proved with no bounds, and every high rank that was tried has been decided. */
  readonly allRanks: boolean;
}

/** Makes the state that the all-ranks proof, the bounded proof and the search past the bounds share. */
function newProgress(space: CallSpace): { witnesses: Witnesses; sideChecks: SideChecks; refuted: Refuted } {
  return { witnesses: new Witnesses(space), sideChecks: new SideChecks(space), refuted: new Map() };
}

export function prove(universe: Universe, operator: Runnable, bounds: Bounds, wantsHints = false): Proof {
  const space = spaceOf(universe, operator, bounds);
  const progress = newProgress({ ...space, bounds });
  const allRanks = holdsWithoutBounds(space, progress);
  const holds = allRanks || (isVariadic(operator) && holdsWithoutBounds(space, { ...progress, fewOperands: true }));
  const within = proveWithin(space, holds, progress);
  if (!allRanks) counterexamplesAbove(space, progress.refuted, holds);
  const counterexamples = [...progress.refuted.values()];
  const status = { complete: within.gaps.length === 0, hasFailed: counterexamples.length > 0, holds };
  const { refusals, gaps: undecided, inDoubt } = refusalsOf(progress.witnesses, status);
  const gaps = [...within.gaps, ...undecided];
  const isPass = counterexamples.length + refusals.length + gaps.length === 0;
  const hints = wantsHints && isPass ? hintsFor(space) : undefined;
  const { accepted } = progress.witnesses;
  return { ...within, counterexamples, refusals, gaps, hints, accepted, allRanks: allRanks && !inDoubt };
}

type Bounded = Pick<Proof, 'counterexamples' | 'gaps' | 'pastEnds' | 'misstatements'>;

/** Runs the bounded prover. If `hold` says that the claims are proved already, it skips checking them. */
export function proveWithin(space: CallSpace, hold = false, progress = newProgress(space)): Bounded {
  const { witnesses, sideChecks, refuted } = progress;
  const gaps = new Gaps();
  const witnessesOnly = hold && !sideChecks.possible;
  const isDone = (): boolean => witnessesOnly && witnesses.missing.length === 0;
  exploreCalls(space, { gaps, isDone }, (calls) => {
    const { finder, path } = calls;
    const claims = new Claims(space, finder, refuted, gaps);
    if ([...refuted.values()].some(({ kind }) => kind !== 'required')) path.store.budget.cutTo(STEPS_AFTER_FAILURE);
    const accepted = calls.run({
      ...calls.gapMonitor,
      setPastEnd: (when, target) => sideChecks.seekPastEnd(calls, when, target),
      fault: hold ? undefined : claims.noFault,
    });
    if (!hold) claims.tableHolds(accepted);
    else if (!witnessesOnly) assumeTable(space, accepted);
    witnesses.seek(finder, accepted);
    sideChecks.checkStatements(calls, accepted);
  });
  for (const { ranks } of space.operator.table?.inputs ?? []) {
    if (ranks.kind !== 'range' || ranks.min <= RANK_BOUND_LIMIT) continue;
    gaps.add(`the prover follows no rank above ${RANK_BOUND_LIMIT}`, ranks.span);
  }

  return {
    counterexamples: [...refuted.values()],
    gaps: hold && witnesses.missing.length === 0 ? [] : gaps.all,
    pastEnds: [...sideChecks.pastEnds.values()],
    misstatements: [...sideChecks.misstatements.values()],
  };
}
