// `signature` and `table-structure` both judge a document's tables, and ask these questions about them.

import { firstOfEach } from '../../base/collections.js';
import { didYouMean } from '../../base/wording.js';
import { isOperand, type Operator, type Parameter } from '../../model/specification.js';
import type { Row } from '../../model/table.js';
import type { Declared } from '../../read/bikeshed/declared.js';
import type { WrittenTable } from '../../read/bikeshed/tables/read-table.js';
import { type Context, withOps } from './rule.js';

/** A table whose rows have been matched with its operators' operands. */
interface MatchedTable extends WrittenTable {
  /** The operators that the table is for. */
  readonly family: readonly Operator[];
  readonly operands: readonly Parameter[];
  readonly withoutRow: readonly Parameter[];
  /** The input rows to compare with the WebIDL: each name once, and none that unparsed WebIDL may declare. */
  readonly distinctInputs: readonly Row[];
  /** An output such as `outputs[2]` whose index is not its position among the output rows. */
  readonly misnumbered?: Row;
}

function matched(written: WrittenTable, { operators, idl }: Declared): MatchedTable {
  const { table, rows, parameters } = written;
  const family = table.ops.flatMap((op) => operators.get(op) ?? []);
  const operands = [...parameters.values()].filter(isOperand);
  const withoutRow = operands.filter(({ name }) => !table.inputs.some((row) => row.name === name));
  const inputs = rows.flatMap(({ row, isOutput }) => (isOutput || idl.unread.has(row.name) ? [] : row));
  const misnumbered = table.outputs.find(({ name }, index) => Number(/\[(\d+)\]$/.exec(name)?.[1] ?? index) !== index);
  return { ...written, family, operands, withoutRow, distinctInputs: firstOfEach(inputs, 'name'), misnumbered };
}

/** A row with a wrong or repeated name was probably meant for an operand that has no row, so this suggests one. */
export function rowHint(name: string, { withoutRow }: MatchedTable): string {
  const candidates = withoutRow.map((operand) => operand.name);
  return didYouMean(name, candidates) || (candidates.length === 1 ? ` Did you mean \`${candidates[0]}\`?` : '');
}

/** A finding in a table concerns all of the table's operators, unless it has `ops` of its own. */
export type TableContext = Context<Declared & MatchedTable>;

export function checkTables(document: Context<Declared>, checks: readonly ((context: TableContext) => void)[]): void {
  for (const written of document.tables) {
    const context = withOps({ ...document, ...matched(written, document) }, written.table.ops);
    for (const check of checks) check(context);
  }
}
