import { spanAt } from '../../base/source.js';
import { isOperand } from '../../model/specification.js';
import type { Declared } from '../../read/bikeshed/declared.js';
import type { WrittenTable } from '../../read/bikeshed/tables/read-table.js';
import { inIdl } from '../shared/document.js';
import {
  distinctInputs,
  type Fault,
  familyOf,
  firstNamesake,
  misnumberedOutput,
  operandsWithoutRow,
  rowHint,
} from '../shared/written-tables.js';

function doubledRows(written: WrittenTable): Fault[] {
  return written.rows.flatMap((each) => {
    const first = firstNamesake(each, written);
    if (first === each.row) return [];
    const message = `The table has two rows for \`${first.name}\`.${rowHint(first.name, written) || ' Remove one.'}`;
    return { span: each.row.span, message, related: [{ span: first.span, message: 'the first' }] };
  });
}

/** Each operand must have exactly one row. */
export function inputRows(written: WrittenTable, declared: Declared): Fault[] {
  const { table, grid, rows, scope } = written;
  const family = familyOf(written, declared);
  if (family.length === 0) return [];
  const operands = [...scope.parameters.values()].filter(isOperand);
  const unlisted = operandsWithoutRow(written);
  const doubled = doubledRows(written);
  const unread = grid.rows.filter(({ cells: [first] }) => first && !rows.some(({ row }) => row.span === first.span));
  const strays = distinctInputs(written).filter((row) => !operands.some(({ name }) => name === row.name));
  // A missing row is not reported if it may be one of the misnamed rows, or if the table's end is missing.
  if (doubled.length + unread.length + strays.length >= unlisted.length || !grid.block.closed) return doubled;
  const missing = unlisted.map((operand) => {
    const ops = family.filter(({ parameters }) => parameters.some(({ name }) => name === operand.name));
    const message = `The table has no row for the operand \`${operand.name}\`. Add one.`;
    // The missing row belongs after the row of the nearest earlier operand.
    const before = operands.slice(0, operands.indexOf(operand)).map(({ name }) => name);
    const previous = grid.rows.findLast(({ cells }) =>
      table.inputs.some((row) => row.span === cells[0]?.span && before.includes(row.name)),
    );
    const next = grid.rows[previous ? grid.rows.indexOf(previous) + 1 : 0];
    const gap = next ? [{ span: next.span, message: 'it belongs before this row' }] : [];
    return { span: table.span, message, ops: ops.map(({ name }) => name), related: [...gap, inIdl(operand)] };
  });
  return [...doubled, ...missing];
}

/** A table must have an output row, unless most tables have none, as in early drafts. Numbered outputs count from 0. */
export function outputRows({ table, grid }: WrittenTable, { tables, methods }: Declared): Fault[] {
  const { outputs, ops, span } = table;
  if (!methods.has(ops[0] ?? '') || !grid.block.closed) return [];
  if (outputs.length === 0 && 2 * tables.filter((each) => each.table.outputs.length > 0).length >= tables.length) {
    const last = grid.rows.at(-1)?.span;
    const related = last ? [{ span: spanAt(last.file, last.end, last.end), message: 'it belongs after this' }] : [];
    return [{ span, message: 'The table has no row for the output. Add one.', related }];
  }
  const misnumbered = misnumberedOutput(table);
  if (!misnumbered) return [];
  const message = `\`${misnumbered.name}\` is the table's output number ${outputs.indexOf(misnumbered)}, counting from 0. Renumber it, or add the row before it.`;
  return [{ span: misnumbered.span, message }];
}
