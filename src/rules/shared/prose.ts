import { groupBy, mostCommon } from '../../base/collections.js';
import type { SourceFile, Span } from '../../base/source.js';
import { type Details, type Finding, newFinding } from '../../findings/finding.js';
import { offered, rewording } from '../../findings/fix.js';
import type { RuleId } from '../../findings/registry.js';
import type { Declared } from '../../read/bikeshed/declared.js';
import type { Recorded } from '../../read/bikeshed/prose/facts.js';
import type { Prose } from '../../read/bikeshed/prose/read-prose.js';

/** Makes a finding at the fact's place. Operators that reach the same place share one merged finding. */
export function findingAt(
  fact: Recorded,
  rule: RuleId,
  message: string,
  { span = fact.span, ...details }: Details & { readonly span?: Span } = {},
): Finding {
  const ops = fact.reached ? [fact.operator.name] : [];
  return newFinding(rule, span, message, { ops, cause: `${span.start} ${span.end}`, ...details });
}

/** Returns the document's most common match of `pattern`, so that a fix can reuse the document's own wording. */
export function usualWording({ text }: SourceFile, pattern: RegExp): string | undefined {
  return mostCommon(text.match(pattern) ?? []);
}

interface WrongTableLink {
  readonly fact: Recorded;
  /** Whether any table has the id that the step links. */
  readonly exists: boolean;
  readonly message: string;
  readonly details: Details;
}

/** Returns the links by which steps name a table that is not their operator's. */
export function wrongTableLinks({ facts }: Prose, { tables }: Declared): WrongTableLink[] {
  const byId = groupBy(tables, ({ table }) => table.id);
  return facts('tableLink').flatMap((fact) => {
    const own = fact.operator.table?.id;
    // If the operator's table or its id is missing, or two tables have that id, the finding is at the table instead.
    if (!own || own === fact.id || byId.get(own)?.length !== 1) return [];
    const exists = byId.has(fact.id);
    const message = `The step links #${fact.id}, which is ${exists ? 'the table of another operator' : 'the id of no table'}. Link #${own}.`;
    const fix = offered(rewording(fact.span, `#${fact.id}`, `#${own}`), fact.id.toLowerCase() === own.toLowerCase());
    return { fact, exists, message, details: { cause: `${fact.algorithm.start} #${fact.id}`, ...fix } };
  });
}
