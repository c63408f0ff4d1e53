import type { Finding } from '../findings/finding.js';
import type { Recorded } from '../read/bikeshed/prose/facts.js';
import type { Prose } from '../read/bikeshed/prose/read-prose.js';
import { findingAt } from './shared/prose.js';

/** "If |x| is not given, then let |x| be …" gives a parameter its first value. */
function isDefault({ isParameter, name, guard }: Recorded<'redeclared'>): boolean {
  const tested = guard?.kind === 'unary' && guard.operand.kind === 'given' ? guard.operand.operand : undefined;
  return isParameter && tested?.kind === 'name' && tested.name === name;
}

/** In Infra, a variable is declared once. */
export function redeclaredVariable({ facts }: Prose): Finding[] {
  return facts('redeclared')
    .filter((fact) => !isDefault(fact))
    .map((fact) => {
      const { name, first, isParameter } = fact;
      const found = isParameter
        ? `|${name}| is a parameter, and this step declares it again`
        : `|${name}| is declared a second time`;
      const message = `${found}. Write “Set |${name}| to” to change it, or give the new variable another name.`;
      return findingAt(fact, 'redeclared-variable', message, {
        related: [{ span: first, message: 'first declared here' }],
      });
    });
}
