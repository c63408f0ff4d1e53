import { without } from '../base/collections.js';
import type { SourceFile, Span } from '../base/source.js';
import { inWords, listed } from '../base/wording.js';
import { type Finding, newFinding, type Problems } from '../findings/finding.js';
import { limitsKey, operandLimits } from '../model/operand-limits.js';
import { operatorNames, type Specification, withoutBroken } from '../model/specification.js';
import { type Row, sameAsChain, type Table } from '../model/table.js';
import { membersOf, type OperandSupport, readOperandSupport, readSupportFile } from '../read/yaml/read-support.js';

const REQUIRED = { types: 'requiredTypes', ranks: 'requiredRanks' } as const;

/** Finds the cell that says what is required. A formula or an unread cell names nothing that could be missing. */
function requiringCell(row: Row, column: 'types' | 'ranks', { inputs }: Table): { span: Span } | undefined {
  const { rows, last } = sameAsChain(row, column, inputs);
  const isUnread = rows.some(({ openRequired }) => openRequired?.some((each) => each.column === REQUIRED[column]));
  const isFixed = !isUnread && ['any', 'list', 'range'].includes(last[column].kind);
  return rows.map((each) => each[REQUIRED[column]]).find(Boolean) ?? (isFixed ? last[column] : undefined);
}

function shortfalls(support: OperandSupport, op: string, row: Row, table: Table, spec: Specification): Finding[] {
  const { dataTypes, rankRange } = operandLimits(spec, table, row);
  // No implementation supports every rank, so a range with no end requires only its start.
  const { min, max = min } = rankRange;
  const between = (from: number, to: number): string[] => (from > to ? [] : [from < to ? `${from} to ${to}` : `${to}`]);
  const tooLow = between(min, Math.min(max, support.ranks.min - 1));
  const tooHigh = between(Math.max(min, support.ranks.max + 1), max);
  const ranks = [...tooLow, ...tooHigh].map((range) => `rank ${range}`);
  const lacks = { types: listed(without(dataTypes, support.types.names), 'and'), ranks: inWords(ranks, 'and') };
  return (['types', 'ranks'] as const).flatMap((column) => {
    const cell = requiringCell(row, column, table);
    if (!cell || !lacks[column]) return [];
    const message = `The table requires ${lacks[column]} for \`${row.name}\` of \`${op}\`, which the implementation lacks.`;
    const related = [{ span: cell.span, message: 'table' }];
    return newFinding('not-supported', support[column].span, message, { ops: [op], operand: row.name, related });
  });
}

/** Holds an implementation's limits against the tables. If the file has the wrong form, only that is reported. */
export function notSupported(whole: Specification, file: SourceFile): Finding[] {
  const spec = withoutBroken(whole);
  const problems: Problems = [];
  const operators = readSupportFile(file, problems);
  const found = operatorNames(spec).flatMap((op): Finding[] => {
    const { table, span } = spec.operators.get(op) ?? spec.linked?.operators.get(op) ?? {};
    const entry = operators?.get(op);
    if (!span) return [];
    if (!entry) return [newFinding('not-supported', span, `The implementation lacks \`${op}\`.`, { ops: [op] })];
    const operands = membersOf(entry, '{"OPERAND": {"dataTypes": […], "rankRange": {…}}}');
    if (!operands || !table) return [];
    return [...table.inputs, ...table.outputs].flatMap((row) => {
      const operand = operands.get(limitsKey(row));
      const support = operand && readOperandSupport(operand);
      if (operand) return support ? shortfalls(support, op, row, table, spec) : [];
      const message = `The implementation gives no limits for \`${limitsKey(row)}\` of \`${op}\`.`;
      const related = [{ span: row.span, message: 'table' }];
      return newFinding('not-supported', entry.key.span, message, { ops: [op], operand: row.name, related });
    });
  });
  return problems.length > 0 ? problems.map((problem) => ({ ...problem, loadFailure: true })) : found;
}
