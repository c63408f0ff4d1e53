import { didYouMean } from '../../base/wording.js';
import type { Finding } from '../../findings/finding.js';
import { respelling } from '../../findings/fix.js';
import type { Prose } from '../../read/bikeshed/prose/read-prose.js';
import { findingAt } from './finding-at.js';

/** A value of an enum can never equal a string that the enum lacks. */
export function impossibleText({ facts, quote }: Prose): Finding[] {
  return facts('impossibleText').map((fact) => {
    const { text, subject, values } = fact;
    const hint = didYouMean(text, values) || ` Its values are ${values.join(', ')}.`;
    return findingAt(
      fact,
      'unknown-name',
      `${quote(subject)} is never "${text}".${hint}`,
      respelling(fact.span, text, values),
    );
  });
}
