import { type Bounds, RANK_BOUND_LIMIT } from '../../model/report.js';
import type { Universe } from '../../model/specification.js';
import { type Runnable, runOperator } from '../symbolic/run-operator.js';
import { type Asides, holdsForAllRanks } from './all-ranks.js';
import { exploreCalls, spaceOf } from './calls.js';
import { Claims, type Counterexample, NO_CALLS, type Refuted } from './claims.js';
import { type Gap, Gaps } from './gaps.js';
import { counterexamplesAbove } from './higher-ranks.js';
import { type Hints, hintsFor, NO_HINTS } from './hints.js';
import { isVariadic } from './lengths.js';
import { type PastEnd, PastEnds } from './past-ends.js';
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
  /** No call of any rank, with lists of any length and any count of operands, breaks the steps or the table, and no high rank is in doubt. */
  readonly allRanks: boolean;
}

/** The operator has failed already, so running out of this budget is not reported. */
const STEPS_AFTER_FAULT = 2_000_000;

/** What the stages of one proof hand on. */
interface Progress {
  readonly witnesses: Witnesses;
  readonly asides: Asides;
  readonly refuted: Refuted;
}

export function prove(universe: Universe, operator: Runnable, bounds: Bounds, hints = false): Proof {
  const space = spaceOf(universe, operator, bounds);
  const witnesses = new Witnesses(universe, operator, bounds);
  const progress: Progress = { witnesses, asides: { possible: false }, refuted: new Map() };
  const allRanks = holdsForAllRanks(space, operator, progress);
  const holds =
    allRanks || (isVariadic(operator) && holdsForAllRanks(space, operator, { ...progress, fewOperands: true }));
  const within = proveWithin(universe, operator, bounds, holds, progress);
  if (!allRanks) counterexamplesAbove(space, operator, progress.refuted, holds);
  const counterexamples = [...progress.refuted.values()];
  const standing = { complete: within.gaps.length === 0, hasFailed: counterexamples.length > 0, holds };
  const unused = refusalsOf({ ...space, bounds }, operator, witnesses, standing);
  const gaps = [...within.gaps, ...unused.gaps];
  const { refusals } = unused;
  const isPass = counterexamples.length + refusals.length + gaps.length === 0;
  return {
    ...within,
    counterexamples,
    refusals,
    gaps,
    hints: hints && isPass ? hintsFor(space, operator) : NO_HINTS,
    allRanks: allRanks && !unused.inDoubt,
  };
}

/** Where it is known that the claims `hold`, all that is left is to find the accepted calls. */
export function proveWithin(
  universe: Universe,
  operator: Runnable,
  bounds: Bounds,
  hold = false,
  { witnesses, asides, refuted }: Progress = {
    witnesses: new Witnesses(universe, operator, bounds),
    asides: { possible: true },
    refuted: new Map(),
  },
): Pick<Proof, 'counterexamples' | 'gaps' | 'pastEnds' | 'misstatements'> {
  const gaps = new Gaps();
  const claims = new Claims(universe, operator, gaps, refuted);
  const statements = new Statements(universe, operator);
  const pastEnds = new PastEnds(universe, operator);
  const witnessesOnly = hold && !asides.possible;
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
