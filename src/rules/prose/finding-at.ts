import type { Span } from '../../base/source.js';
import { type Details, type Finding, newFinding } from '../../findings/finding.js';
import type { RuleId } from '../../findings/registry/index.js';
import type { Recorded } from '../../read/bikeshed/prose/facts.js';

/** By default it stands at the fact's place, and that place is its cause, for whichever operators reach it. */
export function findingAt(
  fact: Recorded,
  rule: RuleId,
  message: string,
  { span = fact.span, ...details }: Details & { readonly span?: Span } = {},
): Finding {
  const ops = fact.reached ? [fact.operator.name] : [];
  return newFinding(rule, span, message, { ops, cause: `${span.start} ${span.end}`, ...details });
}
