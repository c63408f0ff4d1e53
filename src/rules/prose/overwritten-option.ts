import type { Finding } from '../../findings/finding.js';
import type { Expression } from '../../model/steps.js';
import type { Prose } from '../../read/bikeshed/prose/read-prose.js';
import { findingAt } from './finding-at.js';

/** A test's answer when the option is, or is not, given; undefined where that doesn't settle it. */
function answer(test: Expression, name: string, given: boolean): boolean | undefined {
  if (test.kind === 'given') return test.operand.kind === 'option' && test.operand.name === name ? given : undefined;
  if (test.kind === 'unary') {
    const inner = answer(test.operand, name, given);
    return inner === undefined ? undefined : !inner;
  }
  if (test.kind !== 'binary' || (test.operator !== 'and' && test.operator !== 'or')) return undefined;
  const decisive = test.operator === 'or';
  const sides = [answer(test.left, name, given), answer(test.right, name, given)];
  if (sides.includes(decisive)) return decisive;
  return sides.includes(undefined) ? undefined : !decisive;
}

/** Finds a default for a missing option that also replaces a value which the caller gave. */
export function overwrittenOption({ facts }: Prose): Finding[] {
  return facts('optionSet').flatMap((fact) => {
    const { name, guard } = fact;
    if (!guard || answer(guard, name, false) !== true || answer(guard, name, true) === false) return [];
    const message = `This step gives \`${name}\` its default, but it also runs for some calls that give \`${name}\`, whose value is then lost. Set the default only if the option does not exist.`;
    return [findingAt(fact, 'overwritten-option', message)];
  });
}
