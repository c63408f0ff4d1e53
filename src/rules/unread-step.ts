import type { Exploration } from '../engine/prose/graph/explore.js';
import { type Finding, newFinding } from '../findings/finding.js';

/**
 * Reports graph steps that could not be run to their end. `isExplained` is true if another finding keeps the operator
 * from passing, which accounts for a run that stopped at an unknown value.
 */
export function unreadStep({ operator, ordinary, cut, span: whole }: Exploration, isExplained: boolean): Finding[] {
  const reasons = ordinary.flat().flatMap(({ ending }) => {
    if (ending.kind === 'stopped' && !isExplained)
      return { message: 'It is not clear what this is.', span: ending.span };
    return ending.kind === 'unclear' ? ending : [];
  });
  if (cut) reasons.push({ message: 'There are too many ways through the steps.', span: whole });
  return reasons.slice(0, 1).map(({ message, span }) =>
    newFinding('unread-step', span, `The graph that the steps build is not checked. ${message}`, {
      ops: [operator.name],
    }),
  );
}
