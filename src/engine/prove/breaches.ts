import { type Bounds, boundsFor, DEFAULT_MAX_RANK, RANK_BOUND_LIMIT } from '../../model/report.js';
import type { Universe } from '../../model/specification.js';
import type { Row } from '../../model/table.js';
import type { Column } from '../run/cells.js';
import { Budget } from '../solver/budget.js';
import { all, any, atMost, equal, not } from '../solver/logic.js';
import { constant, type Term, TRUE } from '../solver/term.js';
import { allows, withOutputs } from '../symbolic/cells.js';
import type { Runnable } from '../symbolic/run-operator.js';
import { always, listOf, type Symbolic } from '../symbolic/values.js';
import { boundaryValues } from './boundary-values.js';
import { isCall } from './call-finder.js';
import { type Calls, exploreCalls, STEPS_AFTER_FAILURE, spaceOf } from './calls.js';
import { assumeTable } from './claims.js';

/** All ranks from the default bound up are reported as one, so that the result doesn't depend on the bounds. */
const HIGH = `${DEFAULT_MAX_RANK} or more`;

/** Lists the data types or ranks that an operand has in some accepted call although its cell forbids them. */
export function breachesOf(universe: Universe, operator: Runnable, bounds: Bounds, row: Row, column: Column): string[] {
  const space = spaceOf(universe, operator, bounds);

  const names = column === 'types' ? universe.dataTypes : [...Array(DEFAULT_MAX_RANK).keys(), HIGH].map(String);
  const isInput = operator.table?.inputs.includes(row);
  const found = new Set<string>();
  const observe = ({ finder, run, path }: Calls): void => {
    const accepted = run();
    const rows = isInput ? [] : assumeTable(space, accepted);
    const scope = withOutputs(accepted.executor, rows);
    const outputs = rows.find(([each]) => each === row)?.[1];
    const operands = outputs ? always(listOf(outputs)) : isInput && scope.args.get(row.name);
    if (!operands) return;
    for (const [code, name] of names.entries()) {
      const holds = (item: Symbolic): Term => {
        if (item.kind === 'list') return scope.every(item, holds);
        if (item.kind !== 'tensor') return TRUE;
        const value = column === 'types' ? item.type : item.shape.length;
        const isThis = name === HIGH ? atMost(constant(code), value) : equal(value, constant(code));
        return any([not(isThis), allows(row, column, value, scope)]);
      };
      if (found.has(name)) continue;
      const held = path.under(operands.given, () => holds(operands.value)) ?? TRUE;
      if (held !== TRUE && isCall(finder.any(() => all([operands.given, not(held)])))) found.add(name);
    }
  };
  const explore = (bounds: Bounds): unknown =>
    exploreCalls({ ...space, bounds }, { budget: new Budget(STEPS_AFTER_FAILURE) }, observe);
  explore(space.bounds);
  const { ranks, lengths } = boundaryValues(space);
  const highest = Math.max(...[...ranks, ...lengths].filter((rank) => rank <= RANK_BOUND_LIMIT));
  if (highest > space.bounds.rank) explore(boundsFor(highest));
  return names.filter((name) => found.has(name));
}
