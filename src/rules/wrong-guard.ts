import { type GuardBehaviour, runGuard } from '../engine/prose/graph/guards.js';
import type { Finding } from '../findings/finding.js';
import type { Prose } from '../read/bikeshed/prose/read-prose.js';
import { findingAt } from './shared/prose.js';

function faultOf(name: string, { holdsOrdinarily, tests }: GuardBehaviour, quote: Prose['quote']): string | undefined {
  if (!holdsOrdinarily) {
    return `By this definition, “${name}” is false for a new builder and its own operands, so the steps that test it reject every ordinary call. Correct its condition.`;
  }
  if (tests.length === 0)
    return `By this definition, “${name}” is always true, so the steps that test it reject nothing. Correct its condition.`;
  const idle = tests.find(({ isIdle }) => isIdle);
  return (
    idle &&
    `By this definition, “${name}” is true whatever its test of ${quote(idle.span)} gives. Make each of its tests necessary.`
  );
}

/** The definitions of "can build" and "validate operand" must accept a valid call, and need each of their tests. */
export function wrongGuard({ facts, quote }: Prose): Finding[] {
  return facts('guard').flatMap((fact) => {
    const behaviour = runGuard(fact.steps);
    const message = behaviour && faultOf(fact.name, behaviour, quote);
    return message ? [findingAt(fact, 'wrong-guard', message)] : [];
  });
}
