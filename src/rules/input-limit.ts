import { type Finding, newFinding } from '../findings/finding.js';
import { MAX_DESCRIPTION_LENGTH, MAX_DESCRIPTION_NESTING } from '../read/markdown/description.js';
import type { Passage } from './shared/passages.js';

/** Reports a description that is too large to parse. The readers report the other limits on size. */
export function inputLimit({ markdown, source, ops }: Passage): Finding[] {
  if (!markdown.tooLarge) return [];
  const message =
    `This text is past the limit of ${MAX_DESCRIPTION_LENGTH} characters or ${MAX_DESCRIPTION_NESTING} levels of nesting. ` +
    'Shorten it, or link to a page that holds the rest.';
  return [newFinding('input-limit', source.spanOf(0, 1), message, { ops, inText: true })];
}
