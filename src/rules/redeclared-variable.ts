import type { Recorded } from '../read/bikeshed/prose/facts.js';
import { factRule } from './shared/prose.js';

/** A step such as "If |x| is not given, then let |x| be …" sets a parameter's default, and is allowed. */
function isDefault({ isParameter, name, guard }: Recorded<'redeclared'>): boolean {
  const tested = guard?.kind === 'unary' && guard.operand.kind === 'given' ? guard.operand.operand : undefined;
  return isParameter && tested?.kind === 'name' && tested.name === name;
}

/** The Infra Standard, which web specifications follow, lets a variable be declared only once in a scope. */
export const redeclaredVariable = factRule('redeclared-variable', 'redeclared', (fact, report) => {
  if (isDefault(fact)) return;
  const { name, first, isParameter } = fact;
  const found = isParameter ? 'is a parameter, and this step declares it again' : 'is declared a second time';
  const message = `|${name}| ${found}. Write “Set |${name}| to” to change it, or give the new variable another name.`;
  report(message, { related: [{ span: first, message: 'first declared here' }] });
});
