import { groupBy } from '../../base/collections.js';
import type { Span } from '../../base/source.js';
import { inWords, listed } from '../../base/wording.js';
import type { Refusal } from '../../engine/prove/refusals.js';
import type { Finding } from '../../findings/finding.js';
import { newFinding } from '../../findings/finding.js';
import type { Universe } from '../../model/specification.js';
import type { ProofRule } from './evidence.js';

const MAX_RELATED = 3;

function describe(refusals: readonly Refusal[], { dataTypes }: Universe): string {
  const { row, column, attribute } = refusals[0] as Refusal;
  if (attribute) {
    const choices = listed(refusals.map(({ choice = '' }) => choice));
    return `${attribute.name} may be ${choices}, but every such call is rejected. Narrow its type, or correct the steps.`;
  }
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
  const placeOf = ({ row, column, attribute }: Refusal): Span =>
    ((column && row?.[column]) ?? row ?? attribute ?? operator.algorithm ?? operator).span;
  const groups = groupBy(refusals, ({ row, column, attribute }) => `${(row ?? attribute)?.name} ${column}`);
  return [...groups.values()].map((own): Finding => {
    const [first] = own;
    const steps = [...new Set(own.flatMap(({ rejectedAt }) => rejectedAt))].slice(0, MAX_RELATED);
    return newFinding('never-accepted', placeOf(first), describe(own, spec), {
      ops: [operator.name],
      operand: (first.row ?? first.attribute)?.name,
      related: steps.map((span) => ({ span, message: 'rejected at' })),
    });
  });
};
