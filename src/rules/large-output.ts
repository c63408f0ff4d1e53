import { newFinding } from '../findings/finding.js';
import { type ProofRule, shownBy, stepsBehind } from './shared/evidence.js';

export const largeOutput: ProofRule = ({ hints }, operator, spec) => {
  if (!hints.largeOutput) return [];
  const { call, outcome } = hints.largeOutput;
  const message =
    `An output can hold more than ${spec.limits.maxElements} elements, which no input may, so no operator could take it. ` +
    'Reject such calls, or say what an implementation does with them.';
  const span = stepsBehind(outcome)[0]?.span ?? operator.span;
  return [newFinding('large-output', span, message, shownBy(call, outcome, operator, spec))];
};
