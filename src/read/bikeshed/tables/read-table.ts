import { groupBy, mostCommon } from '../../../base/collections.js';
import type { Finding } from '../../../findings/finding.js';
import { freeNames, namesInCell } from '../../../model/cell-expressions.js';
import { isOperand, type Operator } from '../../../model/specification.js';
import { type Row, type Table, type VariableTypes, variableIn } from '../../../model/table.js';
import { type Api, returnsList } from '../idl/api.js';
import { idlLinks, methodReferences } from '../links.js';
import { type Block, type Outline, spanOfBlock, startTagOf } from '../outline.js';
import { shownText } from './cell-text.js';
import type { Grid } from './grid.js';
import { type Column, columnOf, HEADINGS, openCell, usualColumns } from './parse-cell.js';
import { reportStructure, type TableScope } from './read-cells.js';
import { readRows, type WrittenRow } from './read-rows.js';

export interface WrittenTable {
  /** The table without duplicate rows and without input rows that name no operand. `rows` still has them. */
  readonly table: Table;
  readonly grid: Grid;
  readonly rows: readonly WrittenRow[];
  readonly scope: TableScope;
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
export function methodsNamedBy({ block, caption }: Grid): string[] {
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

function readColumns({ header, rows, block }: Grid, scope: TableScope): (Column | undefined)[] {
  const width = Number(mostCommon(rows.map(({ cells }) => String(cells.length)).filter((count) => count !== '0')) ?? 0);
  if (!header) {
    if (width > 0)
      reportStructure(scope, startTagOf(block), 'The table has no header row. Add one that names its columns.');
    return usualColumns(width);
  }
  const columns = header.cells.map(columnOf).map((column, index, all) => {
    const cell = header.cells[index];
    const isFirst = column && all.indexOf(column) === index;
    if (isFirst || !cell) return column;
    // An unknown heading is allowed if the rows have a cell for it, as it may be a column of notes.
    if (column || header.cells.length !== width) {
      const heading = shownText(cell.markup).slice(0, 100);
      reportStructure(scope, cell.span, `"${heading}" is not the heading of a further column. Correct or remove it.`);
    }
    return undefined;
  });
  // Drop unknown headings that the rows have no cells for, so that every row is not reported as too short.
  while (columns.length > width && columns.includes(undefined)) columns.splice(columns.lastIndexOf(undefined), 1);
  const required = columns.includes('requiredTypes') || columns.includes('requiredRanks');
  const lacking = usualColumns(required ? 5 : 3).filter((column) => !columns.includes(column));
  if (lacking.length === 0) return columns;
  if (block.closed && columns.filter(Boolean).length === header.cells.filter(columnOf).length) {
    const headings = lacking.map((column) => HEADINGS[column]).join(' or ');
    reportStructure(scope, header.span, `The header has no column for ${headings}. Add it.`);
  }
  return width === usualColumns(width).length ? usualColumns(width) : columns;
}

function firstOfEach<Item>(items: readonly Item[], key: keyof Item): Item[] {
  return [...groupBy(items, (item) => item[key]).values()].map(([first]) => first);
}

export function readTable(
  grid: Grid,
  operators: ReadonlyMap<string, Operator>,
  api: Api,
  unread: ReadonlySet<string>,
  findings: Finding[],
): WrittenTable {
  const { block, caption } = grid;
  const family = methodsNamedBy(grid).flatMap((name) => operators.get(name) ?? []);
  const ops = family.map(({ name }) => name);
  const parameters = new Map(family.flatMap((operator) => operator.parameters).map((each) => [each.name, each]));
  const scope: TableScope = { api, ops, parameters, unread, findings };
  const rows = readRows(grid.rows, readColumns(grid, scope), scope);

  const inputs = rows.flatMap(({ row, isOutput }) => {
    const parameter = parameters.get(row.name);
    return !isOutput && parameter && isOperand(parameter) ? [{ ...row, variadic: parameter.type.kind === 'list' }] : [];
  });
  const outputRows = rows.flatMap(({ row, isOutput }) => (isOutput ? [row] : []));
  const outputs = firstOfEach(outputRows, 'name');
  const last = outputs.at(-1);
  const givesList = api.methods.get(ops[0] ?? '')?.some(returnsList);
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
  return { table, grid, rows, scope };
}

/** Narrows a shared table to one operator, dropping the rows and cells that mention a parameter it does not have. */
export function tableFor({ parameters }: Operator, table: Table): Table {
  const has = (name: string): boolean => parameters.some((parameter) => parameter.name === name);
  const applies = (row: Row, column: 'types' | 'ranks'): boolean => namesInCell(row[column]).every(has);
  const narrowed = (row: Row): Row => {
    const open = openCell({ markup: '', span: row.span });
    return { ...row, types: applies(row, 'types') ? row.types : open, ranks: applies(row, 'ranks') ? row.ranks : open };
  };
  const inputs = table.inputs.filter(({ name }) => has(name));
  const outputs = table.outputs.filter(({ when }) => !when || freeNames(when).every(has));
  const kept = [...inputs, ...outputs];
  const whole = kept.length === table.inputs.length + table.outputs.length;
  if (whole && kept.every((row) => applies(row, 'types') && applies(row, 'ranks'))) return table;
  return { ...table, inputs: inputs.map(narrowed), outputs: outputs.map(narrowed) };
}
