import type { Finding } from '../../findings/finding.js';
import { rewording } from '../../findings/fix.js';
import type { Prose } from '../../read/bikeshed/prose/read-prose.js';
import { findingAt } from './finding-at.js';

/** A step links an option under the operator's own dictionary. */
export function foreignOption({ facts }: Prose): Finding[] {
  return facts('foreignOption').map((fact) => {
    const { dictionary, name, exists, operator, algorithm } = fact;
    const own = operator.options?.dictionary;
    const advice = exists ? `Link {{${own}/${name}}}.` : `That has no member \`${name}\`.`;
    const message = `The step reads {{${dictionary}/${name}}}, but the WebIDL declares the options as ${own}. ${advice}`;
    return findingAt(fact, 'signature', message, {
      cause: `${algorithm.start} ${dictionary}/${name}`,
      fix: exists ? rewording(fact.span, `${dictionary}/${name}`, `${own}/${name}`) : undefined,
    });
  });
}
