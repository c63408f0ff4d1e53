import { newFinding } from '../findings/finding.js';
import { type ProofRule, shownBy, stepsBehind } from './shared/evidence.js';

/** One wrong rank can contradict several statements of a "Returns" paragraph, so only the first is reported. */
export const docResult: ProofRule = ({ misstatements }, operator, spec) => {
  const { stated, shown } = misstatements.find((each) => each.shown) ?? {};
  if (!stated || !shown) return [];
  const message = `The text describes the result as "${stated.words}", but the steps give another. Make them agree.`;
  const { call, outcome } = shown;
  const details = { inText: true, fault: `contradicts ${stated.words}`, related: stepsBehind(outcome) };
  return [newFinding('doc-result', stated.span, message, { ...details, ...shownBy(call, outcome, operator, spec) })];
};
