import { groupBy } from '../../base/collections.js';
import type { Finding } from '../../findings/finding.js';
import { offered, rewording } from '../../findings/fix.js';
import type { Declared } from '../../read/bikeshed/declared.js';
import type { Prose } from '../../read/bikeshed/prose/read-prose.js';
import { findingAt } from './finding-at.js';

/** A step that links a table links the operator's own. */
export function tableLink({ facts }: Prose, { tables }: Declared): Finding[] {
  const byId = groupBy(tables, ({ table }) => table.id);
  return facts('tableLink').flatMap((fact) => {
    const own = fact.operator.table?.id;
    // A table that is missing, or whose id is missing or doubled, is the cause, and is reported where it stands.
    if (!own || own === fact.id || byId.get(own)?.length !== 1) return [];
    const exists = byId.has(fact.id);
    const message = `The step links #${fact.id}, which is ${exists ? 'the table of another operator' : 'the id of no table'}. Link #${own}.`;
    const cause = `${fact.algorithm.start} #${fact.id}`;
    return [
      findingAt(fact, exists ? 'signature' : 'table-structure', message, {
        cause,
        ...offered(rewording(fact.span, `#${fact.id}`, `#${own}`), fact.id.toLowerCase() === own.toLowerCase()),
      }),
    ];
  });
}
