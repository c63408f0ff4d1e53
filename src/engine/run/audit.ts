import type { Call, Outcome } from '../../model/call.js';
import type { Operator, Universe } from '../../model/specification.js';
import type { Combination } from '../../model/table.js';
import { bindArguments } from './arguments.js';
import type { Breach } from './cells.js';
import { breachIn, inputCells, matchOutputs, presentOutputs, takesCombination, withOutputs } from './cells.js';
import { untilHalt } from './halt.js';
import { Machine } from './machine.js';
import { runCall } from './run-call.js';

/** The result of comparing a call's outcome with the operator's table. */
export interface Audit {
  readonly outcome: Outcome;
  /**
   * The input cells that the call violates although it was accepted. Only prose steps, which must test the cells
   * themselves, can accept such a call.
   */
  readonly inputs: readonly Breach[];
  readonly outputs: readonly Breach[];
  /** The number of outputs that the table expects. It is set only if the steps return a different number. */
  readonly expectedCount?: number;
  /** The table's type combinations that the accepted call matches. */
  readonly combinations?: readonly Combination[];
}

export function auditCall(universe: Universe, operator: Operator, call: Call): Audit {
  const outcome = runCall(universe, operator, call);
  const { table } = operator;
  const clean = { outcome, inputs: [], outputs: [] };
  if (outcome.kind !== 'accepted' || !table) return clean;
  const audit = untilHalt((): Audit => {
    const args = bindArguments(universe, operator, call);
    const scope = new Machine(universe, operator, args);
    const inputs = inputCells(table).flatMap(([row, column]) => breachIn(row, column, args.get(row.name), scope) ?? []);
    if (inputs.length > 0 || table.outputs.length === 0) return { ...clean, inputs };
    const rows = presentOutputs(table, scope);
    const matched = matchOutputs(rows, outcome.outputs);
    if (!matched) return { ...clean, expectedCount: rows.length };
    const whole = withOutputs(scope, matched);
    const outputs = matched.flatMap(([row, tensors]) =>
      (['types', 'ranks'] as const).flatMap((column) => breachIn(row, column, tensors, whole) ?? []),
    );
    return { ...clean, outputs, combinations: table.combinations?.filter((each) => takesCombination(each, whole)) };
  });
  if ('outcome' in audit) return audit;
  if (audit.kind !== 'rejected') return { ...clean, outcome: audit };
  const reason = `the steps accept this call, but a cell of the table rejects it (${audit.reason})`;
  return { ...clean, outcome: { kind: 'fault', reason, span: audit.span ?? table.span } };
}
