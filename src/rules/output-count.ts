import { counted } from '../base/wording.js';
import { proofRule, stepsBehind } from './shared/evidence.js';

export const outputCount = proofRule('output-count', ({ proof, operator, report, showing }) => {
  for (const { kind, call, audit } of proof.counterexamples) {
    const { outcome, expectedCount = 0 } = audit;
    if (kind !== 'count' || outcome.kind !== 'accepted') continue;
    const message = `The table gives this call ${counted(expectedCount, 'output')}, but the steps give ${outcome.outputs.length}.`;
    const details = { sites: [outcome.span], related: stepsBehind(outcome).slice(-1), ...showing(call, outcome) };
    report((operator.table?.outputs.at(-1) ?? operator).span, message, details);
  }
});
