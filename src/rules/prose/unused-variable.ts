import type { Finding } from '../../findings/finding.js';
import type { Prose } from '../../read/bikeshed/prose/read-prose.js';
import { findingAt } from './finding-at.js';

/** Every variable and parameter is read. The options need not be, as a method may have none of its own. */
export function unusedVariable({ facts }: Prose): Finding[] {
  return facts('variables').flatMap((fact) =>
    fact.variables
      .filter(({ read, type }) => !read && type.kind !== 'options')
      .map(({ name, span, isParameter }) => {
        const what = isParameter ? `The parameter |${name}| is never read` : `|${name}| is set, but never read`;
        const message = `${what}. Use it where it was meant to be used, or remove it.`;
        return findingAt(fact, 'unused-variable', message, { span });
      }),
  );
}
