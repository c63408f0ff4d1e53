// `signature`, `table-structure` and `unknown-name` all judge a document's tables, and ask these questions about them.

import { didYouMean } from '../../base/wording.js';
import { type Details, type Finding, newFinding } from '../../findings/finding.js';
import type { RuleId } from '../../findings/registry.js';
import { isOperand, type Operator, type Parameter } from '../../model/specification.js';
import type { Row, Table } from '../../model/table.js';
import type { Declared } from '../../read/bikeshed/declared.js';
import type { Content } from '../../read/bikeshed/tables/grid.js';
import type { Column } from '../../read/bikeshed/tables/parse-cell.js';
import { listedTypes, type TableScope } from '../../read/bikeshed/tables/read-cells.js';
import type { WrittenRow, WrittenTable } from '../../read/bikeshed/tables/read-table.js';

/** A fault in a table. It affects all of the table's operators, unless it has `ops` of its own. */
export type Fault = Pick<Finding, 'span' | 'message'> & Details;
export type TableCheck = (written: WrittenTable, declared: Declared) => Iterable<Fault>;

export function checkTables(rule: RuleId, checks: readonly TableCheck[], declared: Declared): Finding[] {
  return checks.flatMap((check) =>
    declared.tables.flatMap((written) =>
      Array.from(check(written, declared), ({ span, message, ...details }) =>
        newFinding(rule, span, message, { ops: written.table.ops, ...details }),
      ),
    ),
  );
}

/** A cell of a document's table, with the table's scope. */
export interface WrittenCell {
  readonly column: Column;
  readonly content: Content;
  readonly scope: TableScope;
}

export function cellsOf({ rows, scope }: WrittenTable): WrittenCell[] {
  return rows.flatMap(({ cells }) => [...cells].map(([column, content]) => ({ column, content, scope })));
}

/** Returns the data types that a cell lists by name, whether or not they are declared. */
export function typesIn({ column, content, scope }: WrittenCell): readonly string[] {
  return (/types/i.test(column) && listedTypes(content, scope)) || [];
}

/** Returns the operators that a table is for. */
export function familyOf({ table }: WrittenTable, { operators }: Declared): Operator[] {
  return table.ops.flatMap((op) => operators.get(op) ?? []);
}

export function operandsWithoutRow({ table, scope }: WrittenTable): Parameter[] {
  return [...scope.parameters.values()]
    .filter(isOperand)
    .filter(({ name }) => !table.inputs.some((row) => row.name === name));
}

/** A row with a wrong or repeated name was probably meant for an operand that has no row, so this suggests one. */
export function rowHint(name: string, written: WrittenTable): string {
  const candidates = operandsWithoutRow(written).map((operand) => operand.name);
  return didYouMean(name, candidates) || (candidates.length === 1 ? ` Did you mean \`${candidates[0]}\`?` : '');
}

/** Returns the table's first row with the same name, among its inputs or its outputs. That may be the row itself. */
export function firstNamesake({ row, isOutput }: WrittenRow, { rows }: WrittenTable): Row {
  return rows.find((other) => other.row.name === row.name && other.isOutput === isOutput)?.row ?? row;
}

/** Returns the input rows to compare with the WebIDL: each name once, and none that unparsed WebIDL may declare. */
export function distinctInputs(written: WrittenTable): Row[] {
  return written.rows
    .filter((each) => !each.isOutput && firstNamesake(each, written) === each.row)
    .flatMap(({ row }) => (written.scope.unread.has(row.name) ? [] : row));
}

/** Finds an output such as `outputs[2]` whose index is not its position among the output rows. */
export function misnumberedOutput({ outputs }: Table): Row | undefined {
  return outputs.find(({ name }, index) => Number(/\[(\d+)\]$/.exec(name)?.[1] ?? index) !== index);
}
