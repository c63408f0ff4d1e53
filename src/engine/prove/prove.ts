import { type Bounds, RANK_BOUND_LIMIT } from '../../model/report.js';
import type { Universe } from '../../model/specification.js';
import { type Runnable, runOperator } from '../symbolic/run-operator.js';
import { exploreCalls, spaceOf } from './calls.js';
import { Claims, type Counterexample } from './claims.js';
import { type Gap, Gaps } from './gaps.js';
import { type PastEnd, PastEnds } from './past-ends.js';
import { type Refusal, refusalsOf } from './refusals.js';
import { type Misstatement, Statements } from './stated.js';
import { type TighterCell, TighterCells } from './tighter-cells.js';
import { Witnesses } from './witnesses.js';

/** With no counterexample, refusal or gap, every call within the bounds agrees with the table, and none breaks the steps. */
export interface Proof {
  readonly counterexamples: readonly Counterexample[];
  readonly refusals: readonly Refusal[];
  readonly gaps: readonly Gap[];
  readonly pastEnds: readonly PastEnd[];
  readonly misstatements: readonly Misstatement[];
  readonly tighterCells: readonly TighterCell[];
}

export function prove(universe: Universe, operator: Runnable, bounds: Bounds, hints = false): Proof {
  const gaps = new Gaps();
  const claims = new Claims(universe, operator, gaps);
  const statements = new Statements(universe, operator);
  const witnesses = new Witnesses(universe, operator, bounds);
  const pastEnds = new PastEnds(universe, operator);
  const tighter = hints ? new TighterCells(universe, operator, bounds) : undefined;
  const gap = exploreCalls(spaceOf(universe, operator, bounds), {}, (calls) => {
    const { unknowns, finder } = calls;
    const context = calls.watchedBy({
      ...gaps.monitor(calls),
      setPastEnd: (when, target) => pastEnds.seek(finder, when, target),
      fault: (fault, span, fact) => claims.noFault(finder, fault, span, fact),
    });
    const accepted = runOperator(context, operator, unknowns.bind(operator.parameters));
    claims.inputsEnforced(finder, accepted);
    const rows = claims.outputsAllowed(finder, accepted);
    claims.requiredRanksSuffice(finder, accepted, rows);
    witnesses.seek(finder);
    tighter?.observe(finder, rows);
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
  if (gaps.unread) gaps.add('a step could not be read', operator.algorithm.span);
  const { counterexamples } = claims;
  const tighterCells = complete && counterexamples.length === 0 ? (tighter?.all ?? []) : [];
  return {
    counterexamples,
    refusals,
    gaps: gaps.all,
    pastEnds: pastEnds.all,
    tighterCells,
    misstatements: statements.misstatements,
  };
}
