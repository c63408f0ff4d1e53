import { groupBy, mostCommon } from '../../../base/collections.js';
import { spanAt } from '../../../base/source.js';
import type { Finding } from '../../../findings/finding.js';
import { newFinding } from '../../../findings/finding.js';
import { freeNames, namesInCell } from '../../../model/cell-expressions.js';
import { isOperand, type Operator } from '../../../model/specification.js';
import { type Row, type Table, type VariableTypes, variableIn } from '../../../model/table.js';
import { type Api, returnsList } from '../idl/api.js';
import { idlLinks, methodReferences } from '../links.js';
import { type Block, type Outline, startTagOf } from '../outline.js';
import { shownText } from './cell-text.js';
import { type Column, columnOf, HEADINGS, usualColumns } from './columns.js';
import type { Grid } from './grid.js';
import { openCell, type TableScope } from './read-cells.js';
import { readRows, type WrittenRow } from './read-rows.js';

export interface WrittenTable {
  /** Without the rows that are doubled or that name no operand. */
  readonly table: Table;
  readonly grid: Grid;
  readonly rows: readonly WrittenRow[];
  readonly scope: TableScope;
}

/** An operator's table is known by a method in its `link-for`, or by its headings. */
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

/** The methods that `link-for` names, or else the caption. */
export function methodsNamedBy({ block, caption }: Grid): string[] {
  const linkFor = block.attributes.get('link-for');
  const links = idlLinks(caption?.markup ?? '').map(({ target }) => target);
  return [...new Set(methodReferences(linkFor || links.join(', ')).map(({ name }) => name))];
}

/** A caption that ends in a list of methods is generated. Any other holds the editor's own words. */
function listsMethods(caption: string): boolean {
  const words = caption.split(/[\s/,]+/).filter((word) => word !== 'and');
  const first = words.findIndex((word) => word.endsWith('()'));
  return first >= 0 && words.slice(first).every((word) => word.endsWith('()'));
}

function readColumns({ header, rows, block }: Grid, { findings, ops }: TableScope): (Column | undefined)[] {
  const report = (span: Table['span'], message: string): void => {
    findings.push(newFinding('table-structure', span, message, { ops }));
  };
  const width = Number(mostCommon(rows.map(({ cells }) => String(cells.length)).filter((count) => count !== '0')) ?? 0);
  if (!header) {
    if (width > 0) report(startTagOf(block), 'The table has no header row. Add one that names its columns.');
    return usualColumns(width);
  }
  const columns = header.cells.map(columnOf).map((column, index, all) => {
    const cell = header.cells[index];
    const isFirst = column && all.indexOf(column) === index;
    if (isFirst || !cell) return column;
    // An editor may add a column of notes, which is then as wide as the rows.
    if (column || header.cells.length !== width) {
      report(
        cell.span,
        `"${shownText(cell.markup).slice(0, 100)}" is not the heading of a further column. Correct or remove it.`,
      );
    }
    return undefined;
  });
  // A heading too many is one fault, and not one in each row.
  while (columns.length > width && columns.includes(undefined)) columns.splice(columns.lastIndexOf(undefined), 1);
  const required = columns.includes('requiredTypes') || columns.includes('requiredRanks');
  const lacking = usualColumns(required ? 5 : 3).filter((column) => !columns.includes(column));
  if (lacking.length === 0) return columns;
  if (block.closed && columns.filter(Boolean).length === header.cells.filter(columnOf).length) {
    report(
      header.span,
      `The header has no column for ${lacking.map((column) => HEADINGS[column]).join(' or ')}. Add it.`,
    );
  }
  return width === usualColumns(width).length ? usualColumns(width) : columns;
}

function firstOfEachName(rows: readonly Row[]): Row[] {
  const seen = new Set<string>();
  return rows.filter(({ name }) => !seen.has(name) && seen.add(name));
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
  const outputs = firstOfEachName(rows.flatMap(({ row, isOutput }) => (isOutput ? [row] : [])));
  const last = outputs.at(-1);
  const givesList = api.methods.get(ops[0] ?? '')?.some(returnsList);
  if (
    givesList &&
    last &&
    !last.when &&
    (last.name === 'outputs' || (outputs.length === 1 && !last.name.endsWith(']')))
  ) {
    outputs[outputs.length - 1] = { ...last, variadic: true };
  }
  const typeVariables = variablesOf([...inputs, ...outputs]);
  const table: Table = {
    id: block.attributes.get('id') ?? '',
    ...(caption && !listsMethods(shownText(caption.markup)) && { caption: shownText(caption.markup) }),
    ops,
    inputs: firstOfEachName(inputs),
    outputs,
    ...(typeVariables.length > 0 && { typeVariables }),
    span: spanAt(block.file, block.start, block.end),
  };
  return { table, grid, rows, scope };
}

/** Each cell that names a variable also lists its types. */
function variablesOf(rows: readonly Row[]): VariableTypes[] {
  const cells = rows.flatMap(({ types }) => (variableIn(types) ? [types as VariableTypes] : []));
  return [...groupBy(cells, ({ variable }) => variable).values()].map(([first]) => first);
}

/** A family's table may speak of an operand that one member lacks. Such rows and cells say nothing of that member. */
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
