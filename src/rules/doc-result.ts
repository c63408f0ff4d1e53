import { newFinding } from '../findings/finding.js';
import { type ProofRule, shownBy, stepsBehind } from './shared/evidence.js';

/** One wrong rank can contradict several statements of a "Returns" paragraph, so only the first is reported. */
export const docResult: ProofRule = ({ misstatements }, operator, spec) => {
  const { stated, shown } = misstatements.find((each) => each.shown) ?? {};
  if (!stated || !shown) return [];
  const message = `The text describes the result as "${stated.words}", but the steps give another. Make them agree.`;
  const finding = newFinding('doc-result', stated.span, message, {
    inText: true,
    fault: `contradicts ${stated.words}`,
    related: stepsBehind(shown.outcome),
    ...shownBy(shown.call, shown.outcome, operator, spec),
  });
  return [finding];
};
