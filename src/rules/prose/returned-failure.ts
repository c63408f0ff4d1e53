import { spanAt } from '../../base/source.js';
import type { Finding } from '../../findings/finding.js';
import { rewording } from '../../findings/fix.js';
import type { Prose } from '../../read/bikeshed/prose/read-prose.js';
import { findingAt } from './finding-at.js';
import { usualWording } from './usual-wording.js';

/** Failure is for algorithms to pass between themselves. A method throws. */
export function returnedFailure({ facts }: Prose): Finding[] {
  return facts('returnedFailure').map((fact) => {
    const message = fact.perhaps
      ? 'The method may return this failure to its caller, in place of an operand. Test for it, and throw a TypeError.'
      : 'The method returns failure, but its WebIDL says that it returns an operand. Throw a TypeError instead.';
    const { file, start, end } = fact.span;
    const verb = /[Rr]eturn\s+$/.exec(file.text.slice(Math.max(0, start - 40), start))?.[0] ?? '';
    const thrown = usualWording(file, /\[=[\w/]*throw=\] an? \{\{\w+\}\}/g) ?? '[=exception/throw=] a {{TypeError}}';
    const text = verb.startsWith('R') ? thrown.replace('throw', 'Throw') : thrown;
    const fix = fact.perhaps ? undefined : rewording(spanAt(file, start - verb.length, end), /return\s+failure/i, text);
    return findingAt(fact, 'step-fault', message, { fix });
  });
}
