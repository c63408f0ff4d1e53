import type { Change } from '../engine/prose/aliasing.js';
import { type Finding, newFinding } from '../findings/finding.js';
import type { Prose } from '../read/bikeshed/prose/read-prose.js';

/**
 * In a specification, a change to a list shows through every variable that holds the list. The interpreter changes one
 * variable only, so its answers are wrong if a later step reads the list through another.
 */
export function sharedValue({ span, part, argument, seenAt }: Change, op: string, { quote }: Prose): Finding[] {
  if (argument !== undefined || !seenAt) return [];
  const what = part === 'item' || part === 'length' ? 'list' : 'descriptor';
  const message = `This step changes a ${what} in place, and so also changes ${quote(seenAt)}, which is read afterwards. Clone the ${what} first.`;
  const related = [{ span: seenAt, message: 'read here' }];
  return [newFinding('shared-value', span, message, { ops: [op], cause: String(span.start), related })];
}
