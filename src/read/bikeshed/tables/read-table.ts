import { firstOfEach, mostCommon } from '../../../base/collections.js';
import { counted, inWords } from '../../../base/wording.js';
import { newFinding } from '../../../findings/finding.js';
import { freeNames, namesInCell } from '../../../model/cell-expressions.js';
import { isOperand, type Operator } from '../../../model/specification.js';
import { emptyCell, type Row, type Table, type VariableTypes, variableIn } from '../../../model/table.js';
import { returnsList } from '../idl/api.js';
import { idlLinks, methodReferences } from '../links.js';
import { type Block, type Outline, spanOfBlock, startTagOf } from '../outline.js';
import { shownText } from './cell-text.js';
import type { Content, GridRow, TableGrid } from './grid.js';
import { type Column, columnOf, HEADINGS, parseRowName } from './parse-cell.js';
import { allDeclared, excerpt, readRanks, readTypes, reportUnparsed, type TableScope } from './read-cells.js';

/** The meaning of each column. A column of notes has none. */
type Columns = readonly (Column | undefined)[];
type Cells = ReadonlyMap<Column, Content>;

/** A row as the document writes it, even if the WebIDL declares no such operand. */
export interface WrittenRow {
  readonly row: Row;
  readonly isOutput: boolean;
  readonly cells: Cells;
}

export interface WrittenTable extends Pick<TableScope, 'parameters'> {
  /** The table without duplicate rows and without input rows that name no operand. `rows` still has them. */
  readonly table: Table;
  readonly grid: TableGrid;
  readonly rows: readonly WrittenRow[];
}

/** Finds the operand tables, which are recognised by their headings or by a method in their `link-for` attribute. */
export function tableBlocks({ blocks, text }: Outline): Block[] {
  let end = 0;
  return blocks.filter((block) => {
    if (block.tag !== 'table' || block.start < end) return false;
    const opening = text.slice(block.innerStart, Math.min(block.innerEnd, block.innerStart + 5000));
    const headed = /<th\b[^<>]*>[^<]*allowed (data types|ranks)/i.test(opening);
    const linked = block.attributes.get('link-for')?.includes('(') && /rank|data type|^[^{]*$/i.test(opening);
    if (headed || linked) end = block.end;
    return headed || linked;
  });
}

/** Gives the methods that a table is for: those in its `link-for` attribute, or else those linked in its caption. */
export function methodsNamedBy({ block, caption }: TableGrid): string[] {
  const linkFor = block.attributes.get('link-for');
  const links = idlLinks(caption?.markup ?? '').map(({ target }) => target);
  return [...new Set(methodReferences(linkFor || links.join(', ')).map(({ name }) => name))];
}

/** Whether a caption ends in a list of methods, as a generated one does. Any other caption is kept as custom text. */
function listsMethods(caption: string): boolean {
  const words = caption.split(/[\s/,]+/).filter((word) => word !== 'and');
  const first = words.findIndex((word) => word.endsWith('()'));
  return first >= 0 && words.slice(first).every((word) => word.endsWith('()'));
}

/** Gives the standard order of columns for a table of this width, for use if its header is missing or incomplete. */
function usualColumns(cells: number): Column[] {
  return cells > 3 ? ['name', 'types', 'requiredTypes', 'ranks', 'requiredRanks'] : ['name', 'types', 'ranks'];
}

function readColumns({ header, rows, block }: TableGrid, scope: TableScope): Columns {
  const width = Number(mostCommon(rows.map(({ cells }) => String(cells.length)).filter((count) => count !== '0')) ?? 0);
  if (!header) {
    if (width > 0) scope.report(startTagOf(block), 'The table has no header row. Add one that names its columns.');
    return usualColumns(width);
  }
  const named = header.cells.map(columnOf);
  const columns = header.cells.map((cell, index) => {
    const column = named[index];
    if (column && named.indexOf(column) === index) return column;
    // An unknown heading is allowed if the rows have a cell for it, as it may be a column of notes.
    if (column || header.cells.length !== width)
      scope.report(cell.span, `"${excerpt(cell)}" is not the heading of a further column. Correct or remove it.`);
    return undefined;
  });
  // Drop unknown headings that the rows have no cells for, so that every row is not reported as too short.
  while (columns.length > width && columns.includes(undefined)) columns.splice(columns.lastIndexOf(undefined), 1);
  const required = columns.includes('requiredTypes') || columns.includes('requiredRanks');
  const lacking = usualColumns(required ? 5 : 3).filter((column) => !columns.includes(column));
  if (lacking.length === 0) return columns;
  if (block.closed && columns.filter(Boolean).length === named.filter(Boolean).length) {
    const headings = lacking.map((column) => HEADINGS[column]).join(' or ');
    scope.report(header.span, `The header has no column for ${headings}. Add it.`);
  }
  return width === usualColumns(width).length ? usualColumns(width) : columns;
}

/** Whether a cell looks like ranks while the column holds data types, or the reverse. */
function isOfOtherColumn({ markup }: Content, column = ''): boolean {
  const isTypes = /"|data type|same type/.test(markup);
  const isRanks = !isTypes && /^(\d|N$)|rank/.test(markup);
  return /types/i.test(column) ? isRanks : /ranks/i.test(column) && isTypes;
}

/** Assigns cells to columns. In a row with too few or too many, contents decide, so ranks are not read as types. */
function assignCells({ cells }: GridRow, columns: Columns): Cells {
  const assigned = new Map<Column, Content>();
  let next = 0;
  for (const cell of cells) {
    if (cells.length < columns.length) while (isOfOtherColumn(cell, columns[next])) next++;
    if (cells.length > columns.length && isOfOtherColumn(cell, columns[next])) continue;
    const column = columns[next++];
    if (column) assigned.set(column, cell);
  }
  return assigned;
}

/** Reads a row's required types and ranks. There, "same as x" copies the required cell of the earlier row `x`. */
function readRequired(cells: Cells, above: readonly WrittenRow[], scope: TableScope): Partial<Row> {
  const [typesAt, ranksAt] = [cells.get('requiredTypes'), cells.get('requiredRanks')];
  const [types, ranks] = [typesAt && readTypes(typesAt, scope), ranksAt && readRanks(ranksAt, scope)];
  const rowNamed = (name: string): Row | undefined => above.find(({ row }) => row.name === name)?.row;
  const sameTypes = types?.kind === 'same' ? rowNamed(types.as)?.requiredTypes : undefined;
  const sameRanks = ranks?.kind === 'same' ? rowNamed(ranks.as)?.requiredRanks : undefined;
  const all = types?.kind === 'any' ? ({ kind: 'list', types: scope.api.dataTypes } as const) : undefined;
  const dependsOnCall = types?.kind === 'list' && (types.variable !== undefined || types.sameAs !== undefined);
  if (dependsOnCall) scope.report(types.span, 'Required data types cannot depend on a call. List only data types.');
  if (ranks?.kind === 'formula')
    scope.report(ranks.span, 'Required ranks cannot depend on a call. Write a rank, or a range such as "0 to 5".');
  const list = types?.kind === 'list' && !dependsOnCall ? types : (all ?? sameTypes);
  const range = ranks?.kind === 'range' ? ranks : sameRanks;
  const openRequired = [
    ...(typesAt && !list ? [{ column: 'requiredTypes', span: typesAt.span } as const] : []),
    ...(ranksAt && !range ? [{ column: 'requiredRanks', span: ranksAt.span } as const] : []),
  ];
  return {
    ...(openRequired.length > 0 && { openRequired }),
    ...(types && list && { requiredTypes: { ...list, span: types.span } }),
    ...(ranks && range && { requiredRanks: { ...range, span: ranks.span } }),
  };
}

/** Splits a row that covers several outputs, with ranks such as "3 and 3 (and 4 if x is true)", into one row each. */
function splitOutputs(cells: Cells): Cells[] {
  const [name, ranks] = [cells.get('name'), cells.get('ranks')];
  const [, always, last, condition] =
    /^(\d+(?: and \d+)*)(?: \(and (\d+),? (if .*)\))?$/.exec(ranks?.markup ?? '') ?? [];
  const each = [...(always?.split(' and ') ?? []), ...(last ? [last] : [])];
  if (!name || !ranks || each.length < 2 || !/^\*\w+\*$/.test(name.markup)) return [cells];
  return each.map((markup, index) => {
    const when = condition && index === each.length - 1 ? ` ${condition}` : '';
    const indexed = { ...name, markup: `*${shownText(name.markup)}[${index}]*${when}` };
    return new Map(cells).set('name', indexed).set('ranks', { ...ranks, markup });
  });
}

function readRow(cells: Cells, above: readonly WrittenRow[], scope: TableScope): WrittenRow[] {
  const heading = cells.get('name');
  if (!heading) return [];
  const { markup, span } = heading;
  const parsed = parseRowName(heading);
  if (!parsed) {
    reportUnparsed(heading, scope, `The row's first cell must name one operand, but it reads "${excerpt(heading)}".`);
    return [];
  }
  const { name, items } = parsed;
  const [link] = markup.startsWith('{{') ? idlLinks(markup) : [];
  const parameter = scope.parameters.get(name);
  const isNewOperand = parameter && isOperand(parameter) && !above.some(({ row }) => row.name === name);
  const isOutput = !isNewOperand && !link && !items;
  if (parsed.optional && !isOutput)
    scope.report(span, 'The WebIDL says whether an input is optional. Remove "(optional)".');
  const when = isOutput && parsed.when && allDeclared(freeNames(parsed.when), span, scope) ? parsed.when : undefined;
  const [types, ranks] = [cells.get('types'), cells.get('ranks')];
  const dictionary = link?.owners.length === 1 && !link.owners[0]?.includes('(') ? link.owners[0] : undefined;
  const row: Row = {
    name,
    span,
    types: types ? readTypes(types, scope) : emptyCell(span),
    ranks: ranks ? readRanks(ranks, scope) : emptyCell(span),
    ...readRequired(cells, above, scope),
    variadic: items,
    ...(parsed.constant && { constant: true }),
    ...(dictionary && { dictionary }),
    ...(when && { when }),
    ...(isOutput && parsed.optional && { optional: true }),
  };
  return [{ row, isOutput, cells }];
}

function readRows(rows: readonly GridRow[], columns: Columns, scope: TableScope): WrittenRow[] {
  const written: WrittenRow[] = [];
  for (const gridRow of rows) {
    const cells = assignCells(gridRow, columns);
    const { 0: first, length: count } = gridRow.cells;
    if (!first) scope.report(gridRow.span, 'This row is empty. Remove it, or the stray `<tr>` that opens it.');
    else if (count !== columns.length) {
      const lacking = columns.flatMap((column) => (column && !cells.has(column) ? [HEADINGS[column]] : []));
      const remedy =
        count < columns.length ? `Add its ${inWords(lacking, 'and') || 'other cells'}` : 'Remove what is extra';
      const counting = gridRow.spanned ? ', counting each `colspan` and `rowspan`' : '';
      const found = `The row for \`${excerpt(first)}\` has ${counted(count, 'cell')}${counting}`;
      scope.report(gridRow.span, `${found}, but the table has ${columns.length} columns. ${remedy}.`);
    }
    for (const each of splitOutputs(cells)) written.push(...readRow(each, written, scope));
  }
  return written;
}

/** The part of a scope that all the tables of a document share. */
type Shared = Pick<TableScope, 'api' | 'unread' | 'findings'>;

export function readTable(grid: TableGrid, operators: ReadonlyMap<string, Operator>, shared: Shared): WrittenTable {
  const { block, caption } = grid;
  const family = methodsNamedBy(grid).flatMap((name) => operators.get(name) ?? []);
  const ops = family.map(({ name }) => name);
  const parameters = new Map(family.flatMap((operator) => operator.parameters).map((each) => [each.name, each]));
  const report: TableScope['report'] = (...at) => shared.findings.push(newFinding('table-structure', ...at, { ops }));
  const scope: TableScope = { ...shared, ops, parameters, report };
  const rows = readRows(grid.rows, readColumns(grid, scope), scope);

  const inputs = rows.flatMap(({ row, isOutput }) => {
    const parameter = parameters.get(row.name);
    return !isOutput && parameter && isOperand(parameter) ? [{ ...row, variadic: parameter.type.kind === 'list' }] : [];
  });
  const outputRows = rows.flatMap(({ row, isOutput }) => (isOutput ? [row] : []));
  const outputs = firstOfEach(outputRows, 'name');
  const last = outputs.at(-1);
  const givesList = scope.api.methods.get(ops[0] ?? '')?.some(returnsList);
  const namesList = last && (last.name === 'outputs' || (outputs.length === 1 && !last.name.endsWith(']')));
  if (givesList && namesList && !last.when) outputs[outputs.length - 1] = { ...last, variadic: true };
  // Every cell that names a type variable also lists its types, so the first such cell defines the variable.
  const typed = [...inputs, ...outputs].flatMap(({ types }) => (variableIn(types) ? [types as VariableTypes] : []));
  const typeVariables = firstOfEach(typed, 'variable');
  const table: Table = {
    id: block.attributes.get('id') ?? '',
    ...(caption && !listsMethods(shownText(caption.markup)) && { caption: shownText(caption.markup) }),
    ops,
    inputs: firstOfEach(inputs, 'name'),
    outputs,
    ...(typeVariables.length > 0 && { typeVariables }),
    span: spanOfBlock(block),
  };
  return { table, grid, rows, parameters };
}

/** Narrows a shared table to one operator, dropping the rows and cells that mention a parameter it does not have. */
export function tableFor({ parameters }: Operator, table: Table): Table {
  const has = (name: string): boolean => parameters.some((parameter) => parameter.name === name);
  const applies = (cell: Row['types' | 'ranks']): boolean => namesInCell(cell).every(has);
  const narrowed = (row: Row): Row => {
    const open = emptyCell(row.span);
    return { ...row, types: applies(row.types) ? row.types : open, ranks: applies(row.ranks) ? row.ranks : open };
  };
  const inputs = table.inputs.filter(({ name }) => has(name));
  const outputs = table.outputs.filter(({ when }) => !when || freeNames(when).every(has));
  const kept = [...inputs, ...outputs].filter((row) => applies(row.types) && applies(row.ranks));
  if (kept.length === table.inputs.length + table.outputs.length) return table;
  return { ...table, inputs: inputs.map(narrowed), outputs: outputs.map(narrowed) };
}
