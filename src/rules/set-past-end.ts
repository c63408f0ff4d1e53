import { counted } from '../base/wording.js';
import { newFinding } from '../findings/finding.js';
import { type ProofRule, shownBy } from './shared/evidence.js';

/** The Infra Standard, which defines the lists of web specifications, only lets a step set an index that exists. */
export const setPastEnd: ProofRule = ({ pastEnds }, operator, spec) =>
  pastEnds.map(({ target, length, call }) => {
    const message = `This step sets the index ${length} of a list of ${counted(length, 'item')}, which has no such index. Append the item instead.`;
    return newFinding('set-past-end', target, message, shownBy(call, undefined, operator, spec));
  });
