import { newFinding } from '../findings/finding.js';
import { type ProofRule, shownBy, stepsBehind } from './shared/evidence.js';

export const requiredOutput: ProofRule = ({ counterexamples }, operator, spec) =>
  counterexamples.flatMap((found) => {
    if (found.kind !== 'required' || !found.row.requiredRanks) return [];
    const { row, rank, call, audit } = found;
    const message =
      `The required ranks of ${row.name} start at ${found.row.requiredRanks.min}, but inputs of required ranks give it rank ${rank}. ` +
      'An implementation could not support those inputs without that output.';
    return newFinding('required-output', found.row.requiredRanks.span, message, {
      operand: row.name,
      related: stepsBehind(audit.outcome),
      ...shownBy(call, audit.outcome, operator, spec),
    });
  });
