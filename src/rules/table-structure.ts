import { groupBy, without } from '../base/collections.js';
import { spanAt, wordIn } from '../base/source.js';
import { listed } from '../base/wording.js';
import { type Finding, newFinding } from '../findings/finding.js';
import type { Specification } from '../model/specification.js';
import { rowsNaming, sameAsChain, type Table, type TypeList } from '../model/table.js';
import { type Block, sectionOf, startTagOf } from '../read/bikeshed/outline.js';
import { TERM_LINK } from '../read/bikeshed/tables/cell-text.js';
import { parseTypes } from '../read/bikeshed/tables/parse-cell.js';
import { methodsNamedBy } from '../read/bikeshed/tables/read-table.js';
import { type DocumentContext, documentRule, inIdl } from './shared/document.js';
import { wrongTableLinks } from './shared/prose.js';
import { type ReportAt, withOps } from './shared/rule.js';
import { checkTables, rowHint, type TableContext } from './shared/written-tables.js';

function doubledTypes({ rows, report }: TableContext): void {
  for (const [column, content] of rows.flatMap(({ cells }) => [...cells])) {
    const cell = /types/i.test(column) ? parseTypes(content) : undefined;
    const doubled = cell?.kind === 'list' && cell.types.find((name, index, all) => all.indexOf(name) < index);
    if (doubled) report(cell.span, `The cell lists "${doubled}" twice. Remove one, or name the type that was meant.`);
  }
}

/** "Same as" looks alike in a column of types and in one of ranks, but it must link a different definition in each. */
function wrongTerms({ rows, report }: TableContext): void {
  for (const [column, { markup, span }] of rows.flatMap(({ cells }) => [...cells])) {
    const own = /types/i.test(column) ? 'data types' : 'ranks';
    const other = own === 'ranks' ? /\b(same|any data) type\b/ : /\b(same|any) rank\b/;
    if (column === 'name' || !other.test(markup)) continue;
    const term = [...markup.matchAll(TERM_LINK)].find(([, target = '']) => other.test(target))?.[0];
    if (term) report(span, `${term} belongs in the other column. Link to the term for ${own}.`);
  }
}

/** A chain of "same as" must end at a cell that states data types or ranks. A cycle is reported at its first row. */
function sameAsCycles({ table, report }: TableContext): void {
  for (const row of table.inputs) {
    for (const column of ['types', 'ranks'] as const) {
      const { rows: cycle, loopsTo } = sameAsChain(row, column, table.inputs);
      if (loopsTo !== row || table.inputs.find((each) => cycle.includes(each)) !== row) continue;
      const names = cycle.map(({ name }) => name);
      const message = `"Same as" leads from ${listed(names, 'and')} back to \`${row.name}\`, so the cell says nothing. State the ${column}, or name another operand.`;
      const related = cycle.slice(1).map((each) => ({ span: each[column].span, message: 'same as' }));
      report(row[column].span, message, { related });
    }
  }
}

/** All cells that name a type variable must give it the same data types. */
function conflictingVariables({ table, report }: TableContext): void {
  const keyOf = ({ types }: TypeList): string => types.toSorted().join();
  for (const first of table.typeVariables ?? []) {
    for (const { types } of rowsNaming(first.variable, table)) {
      if (types.kind !== 'list' || keyOf(types) === keyOf(first)) continue;
      const message = `An earlier cell gives \`${first.variable}\` other data types. List the same ones, or name another variable.`;
      report(types.span, message, { related: [{ span: first.span, message: 'earlier cell' }] });
    }
  }
}

/** Each operand must have exactly one row. */
function inputRows(written: TableContext): void {
  const { table, grid, rows, family, operands, withoutRow, distinctInputs, report } = written;
  if (family.length === 0) return;
  const byName = groupBy(rows, ({ row, isOutput }) => `${isOutput} ${row.name}`);
  for (const [first, ...others] of byName.values()) {
    const message = `The table has two rows for \`${first.row.name}\`.${rowHint(first.row.name, written) || ' Remove one.'}`;
    for (const { row } of others)
      report(row.span, message, { related: [{ span: first.row.span, message: 'the first' }] });
  }
  const unread = grid.rows.filter(({ cells: [first] }) => first && !rows.some(({ row }) => row.span === first.span));
  const strays = distinctInputs.filter((row) => !operands.some(({ name }) => name === row.name));
  // A missing row is not reported if it may be one of the misnamed rows, or if the table's end is missing.
  if (rows.length - byName.size + unread.length + strays.length >= withoutRow.length || !grid.block.closed) return;
  for (const operand of withoutRow) {
    const ops = family.filter(({ parameters }) => parameters.some(({ name }) => name === operand.name));
    const message = `The table has no row for the operand \`${operand.name}\`. Add one.`;
    // The missing row belongs after the row of the nearest earlier operand.
    const before = operands.slice(0, operands.indexOf(operand)).map(({ name }) => name);
    const previous = grid.rows.findLast(({ cells }) =>
      table.inputs.some((row) => row.span === cells[0]?.span && before.includes(row.name)),
    );
    const next = grid.rows[previous ? grid.rows.indexOf(previous) + 1 : 0];
    const related = [{ span: next?.span, message: 'it belongs before this row' }, inIdl(operand)];
    report(table.span, message, { ops: ops.map(({ name }) => name), related });
  }
}

/** A table must have an output row, unless most tables have none, as in early drafts. */
function needOutputs(tables: readonly Table[]): boolean {
  return 2 * tables.filter(({ outputs }) => outputs.length > 0).length >= tables.length;
}

/** A definition's table replaces the document's, so without `outputs` nothing would check what the steps return. */
export function missingOutputs(definitions: Specification, document: Specification): Finding[] {
  const isUsual = needOutputs(definitions.tables);
  const message = 'The table has no row for the output, so the result of the steps is not checked. Add `outputs`.';
  return definitions.tables.flatMap(({ ops, outputs, span }) => {
    const isNeeded = isUsual || ops.some((op) => document.operators.get(op)?.table?.outputs.length);
    const isRead = !ops.some((op) => definitions.operators.get(op)?.broken);
    return outputs.length === 0 && isNeeded && isRead ? newFinding('table-structure', span, message, { ops }) : [];
  });
}

/** Numbered outputs count from 0. */
function outputRows({ table, grid, misnumbered, tables, methods, report }: TableContext): void {
  const { outputs, ops, span } = table;
  if (!methods.has(ops[0] ?? '') || !grid.block.closed) return;
  if (outputs.length === 0 && needOutputs(tables.map((each) => each.table))) {
    const last = grid.rows.at(-1)?.span;
    const related = [{ span: last && spanAt(last.file, last.end, last.end), message: 'it belongs after this' }];
    report(span, 'The table has no row for the output. Add one.', { related });
  } else if (misnumbered) {
    const message = `\`${misnumbered.name}\` is the table's output number ${outputs.indexOf(misnumbered)}, counting from 0. Renumber it, or add the row before it.`;
    report(misnumbered.span, message);
  }
}

export function unclosedTable(block: Block, report: ReportAt): void {
  report(startTagOf(block), 'The table is never closed. Add its `</table>`, or restore the rest of the document.');
}

export function doubledId(id: string, block: Block, other: Block, report: ReportAt): void {
  const related = [{ span: startTagOf(other), message: 'the other table' }];
  report(wordIn(startTagOf(block), id), `Another table has the id \`${id}\` too. Give this one its own.`, { related });
}

function markupFaults({ table: { id }, grid: { block, faults }, report }: TableContext): void {
  const span = startTagOf(block);
  for (const fault of faults) report(fault.span, fault.message);
  if (!block.closed) unclosedTable(block, report);
  if (id === '') report(span, 'The table has no id, so nothing can link to it or replace it. Give it one.');
  if (/[\s="'<>`#]/.test(id)) report(span, `The table's id reads \`${id}\`, which is malformed. Write \`id=NAME\`.`);
}

/** Of the tables that share an id, all are reported but the one whose operator the id names, or else the first. */
function doubledIds(document: DocumentContext): void {
  for (const [id, same] of groupBy(document.tables, ({ table }) => table.id)) {
    const isNamedInId = (op: string): boolean => id.toLowerCase().split('-').includes(op.toLowerCase());
    const owner = same.find(({ table }) => table.ops.some(isNamedInId)) ?? same[0];
    for (const { table, grid } of id ? without(same, [owner]) : [])
      doubledId(id, grid.block, owner.grid.block, withOps(document, table.ops).report);
  }
}

function missingTables({ outline, operators, tables, report }: DocumentContext): void {
  const bySection = groupBy(tables, ({ table }) => sectionOf(outline, table.span));
  for (const { name, span, table } of operators.values()) {
    if (table) continue;
    const nearby = bySection.get(sectionOf(outline, span)) ?? [];
    const related = nearby.map(({ grid }) => ({ span: startTagOf(grid.block), message: 'a table of this section' }));
    const message = `${name}() has no table. Add one, or add the method to a table's \`link-for\`.`;
    report(span, message, { ops: [name], related });
  }
}

function doubledTables({ table, grid, family, report }: TableContext): void {
  for (const operator of family) {
    if (!operator.table || operator.table.span.start === table.span.start) continue;
    const message = `${operator.name}() has another table too. Take it out of one table's \`link-for\`.`;
    const related = [{ span: operator.table.span, message: 'the other table' }, inIdl(operator)];
    report(startTagOf(grid.block), message, { ops: [operator.name], related });
  }
}

/** A table needs a `link-for` unless its caption names its methods and no row starts with a link. */
function missingLinkFor({ grid, report }: TableContext): void {
  const hasLinks = grid.rows.some(({ cells }) => cells[0]?.markup.startsWith('{{'));
  if (methodsNamedBy(grid).length > 0 && (grid.block.attributes.get('link-for') || !hasLinks)) return;
  report(startTagOf(grid.block), 'The table has no `link-for`. Add one that names its methods, with their arguments.');
}

export const linksToNoTable = wrongTableLinks('table-structure', { exists: false });

const OF_LAYOUT = [markupFaults, doubledTables, missingLinkFor, inputRows, outputRows];
const OF_CELLS = [doubledTypes, wrongTerms, sameAsCycles, conflictingVariables];

export const tableStructure = documentRule('table-structure', (document) => {
  checkTables(document, [...OF_LAYOUT, ...OF_CELLS]);
  doubledIds(document);
  missingTables(document);
});
