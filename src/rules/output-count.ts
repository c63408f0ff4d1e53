import { counted } from '../base/wording.js';
import { newFinding } from '../findings/finding.js';
import { type ProofRule, shownBy, stepsBehind } from './shared/evidence.js';

export const outputCount: ProofRule = ({ counterexamples }, operator, spec) =>
  counterexamples.flatMap(({ kind, call, audit: { outcome, expectedCount = 0 } }) => {
    if (kind !== 'count' || outcome.kind !== 'accepted') return [];
    const message = `The table gives this call ${counted(expectedCount, 'output')}, but the steps give ${outcome.outputs.length}.`;
    return newFinding('output-count', (operator.table?.outputs.at(-1) ?? operator).span, message, {
      sites: [outcome.span],
      related: stepsBehind(outcome).slice(-1),
      ...shownBy(call, outcome, operator, spec),
    });
  });
