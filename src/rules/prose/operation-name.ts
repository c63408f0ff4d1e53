import type { Finding } from '../../findings/finding.js';
import { rewording } from '../../findings/fix.js';
import type { Declared } from '../../read/bikeshed/declared.js';
import type { Prose } from '../../read/bikeshed/prose/read-prose.js';
import { findingAt } from './finding-at.js';

/** Steps that were pasted from another operator often still make that one. */
export function operationName({ facts }: Prose, { operators }: Declared): Finding[] {
  return facts('nodeNames').flatMap((fact) => {
    const [only, ...more] = fact.names.filter((node) => node.kind === 'literal');
    if (!only || more.length > 0) return [];
    const [made, own] = [String(only.value), fact.operator.name];
    // A header that names the same method has been reported.
    if (made === own || made === fact.method || !operators.has(made)) return [];
    const message = `The steps of ${own}() make a "${made}" operation, which is another method's. Write "${own}".`;
    return [findingAt(fact, 'signature', message, { span: only.span, suggestion: rewording(only.span, made, own) })];
  });
}
