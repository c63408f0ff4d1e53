import { type SourceFile, type Span, spanAt } from '../../../base/source.js';
import { type Finding, newFinding } from '../../../findings/finding.js';
import type { RuleId } from '../../../findings/registry.js';

/** Markup that could not be read. The operators that it affects are worked out later, once they have been read. */
export interface Fault {
  readonly finding: Finding;
  /** The text that the fault makes unreliable. If this is absent, the whole document is unreliable. */
  readonly affected?: Span;
}

export function markupFault(rule: RuleId, span: Span, message: string, affected?: Span): Fault {
  return { finding: newFinding(rule, span, message), affected };
}

export function neverClosed(opening: Span, what: string, closer: string): Fault {
  const message = `This ${what} is never closed, so it swallows what follows. Add its ${closer}.`;
  return markupFault('unclosed-markup', opening, message);
}

/** Matches a code span, an escape or a complete link, or else captures a `{{` or `[=` that is never closed. */
const LINK_OR_OPENING =
  /`[^`\r\n]+`|\\.|\{\{[^{}|]{0,500}(?:\|(?:(?!\{\{)[\s\S]){0,500}?)?\}\}|\[=(?:(?!\[=)[\s\S]){0,500}?=\]|(\{\{|\[=)[^\s<{]{0,60}/g;

/** Finds links that are never closed. In `text`, comments and code must be blanked. */
export function unclosedLinks(file: SourceFile, text: string): Fault[] {
  const faults: Fault[] = [];
  for (const { 0: written, 1: opening, index } of text.matchAll(LINK_OR_OPENING)) {
    if (!opening) continue;
    const span = spanAt(file, index, index + written.length);
    const message = `This link is never closed. Add its \`${opening === '{{' ? '}}' : '=]'}\`, or write \`\\${opening}\` if it is no link.`;
    faults.push(markupFault('unclosed-markup', span, message, span));
  }
  return faults;
}
