import { groupBy, mostCommon } from '../../base/collections.js';
import type { SourceFile, Span } from '../../base/source.js';
import { type Details, type Finding, newFinding } from '../../findings/finding.js';
import { offered, rewording } from '../../findings/fix.js';
import type { RuleId } from '../../findings/registry.js';
import type { Declared } from '../../read/bikeshed/declared.js';
import type { Recorded } from '../../read/bikeshed/prose/facts.js';
import type { Prose } from '../../read/bikeshed/prose/read-prose.js';

/** A rule that inspects a document's steps without running them. */
export type ProseRule = (prose: Prose, declared: Declared) => Finding[];

/** Makes a rule that judges each fact of one kind that the reader recorded. */
export function forEachFact<Kind extends Recorded['kind']>(
  kind: Kind,
  judge: (fact: Recorded<Kind>, prose: Prose, declared: Declared) => Finding | Finding[],
): ProseRule {
  return (prose, declared) => prose.facts(kind).flatMap((fact) => judge(fact, prose, declared));
}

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

/** Makes a rule for steps that link a table other than their operator's, which either `exists` or does not. */
export function wrongTableLinks(rule: RuleId, { exists }: { readonly exists: boolean }): ProseRule {
  return (prose, { tables }) => {
    const byId = groupBy(tables, ({ table }) => table.id);
    return prose.facts('tableLink').flatMap((fact) => {
      const own = fact.operator.table?.id;
      // If the operator's table or its id is missing, or two tables have that id, the finding is at the table instead.
      if (!own || own === fact.id || byId.get(own)?.length !== 1 || byId.has(fact.id) !== exists) return [];
      const message = `The step links #${fact.id}, which is ${exists ? 'the table of another operator' : 'the id of no table'}. Link #${own}.`;
      const fix = offered(rewording(fact.span, `#${fact.id}`, `#${own}`), fact.id.toLowerCase() === own.toLowerCase());
      return findingAt(fact, rule, message, { cause: `${fact.algorithm.start} #${fact.id}`, ...fix });
    });
  };
}
