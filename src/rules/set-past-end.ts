import { counted } from '../base/wording.js';
import { proofRule, shownBy } from './shared/evidence.js';

/** The Infra Standard, which defines the lists of web specifications, only lets a step set an index that exists. */
export const setPastEnd = proofRule('set-past-end', ({ proof, operator, spec, report }) => {
  for (const { target, length, call } of proof.pastEnds) {
    const message = `This step sets the index ${length} of a list of ${counted(length, 'item')}, which has no such index. Append the item instead.`;
    report(target, message, shownBy(call, undefined, operator, spec));
  }
});
