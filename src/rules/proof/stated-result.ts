import { groupBy } from '../../base/collections.js';
import { newFinding } from '../../findings/finding.js';
import { type ProofRule, shownBy, stepsBehind } from './evidence.js';

/** One wrong rank can break several statements of a paragraph, so only the first is given. */
export const statedResult: ProofRule = ({ misstatements }, operator, spec) =>
  [...groupBy(misstatements, ({ shown }) => !shown).values()].map(([{ stated, shown }]) => {
    const { span, words } = stated;
    if (!shown) {
      const message = `The solver cannot tell whether the result is always as the text states: "${words}".`;
      return newFinding('undecided', span, message, { ops: [operator.name], inText: true });
    }
    const message = `The text describes the result as "${words}", but the steps give another. Make them agree.`;
    return newFinding('doc-result', span, message, {
      inText: true,
      fault: `contradicts ${words}`,
      related: stepsBehind(shown.outcome),
      ...shownBy(shown.call, shown.outcome, operator, spec),
    });
  });
