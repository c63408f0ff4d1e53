import { proofRule, stepsBehind } from './shared/evidence.js';

export const requiredOutput = proofRule('required-output', ({ proof, report, showing }) => {
  for (const found of proof.counterexamples) {
    if (found.kind !== 'required' || !found.row.requiredRanks) continue;
    const { row, rank, call, audit } = found;
    const { min, span } = found.row.requiredRanks;
    const message = `The required ranks of ${row.name} start at ${min}, but inputs of required ranks give it rank ${rank}. An implementation could not support those inputs without that output.`;
    report(span, message, { operand: row.name, related: stepsBehind(audit.outcome), ...showing(call, audit.outcome) });
  }
});
