import { counted, inWords } from '../../../base/wording.js';
import { freeNames } from '../../../model/cell-expressions.js';
import { isOperand } from '../../../model/specification.js';
import type { Row } from '../../../model/table.js';
import { idlLinks } from '../links.js';
import { shownText } from './cell-text.js';
import type { Content, GridRow } from './grid.js';
import { type Column, HEADINGS, openCell, parseRowName } from './parse-cell.js';
import { allDeclared, readRanks, readTypes, reportStructure, reportUnparsed, type TableScope } from './read-cells.js';

/** A row as the document writes it, even if the WebIDL declares no such operand. */
export interface WrittenRow {
  readonly row: Row;
  readonly isOutput: boolean;
  /** Whether "(optional)" follows the row's name. */
  readonly markedOptional: boolean;
  readonly cells: ReadonlyMap<Column, Content>;
}

/** Whether a cell looks like ranks while the column holds data types, or the reverse. */
function isOfOtherColumn({ markup }: Content, column = ''): boolean {
  const isTypes = /"|data type|same type/.test(markup);
  const isRanks = !isTypes && /^(\d|N$)|rank/.test(markup);
  return /types/i.test(column) ? isRanks : /ranks/i.test(column) && isTypes;
}

/**
 * Assigns cells to columns. If a row has too few or too many, their contents decide, so ranks are not read as types.
 */
function assignCells({ cells }: GridRow, columns: readonly (Column | undefined)[]): Map<Column, Content> {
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
function readRequired(
  cells: ReadonlyMap<Column, Content>,
  above: readonly WrittenRow[],
  scope: TableScope,
): Pick<Row, 'requiredTypes' | 'requiredRanks' | 'openRequired'> {
  const [typesAt, ranksAt] = [cells.get('requiredTypes'), cells.get('requiredRanks')];
  const [types, ranks] = [typesAt && readTypes(typesAt, scope), ranksAt && readRanks(ranksAt, scope)];
  const rowNamed = (name: string): Row | undefined => above.find(({ row }) => row.name === name)?.row;
  const sameTypes = types?.kind === 'same' ? rowNamed(types.as)?.requiredTypes : undefined;
  const sameRanks = ranks?.kind === 'same' ? rowNamed(ranks.as)?.requiredRanks : undefined;
  const all = types?.kind === 'any' ? ({ kind: 'list', types: scope.api.dataTypes } as const) : undefined;
  const dependsOnCall = types?.kind === 'list' && (types.variable !== undefined || types.sameAs !== undefined);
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
function splitOutputs(cells: ReadonlyMap<Column, Content>): ReadonlyMap<Column, Content>[] {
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

function readRow(
  cells: ReadonlyMap<Column, Content>,
  above: readonly WrittenRow[],
  scope: TableScope,
): WrittenRow | undefined {
  const heading = cells.get('name');
  if (!heading) return undefined;
  const { markup, span } = heading;
  const parsed = parseRowName(heading);
  if (!parsed) {
    const message = `The row's first cell must name one operand, but it reads "${shownText(markup).slice(0, 100)}".`;
    return reportUnparsed(heading, scope, message);
  }
  const { name, items } = parsed;
  const [link] = markup.startsWith('{{') ? idlLinks(markup) : [];
  const parameter = scope.parameters.get(name);
  const isNewOperand = parameter && isOperand(parameter) && !above.some(({ row }) => row.name === name);
  const isOutput = !isNewOperand && !link && !items;
  const when = isOutput && parsed.when && allDeclared(freeNames(parsed.when), span, scope) ? parsed.when : undefined;
  const [types, ranks] = [cells.get('types'), cells.get('ranks')];
  const missing = openCell({ markup: '', span });
  const dictionary = link?.owners.length === 1 && !link.owners[0]?.includes('(') ? link.owners[0] : undefined;
  const row: Row = {
    name,
    span,
    types: types ? readTypes(types, scope) : missing,
    ranks: ranks ? readRanks(ranks, scope) : missing,
    ...readRequired(cells, above, scope),
    variadic: items,
    ...(parsed.constant && { constant: true }),
    ...(dictionary && { dictionary }),
    ...(when && { when }),
    ...(isOutput && parsed.optional && { optional: true }),
  };
  return { row, isOutput, cells, markedOptional: parsed.optional === true };
}

export function readRows(
  rows: readonly GridRow[],
  columns: readonly (Column | undefined)[],
  scope: TableScope,
): WrittenRow[] {
  const written: WrittenRow[] = [];
  for (const gridRow of rows) {
    const cells = assignCells(gridRow, columns);
    const count = gridRow.cells.length;
    if (count === 0)
      reportStructure(scope, gridRow.span, 'This row is empty. Remove it, or the stray `<tr>` that opens it.');
    else if (count !== columns.length) {
      const lacking = columns.flatMap((column) => (column && !cells.has(column) ? [HEADINGS[column]] : []));
      const remedy =
        count < columns.length ? `Add its ${inWords(lacking, 'and') || 'other cells'}` : 'Remove what is extra';
      const counting = gridRow.spanned ? ', counting each `colspan` and `rowspan`' : '';
      const name = shownText(gridRow.cells[0]?.markup ?? '').slice(0, 100);
      const found = `The row for \`${name}\` has ${counted(count, 'cell')}${counting}`;
      reportStructure(scope, gridRow.span, `${found}, but the table has ${columns.length} columns. ${remedy}.`);
    }
    for (const each of splitOutputs(cells)) {
      const row = readRow(each, written, scope);
      if (row) written.push(row);
    }
  }
  return written;
}
