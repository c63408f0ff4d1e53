// `signature`, `table-structure` and `unknown-name` all judge a document's tables, and ask these questions about them.

import { firstOfEach } from '../../base/collections.js';
import { didYouMean } from '../../base/wording.js';
import { isOperand, type Operator, type Parameter } from '../../model/specification.js';
import type { Row } from '../../model/table.js';
import type { Declared } from '../../read/bikeshed/declared.js';
import type { Content } from '../../read/bikeshed/tables/grid.js';
import type { Column } from '../../read/bikeshed/tables/parse-cell.js';
import { listedTypes, type TableScope } from '../../read/bikeshed/tables/read-cells.js';
import type { WrittenTable } from '../../read/bikeshed/tables/read-table.js';
import { type Context, withOps } from './rule.js';

/** A cell of a document's table, with the table's scope. */
export interface WrittenCell {
  readonly column: Column;
  readonly content: Content;
  readonly scope: TableScope;
  /** The data types that the cell lists by name, whether or not they are declared. */
  readonly types: readonly string[];
}

function cellOf(column: Column, content: Content, scope: TableScope): WrittenCell {
  return { column, content, scope, types: (/types/i.test(column) && listedTypes(content, scope)) || [] };
}

/** A table whose rows have been matched with its operators' operands. */
export interface MatchedTable extends WrittenTable {
  /** The operators that the table is for. */
  readonly family: readonly Operator[];
  readonly cells: readonly WrittenCell[];
  readonly operands: readonly Parameter[];
  readonly withoutRow: readonly Parameter[];
  /** The input rows to compare with the WebIDL: each name once, and none that unparsed WebIDL may declare. */
  readonly distinctInputs: readonly Row[];
  /** An output such as `outputs[2]` whose index is not its position among the output rows. */
  readonly misnumbered?: Row;
}

export function matched(written: WrittenTable, { operators }: Declared): MatchedTable {
  const { table, rows, scope } = written;
  const family = table.ops.flatMap((op) => operators.get(op) ?? []);
  const cells = rows.flatMap((row) => [...row.cells].map(([column, content]) => cellOf(column, content, scope)));
  const operands = [...scope.parameters.values()].filter(isOperand);
  const withoutRow = operands.filter(({ name }) => !table.inputs.some((row) => row.name === name));
  const inputs = rows.flatMap(({ row, isOutput }) => (isOutput || scope.unread.has(row.name) ? [] : row));
  const misnumbered = table.outputs.find(({ name }, index) => Number(/\[(\d+)\]$/.exec(name)?.[1] ?? index) !== index);
  return { ...written, family, cells, operands, withoutRow, distinctInputs: firstOfEach(inputs, 'name'), misnumbered };
}

/** A row with a wrong or repeated name was probably meant for an operand that has no row, so this suggests one. */
export function rowHint(name: string, { withoutRow }: MatchedTable): string {
  const candidates = withoutRow.map((operand) => operand.name);
  return didYouMean(name, candidates) || (candidates.length === 1 ? ` Did you mean \`${candidates[0]}\`?` : '');
}

/** A finding in a table concerns all of the table's operators, unless it has `ops` of its own. */
export type TableContext = Context<Declared & MatchedTable>;

export function checkTables(
  document: Context<Declared & { readonly tables: readonly MatchedTable[] }>,
  checks: readonly ((context: TableContext) => void)[],
): void {
  for (const written of document.tables) {
    const context = withOps({ ...document, ...written }, written.table.ops);
    for (const check of checks) check(context);
  }
}
