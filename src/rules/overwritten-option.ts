import type { Finding } from '../findings/finding.js';
import { decideBy, type Expression } from '../model/steps.js';
import type { Prose } from '../read/bikeshed/prose/read-prose.js';
import { findingAt } from './shared/prose.js';

/** A test's answer when the option is, or is not, given; undefined where that doesn't settle it. */
function answer(test: Expression, name: string, given: boolean): boolean | undefined {
  return decideBy(test, (part) =>
    part.kind === 'given' && part.operand.kind === 'option' && part.operand.name === name ? given : undefined,
  );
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
