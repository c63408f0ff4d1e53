import { listed } from '../../base/wording.js';
import { rowsNaming, sameAsChain, type TypeList } from '../../model/table.js';
import { TERM_LINK } from '../../read/bikeshed/tables/cell-text.js';
import { parseRanks } from '../../read/bikeshed/tables/parse-cell.js';
import { readRanks, readTypes } from '../../read/bikeshed/tables/read-cells.js';
import type { WrittenTable } from '../../read/bikeshed/tables/read-table.js';
import { cellsOf, type Fault, type TableCheck, typesIn, type WrittenCell } from '../shared/written-tables.js';

/** The WebIDL says which inputs are optional, and required data types are the same for every call. */
export function* misplacedForms({ rows, scope }: WrittenTable): Generator<Fault> {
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

function doubledType(cell: WrittenCell): string | undefined {
  const doubled = typesIn(cell).find((name, index, all) => all.indexOf(name) < index);
  return doubled && `The cell lists "${doubled}" twice. Remove one, or name the type that was meant.`;
}

function impossibleRanks({ column, content, scope }: WrittenCell): string | undefined {
  if (!/ranks/i.test(column)) return undefined;
  const cell = parseRanks(content);
  if (cell?.kind === 'range' && cell.min > (cell.max ?? Infinity)) {
    return `The range ${cell.min} to ${cell.max} is empty. Put the lower rank first.`;
  }
  if (column !== 'requiredRanks') return undefined;
  // The reader has reported any formula that it can't read, so the findings of this second reading are dropped.
  const { kind } = readRanks(content, { ...scope, findings: [] });
  if (kind !== 'exactly' && kind !== 'between') return undefined;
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

/** Makes a check of a table from `faultOf`, which gives the message for a faulty cell. */
function eachCell(faultOf: (cell: WrittenCell) => string | undefined): TableCheck {
  return function* (written) {
    for (const cell of cellsOf(written)) {
      const message = faultOf(cell);
      if (message) yield { span: cell.content.span, message };
    }
  };
}

export const wrongValues = eachCell((cell) => doubledType(cell) ?? impossibleRanks(cell));
export const wrongTerms = eachCell(wrongTerm);

/** A chain of "same as" must end at a cell that states data types or ranks. A cycle is reported at its first row. */
export function* sameAsCycles({ table }: WrittenTable): Generator<Fault> {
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
export function* conflictingVariables({ table }: WrittenTable): Generator<Fault> {
  const keyOf = ({ types }: TypeList): string => types.toSorted().join();
  for (const first of table.typeVariables ?? []) {
    for (const { types } of rowsNaming(first.variable, table)) {
      if (types.kind !== 'list' || keyOf(types) === keyOf(first)) continue;
      const message = `An earlier cell gives \`${first.variable}\` other data types. List the same ones, or name another variable.`;
      yield { span: types.span, message, related: [{ span: first.span, message: 'earlier cell' }] };
    }
  }
}
