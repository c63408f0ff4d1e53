import { MAX_DESCRIPTION_LENGTH, MAX_DESCRIPTION_NESTING } from '../markdown/description.js';
import type { Finding } from '../model/finding.js';
import type { Passage } from './docs/passages.js';

export function docTooLarge({ tooLarge, source, ops }: Passage): Finding[] {
  if (!tooLarge) return [];
  const message =
    `This text is past the limit of ${MAX_DESCRIPTION_LENGTH} characters or ${MAX_DESCRIPTION_NESTING} levels of nesting. ` +
    'Shorten it, or link to a page that holds the rest.';
  return [{ rule: 'input-limit', severity: 'error', message, span: source.spanOf(0, 1), ops }];
}
