import { groupBy } from '../base/collections.js';
import { spanAt, wordIn } from '../base/source.js';
import { listed } from '../base/wording.js';
import { type Finding, newFinding } from '../findings/finding.js';
import { intervalsOf } from '../model/ranks.js';
import { rowsNaming, sameAsChain, type TypeList } from '../model/table.js';
import type { Declared } from '../read/bikeshed/declared.js';
import { type Block, sectionOf, startTagOf } from '../read/bikeshed/outline.js';
import { TERM_LINK } from '../read/bikeshed/tables/cell-text.js';
import { parseRanks } from '../read/bikeshed/tables/parse-cell.js';
import { readRanks, readTypes } from '../read/bikeshed/tables/read-cells.js';
import { methodsNamedBy } from '../read/bikeshed/tables/read-table.js';
import { inIdl } from './shared/document.js';
import { wrongTableLinks } from './shared/prose.js';
import { checkTables, type Fault, type MatchedTable, rowHint, type WrittenCell } from './shared/written-tables.js';

/** The WebIDL says which inputs are optional, and required data types are the same for every call. */
function* misplacedForms({ rows, scope }: MatchedTable): Generator<Fault> {
  for (const { row, isOutput, markedOptional, cells } of rows) {
    if (markedOptional && !isOutput) {
      yield { span: row.span, message: 'The WebIDL says whether an input is optional. Remove "(optional)".' };
    }
    const content = row.requiredTypes ? undefined : cells.get('requiredTypes');
    if (content && readTypes(content, { ...scope, findings: [] }).kind === 'list') {
      yield { span: content.span, message: 'Required data types cannot depend on a call. List only data types.' };
    }
  }
}

function doubledType({ types }: WrittenCell): string | undefined {
  const doubled = types.find((name, index) => types.indexOf(name) < index);
  return doubled && `The cell lists "${doubled}" twice. Remove one, or name the type that was meant.`;
}

function impossibleRanks({ column, content, scope }: WrittenCell): string | undefined {
  if (!/ranks/i.test(column)) return undefined;
  const cell = parseRanks(content);
  const empty = cell && intervalsOf(cell).find(([min, max]) => min > max);
  if (empty) return `The range ${empty.join(' to ')} is empty. Put the lower rank first.`;
  if (column !== 'requiredRanks') return undefined;
  // The reader has reported any formula that it can't read, so the findings of this second reading are dropped.
  const { kind } = readRanks(content, { ...scope, findings: [] });
  if (kind !== 'formula') return undefined;
  return 'Required ranks cannot depend on a call. Write a rank, or a range such as "0 to 5".';
}

/** "Same as" looks alike in a column of types and in one of ranks, but it must link a different definition in each. */
function wrongTerm({ column, content: { markup } }: WrittenCell): string | undefined {
  const isTypes = /types/i.test(column);
  const other = isTypes ? /\b(same|any) rank\b/ : /\b(same|any data) type\b/;
  if (column === 'name' || !other.test(markup)) return undefined;
  const term = [...markup.matchAll(TERM_LINK)].find(([, target = '']) => other.test(target))?.[0];
  return term && `${term} belongs in the other column. Link to the term for ${isTypes ? 'data types' : 'ranks'}.`;
}

function wrongCells({ cells }: MatchedTable): Fault[] {
  return cells.flatMap((cell) => {
    const messages = [doubledType(cell) ?? impossibleRanks(cell), wrongTerm(cell)];
    return messages.flatMap((message) => (message ? { span: cell.content.span, message } : []));
  });
}

/** A chain of "same as" must end at a cell that states data types or ranks. A cycle is reported at its first row. */
function* sameAsCycles({ table }: MatchedTable): Generator<Fault> {
  for (const row of table.inputs) {
    for (const column of ['types', 'ranks'] as const) {
      const { rows: cycle, loopsTo } = sameAsChain(row, column, table.inputs);
      if (loopsTo !== row || table.inputs.find((each) => cycle.includes(each)) !== row) continue;
      const names = cycle.map(({ name }) => name);
      const message = `"Same as" leads from ${listed(names, 'and')} back to \`${row.name}\`, so the cell says nothing. State the ${column}, or name another operand.`;
      const related = cycle.slice(1).map((each) => ({ span: each[column].span, message: 'same as' }));
      yield { span: row[column].span, message, related };
    }
  }
}

/** All cells that name a type variable must give it the same data types. */
function* conflictingVariables({ table }: MatchedTable): Generator<Fault> {
  const keyOf = ({ types }: TypeList): string => types.toSorted().join();
  for (const first of table.typeVariables ?? []) {
    for (const { types } of rowsNaming(first.variable, table)) {
      if (types.kind !== 'list' || keyOf(types) === keyOf(first)) continue;
      const message = `An earlier cell gives \`${first.variable}\` other data types. List the same ones, or name another variable.`;
      yield { span: types.span, message, related: [{ span: first.span, message: 'earlier cell' }] };
    }
  }
}

function doubledRows(written: MatchedTable): Fault[] {
  return written.rows.flatMap(({ row, isOutput }) => {
    const first = written.rows.find((other) => other.row.name === row.name && other.isOutput === isOutput)?.row ?? row;
    if (first === row) return [];
    const message = `The table has two rows for \`${row.name}\`.${rowHint(row.name, written) || ' Remove one.'}`;
    return { span: row.span, message, related: [{ span: first.span, message: 'the first' }] };
  });
}

/** Each operand must have exactly one row. */
function inputRows(written: MatchedTable): Fault[] {
  const { table, grid, rows, family, operands, withoutRow, distinctInputs } = written;
  if (family.length === 0) return [];
  const doubled = doubledRows(written);
  const unread = grid.rows.filter(({ cells: [first] }) => first && !rows.some(({ row }) => row.span === first.span));
  const strays = distinctInputs.filter((row) => !operands.some(({ name }) => name === row.name));
  // A missing row is not reported if it may be one of the misnamed rows, or if the table's end is missing.
  if (doubled.length + unread.length + strays.length >= withoutRow.length || !grid.block.closed) return doubled;
  const missing = withoutRow.map((operand) => {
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
function outputRows({ table, grid, misnumbered }: MatchedTable, { tables, methods }: Declared): Fault[] {
  const { outputs, ops, span } = table;
  if (!methods.has(ops[0] ?? '') || !grid.block.closed) return [];
  if (outputs.length === 0 && 2 * tables.filter((each) => each.table.outputs.length > 0).length >= tables.length) {
    const last = grid.rows.at(-1)?.span;
    const related = last ? [{ span: spanAt(last.file, last.end, last.end), message: 'it belongs after this' }] : [];
    return [{ span, message: 'The table has no row for the output. Add one.', related }];
  }
  if (!misnumbered) return [];
  const message = `\`${misnumbered.name}\` is the table's output number ${outputs.indexOf(misnumbered)}, counting from 0. Renumber it, or add the row before it.`;
  return [{ span: misnumbered.span, message }];
}

export function unclosedTable(block: Block, ops: readonly string[]): Finding {
  const message = 'The table is never closed. Add its `</table>`, or restore the rest of the document.';
  return newFinding('table-structure', startTagOf(block), message, { ops });
}

export function doubledId(id: string, block: Block, other: Block, ops: readonly string[]): Finding {
  const message = `Another table has the id \`${id}\` too. Give this one its own.`;
  const related = { span: startTagOf(other), message: 'the other table' };
  return newFinding('table-structure', wordIn(startTagOf(block), id), message, { ops, related: [related] });
}

function* markupFaults({ table: { id, ops }, grid: { block, faults } }: MatchedTable): Generator<Fault> {
  const span = startTagOf(block);
  yield* faults;
  if (!block.closed) yield unclosedTable(block, ops);
  if (id === '') yield { span, message: 'The table has no id, so nothing can link to it or replace it. Give it one.' };
  if (/[\s="'<>`#]/.test(id)) {
    yield { span, message: `The table's id reads \`${id}\`, which is malformed. Write \`id=NAME\`.` };
  }
}

/** Of the tables that share an id, all are reported but the one whose operator the id names, or else the first. */
function doubledIds({ tables }: Declared): Finding[] {
  return [...groupBy(tables, ({ table }) => table.id)].flatMap(([id, same]) => {
    const isNamedInId = (op: string): boolean => id.toLowerCase().split('-').includes(op.toLowerCase());
    const owner = same.find(({ table }) => table.ops.some(isNamedInId)) ?? same[0];
    const others = id ? same.filter((each) => each !== owner) : [];
    return others.map(({ table, grid }) => doubledId(id, grid.block, owner.grid.block, table.ops));
  });
}

function missingTables({ outline, operators, tables }: Declared): Finding[] {
  const bySection = groupBy(tables, ({ table }) => sectionOf(outline, table.span));
  return [...operators.values()].flatMap((operator) => {
    const { name, span, table } = operator;
    if (table) return [];
    const nearby = (bySection.get(sectionOf(outline, span)) ?? []).map(({ grid }) => startTagOf(grid.block));
    const message = `${name}() has no table. Add one, or add the method to a table's \`link-for\`.`;
    const related = nearby.map((place) => ({ span: place, message: 'a table of this section' }));
    return [newFinding('table-structure', span, message, { ops: [name], related })];
  });
}

function* doubledTables({ table, grid, family }: MatchedTable): Generator<Fault> {
  for (const operator of family) {
    if (!operator.table || operator.table.span === table.span) continue;
    const message = `${operator.name}() has another table too. Take it out of one table's \`link-for\`.`;
    const related = [{ span: operator.table.span, message: 'the other table' }, inIdl(operator)];
    yield { span: startTagOf(grid.block), message, ops: [operator.name], related };
  }
}

/** A table needs a `link-for` unless its caption names its methods and no row starts with a link. */
function missingLinkFor({ grid }: MatchedTable): Fault[] {
  const hasLinks = grid.rows.some(({ cells }) => cells[0]?.markup.startsWith('{{'));
  if (methodsNamedBy(grid).length > 0 && (grid.block.attributes.get('link-for') || !hasLinks)) return [];
  const message = 'The table has no `link-for`. Add one that names its methods, with their arguments.';
  return [{ span: startTagOf(grid.block), message }];
}

export const linksToNoTable = wrongTableLinks('table-structure', { exists: false });

export function tableStructure(declared: Declared): Finding[] {
  const ofTable = [misplacedForms, markupFaults, doubledTables, missingLinkFor, inputRows, outputRows];
  const ofCells = [wrongCells, sameAsCycles, conflictingVariables];
  return [
    ...checkTables('table-structure', [...ofTable, ...ofCells], declared),
    ...doubledIds(declared),
    ...missingTables(declared),
  ];
}
