import { proofRule, shownBy, stepsBehind } from './shared/evidence.js';

/** One wrong rank can contradict several statements of a "Returns" paragraph, so only the first is reported. */
export const docResult = proofRule('doc-result', ({ proof, operator, spec, report }) => {
  const { stated, shown } = proof.misstatements.find((each) => each.shown) ?? {};
  if (!stated || !shown) return;
  const message = `The text describes the result as "${stated.words}", but the steps give another. Make them agree.`;
  const details = { inText: true, fault: `contradicts ${stated.words}`, related: stepsBehind(shown.outcome) };
  report(stated.span, message, { ...details, ...shownBy(shown.call, shown.outcome, operator, spec) });
});
