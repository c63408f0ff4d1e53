import { runGuard } from '../engine/prose/graph/guards.js';
import type { Finding } from '../findings/finding.js';
import { findingAt, forEachFact } from './shared/prose.js';

/** The definitions of "can build" and "validate operand" must accept a valid call, and need each of their tests. */
export const wrongGuard = forEachFact('guard', (fact, { quote }) => {
  const behaviour = runGuard(fact.steps);
  if (!behaviour) return [];
  const report = (fault: string, advice = 'Correct its condition.'): Finding =>
    findingAt(fact, 'wrong-guard', `By this definition, “${fact.name}” is ${fault}. ${advice}`);
  if (!behaviour.holdsOrdinarily) {
    return report('false for a new builder and its own operands, so the steps that test it reject every ordinary call');
  }
  if (behaviour.tests.length === 0) return report('always true, so the steps that test it reject nothing');
  const idle = behaviour.tests.find(({ isIdle }) => isIdle);
  return idle ? report(`true whatever its test of ${quote(idle.span)} gives`, 'Make each of its tests necessary.') : [];
});
