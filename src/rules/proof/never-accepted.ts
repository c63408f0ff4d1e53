import { inWords } from '../../base/wording.js';
import type { Refusal } from '../../engine/prove/refusals.js';
import type { Finding } from '../../findings/finding.js';
import { newFinding } from '../../findings/finding.js';
import type { Universe } from '../../model/specification.js';
import type { ProofRule } from './evidence.js';

const MAX_RELATED = 3;

function describe(refusals: readonly Refusal[], { dataTypes }: Universe): string {
  const { row, column } = refusals[0] as Refusal;
  if (!row) return 'The steps reject every call that the table allows.';
  if (!column) return `The table lists ${row.name}, but the steps reject every call that gives it.`;
  const values = inWords(
    refusals.map(({ value = 0 }) => (column === 'types' ? `${dataTypes[value]}` : `${value}`)),
    'or',
  );
  const allowed = column === 'types' ? `to be ${values}` : `to have rank ${values}`;
  return `The table allows ${row.name} ${allowed}, but every such call is rejected. Narrow the cell, or correct the steps.`;
}

export const neverAccepted: ProofRule = ({ refusals }, operator, spec) => {
  const firsts = refusals.filter(
    (a, index) => refusals.findIndex((b) => a.row === b.row && a.column === b.column) === index,
  );
  return firsts.map(({ row, column }): Finding => {
    const own = refusals.filter((refusal) => refusal.row === row && refusal.column === column);
    const steps = [...new Set(own.flatMap(({ rejectedAt }) => rejectedAt))].slice(0, MAX_RELATED);
    const place = (column && row?.[column].span) ?? row?.span ?? (operator.algorithm ?? operator).span;
    return newFinding('never-accepted', place, describe(own, spec), {
      ops: [operator.name],
      operand: row?.name,
      related: steps.map((span) => ({ span, message: 'rejected at' })),
    });
  });
};
