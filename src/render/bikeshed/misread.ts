import { type Finding, newFinding } from '../../findings/finding.js';
import { inlineRanks } from '../../model/cell-expressions.js';
import { printCell } from '../../model/print.js';
import { columnOf, parseRanks, parseTypes } from '../../read/bikeshed/tables/parse-cell.js';
import type { BikeshedTable } from './tables.js';

/** Parses each rendered cell as a document's cell is parsed, and reports those that then differ from their definition. */
export function misreadCells({ ops, rows, view }: BikeshedTable): Finding[] {
  const columns = view.headings.slice(1).map((markup) => columnOf({ markup }));
  return rows.flatMap((row, index) =>
    columns.flatMap((column = 'name', at) => {
      const cell = column === 'name' ? undefined : { ...row, ranks: inlineRanks(row.ranks) }[column];
      if (!cell || cell.kind === 'open') return [];
      const markup = view.rows[index]?.cells[at] ?? '';
      const read = (/types/i.test(column) ? parseTypes : parseRanks)({ markup, span: cell.span });
      if (read && printCell(read) === printCell(cell)) return [];
      const fault = read ? `would read back as \`${printCell(read)}\`` : 'could not be read back';
      const message = `In a Bikeshed table, this cell ${fault}. Simplify it, or give --force to write it anyway.`;
      return newFinding('not-written', cell.span, message, { ops });
    }),
  );
}
