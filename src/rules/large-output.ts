import { proofRule, shownBy, stepsBehind } from './shared/evidence.js';

export const largeOutput = proofRule('large-output', ({ proof, operator, spec, report }) => {
  if (!proof.hints?.largeOutput) return;
  const { call, outcome } = proof.hints.largeOutput;
  const message = `An output can hold more than ${spec.limits.maxElements} elements, which no input may, so no operator could take it. Reject such calls, or say what an implementation does with them.`;
  report(stepsBehind(outcome)[0]?.span ?? operator.span, message, shownBy(call, outcome, operator, spec));
});
