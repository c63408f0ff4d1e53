import { mostCommon } from '../../base/collections.js';
import type { SourceFile, Span } from '../../base/source.js';
import { offered, rewording } from '../../findings/fix.js';
import type { RuleId } from '../../findings/registry.js';
import type { Recorded } from '../../read/bikeshed/prose/facts.js';
import type { Prose } from '../../read/bikeshed/prose/read-prose.js';
import { type Check, defineRule, type ReportDetails } from './rule.js';

/** Makes a rule that inspects a document's steps without running them. */
export const proseRule = defineRule<Prose>;

/** A finding is at the fact's place, unless it has a `span`. Operators that reach one place share a merged finding. */
type ReportFact = (message: string, details?: ReportDetails & { readonly span?: Span }) => void;

/** Makes a rule that judges each fact of one kind that the reader recorded. */
export function factRule<Kind extends Recorded['kind']>(
  id: RuleId,
  kind: Kind,
  judge: (fact: Recorded<Kind>, report: ReportFact, prose: Prose) => void,
): Check<Prose> {
  return proseRule(id, (steps) => {
    for (const fact of steps.facts(kind)) {
      const ops = fact.reached ? [fact.operator.name] : [];
      const report: ReportFact = (message, { span = fact.span, ...details } = {}) =>
        steps.report(span, message, { ops, cause: `${span.start} ${span.end}`, ...details });
      judge(fact, report, steps);
    }
  });
}

/** Returns the document's most common match of `pattern`, so that a fix can reuse the document's own wording. */
export function usualWording({ text }: SourceFile, pattern: RegExp): string | undefined {
  return mostCommon(text.match(pattern) ?? []);
}

/** Makes a rule for steps that link a table other than its operator's, which either `exists` or does not. */
export function wrongTableLinks(rule: RuleId, { exists }: { readonly exists: boolean }): Check<Prose> {
  return factRule(rule, 'tableLink', ({ id, operator, span, algorithm }, report, { declared }) => {
    const own = operator.table?.id;
    if (!own || own === id) return;
    const ids = declared.tables.map(({ table }) => table.id);
    // If two tables have the operator's id, the finding is at the table instead.
    if (ids.filter((each) => each === own).length !== 1 || ids.includes(id) !== exists) return;
    const message = `The step links #${id}, which is ${exists ? 'the table of another operator' : 'the id of no table'}. Link #${own}.`;
    const fix = offered(rewording(span, `#${id}`, `#${own}`), id.toLowerCase() === own.toLowerCase());
    report(message, { cause: `${algorithm.start} #${id}`, ...fix });
  });
}
