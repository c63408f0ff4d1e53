import type { Runnable } from '../engine/symbolic/run-operator.js';
import type { Finding } from '../findings/finding.js';
import { printCell } from '../model/print.js';
import type { Specification } from '../model/specification.js';
import type { Questions } from './questions.js';

const RULES = ['output-rank', 'output-type', 'unenforced'];

/** A finding shows one call that breaks a cell. Its fault lists all that break it, so that a baseline excuses no more. */
export function withBreaches(finding: Finding, operator: Runnable, spec: Specification, questions: Questions): Finding {
  const { table } = operator;
  const rows = table && RULES.includes(finding.rule) ? [...table.inputs, ...table.outputs] : [];
  const row = rows.find(({ name }) => name === finding.operand);
  if (!row) return finding;
  const column = finding.span === row.types.span ? 'types' : 'ranks';
  const cell = row[column];
  const values = questions.breaches(spec, operator, row, column).map((value) => `\`${value}\``);
  // What a list or a range allows besides has no bearing on these values.
  const claim = cell.kind === 'list' || cell.kind === 'range' ? column : `${column} ${printCell(cell)}`;
  return { ...finding, fault: `breaks ${claim} with ${values.join(', ')}` };
}
