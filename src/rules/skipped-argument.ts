import { fits } from '../model/types.js';
import { factRule } from './shared/prose.js';

/** Arguments are passed by position, so only the last can be omitted. Calls that skip one parameter share a finding. */
export const skippedArgument = factRule('skipped-argument', 'call', (call, report, { quote }) => {
  const { name, formals, paired = [] } = call;
  const index = formals.findIndex(({ optional }, at) => optional && !paired[at]);
  const skipped = formals[index];
  const next = paired.slice(index + 1).find((arg) => arg !== undefined);
  // If a type does not fit, the pairing of arguments with parameters is a guess, and `wrong-arguments` reports it.
  const fitting = formals.every(({ type }, at) => fits(paired[at]?.type ?? type, type));
  if (!skipped?.span || !next || !fitting) return;
  const message = `This call of “${name}” leaves out the optional |${skipped.name}|, so by position ${quote(next.span)} takes its place. Give it, or move it to the end of the algorithm's parameters.`;
  const related = [{ span: skipped.span, message: 'declared here' }];
  report(message, { related, cause: String(skipped.span.start) });
});
