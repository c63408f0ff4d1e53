import { listed } from '../../base/wording.js';
import { type Finding, newFinding } from '../../findings/finding.js';
import { rowsNaming, sameAsChain, type TypeList } from '../../model/table.js';
import { TERM_LINK } from '../../read/bikeshed/tables/cell-text.js';
import { parseRanks } from '../../read/bikeshed/tables/parse-cell.js';
import { readRanks, readTypes } from '../../read/bikeshed/tables/read-cells.js';
import type { WrittenTable } from '../../read/bikeshed/tables/read-table.js';
import { cellsOf, typesIn, type WrittenCell } from '../shared/written-tables.js';

/** The WebIDL says which inputs are optional, and required data types are the same for every call. */
export function misplacedForms({ rows, scope }: WrittenTable): Finding[] {
  return rows.flatMap(({ row, isOutput, markedOptional, cells }) => {
    const findings: Finding[] = [];
    const { ops } = scope;
    if (markedOptional && !isOutput) {
      const message = 'The WebIDL says whether an input is optional. Remove "(optional)".';
      findings.push(newFinding('table-structure', row.span, message, { ops }));
    }
    const content = row.requiredTypes ? undefined : cells.get('requiredTypes');
    if (content && readTypes(content, { ...scope, findings: [] }).kind === 'list') {
      const message = 'Required data types cannot depend on a call. List only data types.';
      findings.push(newFinding('table-structure', content.span, message, { ops }));
    }
    return findings;
  });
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
function eachCell(faultOf: (cell: WrittenCell) => string | undefined): (written: WrittenTable) => Finding[] {
  return (written) =>
    cellsOf(written).flatMap((cell) => {
      const message = faultOf(cell);
      return message ? newFinding('table-structure', cell.content.span, message, { ops: written.table.ops }) : [];
    });
}

export const wrongValues = eachCell((cell) => doubledType(cell) ?? impossibleRanks(cell));
export const wrongTerms = eachCell(wrongTerm);

/** A chain of "same as" must end at a cell that states data types or ranks. A cycle is reported at its first row. */
export function sameAsCycles({ table }: WrittenTable): Finding[] {
  return table.inputs.flatMap((row) =>
    (['types', 'ranks'] as const).flatMap((column) => {
      const { rows: cycle, loopsTo } = sameAsChain(row, column, table.inputs);
      if (loopsTo !== row || table.inputs.find((each) => cycle.includes(each)) !== row) return [];
      const names = cycle.map(({ name }) => name);
      const message = `"Same as" leads from ${listed(names, 'and')} back to \`${row.name}\`, so the cell says nothing. State the ${column}, or name another operand.`;
      const related = cycle.slice(1).map((each) => ({ span: each[column].span, message: 'same as' }));
      return newFinding('table-structure', row[column].span, message, { ops: table.ops, related });
    }),
  );
}

/** All cells that name a type variable must give it the same data types. */
export function conflictingVariables({ table }: WrittenTable): Finding[] {
  const keyOf = ({ types }: TypeList): string => types.toSorted().join();
  return (table.typeVariables ?? []).flatMap((first) =>
    rowsNaming(first.variable, table)
      .filter(({ types }) => types.kind === 'list' && keyOf(types) !== keyOf(first))
      .map(({ types }) => {
        const message = `An earlier cell gives \`${first.variable}\` other data types. List the same ones, or name another variable.`;
        const related = [{ span: first.span, message: 'earlier cell' }];
        return newFinding('table-structure', types.span, message, { ops: table.ops, related });
      }),
  );
}
