import type { Span } from '../../base/source.js';
import { type Statements, statementsIn } from '../../english/descriptions.js';
import type { Details, Finding } from '../../findings/finding.js';
import type { RuleId } from '../../findings/registry.js';
import { type Row, rowNamed, sourceOf, type Table } from '../../model/table.js';

/** An operand, with what a document or a definition says of it in words. */
export interface Described {
  readonly row: Row;
  readonly table: Table;
  readonly dataTypes: readonly string[];
  readonly says: Statements;
  report(rule: RuleId, message: string, cell: { readonly span: Span }): Finding[];
}

export type DescriptionRule = (described: Described) => Finding[];

/** `report` places a finding at the text. */
export function describedBy(
  text: string,
  operand: Pick<Described, 'row' | 'table' | 'dataTypes'>,
  report: (rule: RuleId, message: string, details: Details) => Finding[],
): Described {
  const detailsOf = (span: Span): Details => ({ operand: operand.row.name, related: [{ span, message: 'table' }] });
  return {
    ...operand,
    says: statementsIn(text),
    report: (rule, message, { span }) => report(rule, message, detailsOf(span)),
  };
}

/** If the text says "the same as" another operand and the table doesn't, gives the rows that constrain the two. */
export function untiedRows({ row, table, says }: Described, column: 'types' | 'ranks'): Row[] {
  const other = rowNamed(table, says.sameAs[column] ?? '');
  const [ours, theirs] = [row, other].map((each) => each && sourceOf(table, each, column));
  return ours && theirs && ours !== theirs ? [ours, theirs] : [];
}
