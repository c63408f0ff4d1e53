import type { Finding } from '../../findings/finding.js';
import type { Prose } from '../../read/bikeshed/prose/read-prose.js';
import { findingAt } from './finding-at.js';

/** Failure is for algorithms to pass between themselves. A method throws. */
export function returnedFailure({ facts }: Prose): Finding[] {
  return facts('returnedFailure').map((fact) => {
    const message = fact.perhaps
      ? 'The method may return this failure to its caller, in place of an operand. Test for it, and throw a TypeError.'
      : 'The method returns failure, but its WebIDL says that it returns an operand. Throw a TypeError instead.';
    return findingAt(fact, 'step-fault', message);
  });
}
