import { decideBy, type Expression } from '../model/steps.js';
import { factRule } from './shared/prose.js';

/** Evaluates a test, knowing only whether the option is given. Returns undefined if that does not decide it. */
function answer(test: Expression, name: string, given: boolean): boolean | undefined {
  return decideBy(test, (part) =>
    part.kind === 'given' && part.operand.kind === 'option' && part.operand.name === name ? given : undefined,
  );
}

/** Reports a step that sets a missing option's default, but can also overwrite a value that the caller gave. */
export const overwrittenOption = factRule('overwritten-option', 'optionSet', ({ name, guard }, report) => {
  if (!guard || answer(guard, name, false) !== true || answer(guard, name, true) === false) return;
  const message = `This step gives \`${name}\` its default, but it also runs for some calls that give \`${name}\`, whose value is then lost. Set the default only if the option does not exist.`;
  report(message);
});
