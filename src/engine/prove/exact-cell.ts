import type { Bounds } from '../../model/report.js';
import type { Universe } from '../../model/specification.js';
import type { RankCell, Row, TypeCell } from '../../model/table.js';
import type { Column } from '../run/cells.js';
import { type Runnable, runOperator } from '../symbolic/run-operator.js';
import { exploreCalls, spaceOf } from './calls.js';
import { Claims, NO_CALLS } from './claims.js';
import { Gaps } from './gaps.js';
import { TighterCells } from './tighter-cells.js';

/** The budget is small because the result is only a suggestion, which must not delay the report. */
const STEPS = 2_000_000;

/** Finds the tightest cell that holds for every accepted call, ignoring the cell that the table has now. */
export function exactCell(
  universe: Universe,
  operator: Runnable,
  bounds: Bounds,
  row: Row,
  column: Column,
): TypeCell | RankCell | undefined {
  const { span } = row[column];
  const widest: TypeCell | RankCell = column === 'types' ? { kind: 'any', span } : { kind: 'range', min: 0, span };
  const gaps = new Gaps();
  const claims = new Claims(universe, operator, gaps);
  const tighter = new TighterCells(universe, operator, bounds, [{ row, column, cell: widest }], true);
  const gap = exploreCalls(spaceOf(universe, operator, bounds), { steps: STEPS }, (calls) => {
    const accepted = runOperator(
      calls.watchedBy(gaps.monitor(calls)),
      operator,
      calls.unknowns.bind(operator.parameters),
    );
    tighter.observe(calls.finder, claims.tableHolds(NO_CALLS, accepted));
  });
  if (gap || gaps.all.length > 0 || gaps.unread) return undefined;
  return tighter.all[0]?.cell ?? (tighter.sawEveryValue ? widest : undefined);
}
