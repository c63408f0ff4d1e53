import type { Statements } from '../../english/descriptions.js';
import type { Details, Finding } from '../../findings/finding.js';
import type { RuleId } from '../../findings/registry.js';
import { type Row, rowNamed, sourceOf, type Table } from '../../model/table.js';

/** An operand, with what a document or a definition says of it in words. */
export interface Described {
  readonly row: Row;
  readonly table: Table;
  readonly dataTypes: readonly string[];
  readonly says: Statements;
  /** Places a finding at the text. */
  report(rule: RuleId, message: string, details: Details): Finding[];
}

/**
 * Makes a rule that compares a description with the operand's cell in `column`. If the text says "the same as" another
 * operand and the table doesn't, `untied` has the rows that constrain the two.
 */
export function descriptionRule(
  rule: RuleId,
  column: 'types' | 'ranks',
  faultOf: (described: Described, untied: readonly Row[]) => string | undefined,
): (described: Described) => Finding[] {
  return (described) => {
    const { row, table, says, report } = described;
    const other = rowNamed(table, says.sameAs[column] ?? '');
    const [ours, theirs] = [row, other].map((each) => each && sourceOf(table, each, column));
    const fault = faultOf(described, ours && theirs && ours !== theirs ? [ours, theirs] : []);
    const details = { operand: row.name, related: [{ span: row[column].span, message: 'table' }] };
    return fault ? report(rule, `The text ${fault}. Make them agree.`, details) : [];
  };
}
