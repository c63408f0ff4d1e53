import { runGuard } from '../engine/prose/graph/guards.js';
import { factRule } from './shared/prose.js';

/** The definitions of "can build" and "validate operand" must accept a valid call, and need each of their tests. */
export const wrongGuard = factRule('wrong-guard', 'guard', (fact, report, { quote }) => {
  const behaviour = runGuard(fact.steps);
  if (!behaviour) return;
  const reportAs = (fault: string, advice = 'Correct its condition.'): void =>
    report(`By this definition, “${fact.name}” is ${fault}. ${advice}`);
  const idle = behaviour.tests.find(({ isIdle }) => isIdle);
  if (!behaviour.holdsOrdinarily)
    reportAs('false for a new builder and its own operands, so the steps that test it reject every ordinary call');
  else if (behaviour.tests.length === 0) reportAs('always true, so the steps that test it reject nothing');
  else if (idle) reportAs(`true whatever its test of ${quote(idle.span)} gives`, 'Make each of its tests necessary.');
});
