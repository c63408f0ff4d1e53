import type { Exploration } from '../engine/prose/graph/explore.js';
import { runGuard } from '../engine/prose/graph/guards.js';
import { type Finding, newFinding } from '../findings/finding.js';
import { unreadDefinitionMessage } from '../read/bikeshed/prose/reading-log.js';
import { factRule } from './shared/prose.js';

/**
 * Reports graph steps that could not be run to their end. `explained` has the operators that another finding keeps
 * from passing, which accounts for a run that stopped at an unknown value.
 */
export function unreadStep({ operator, ordinary }: Exploration, explained: ReadonlySet<string>): Finding[] {
  const [reason] = ordinary.flat().flatMap(({ ending }) => {
    if (ending.kind === 'stopped' && !explained.has(operator.name))
      return { message: 'It is not clear what this is. Name it with “Let”.', span: ending.span };
    return ending.kind === 'unclear' ? ending : [];
  });
  if (!reason) return [];
  const message = `The graph that the steps build is not checked. ${reason.message}`;
  return [newFinding('unread-step', reason.span, message, { ops: [operator.name] })];
}

/** Reports a definition of "can build" or of validating an operand that could not be run. */
export const unreadGuard = factRule('unread-step', 'guard', ({ name, steps }, report) => {
  if (!runGuard(steps)) report(unreadDefinitionMessage({ names: [name], form: 'state' }));
});
