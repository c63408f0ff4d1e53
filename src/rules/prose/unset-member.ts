import type { Finding } from '../../findings/finding.js';
import type { Prose } from '../../read/bikeshed/prose/read-prose.js';
import { findingAt } from './finding-at.js';

/** A new descriptor gets its data type and shape before it is used. */
export function unsetMember({ facts }: Prose): Finding[] {
  return facts('unsetRead').map((fact) => {
    const members = fact.members.map((member) => (member === 'type' ? 'data type' : member)).join(' or ');
    return findingAt(fact, 'step-fault', `|${fact.name}| is used here, but no step has set its ${members}.`, {
      cause: `${fact.made.start}`,
      related: [{ span: fact.made, message: 'made here' }],
    });
  });
}
