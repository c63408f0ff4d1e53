import type { SourceFile, Span } from '../base/source.js';
import type { Finding } from '../findings/finding.js';
import { newFinding } from '../findings/finding.js';
import { type Block, outlineOf, startTagOf } from '../read/bikeshed/outline.js';
import { tableBlocks } from '../read/bikeshed/tables/read-table.js';
import { doubledId, UNCLOSED } from '../rules/document/table-markup.js';

/** A table element that a definition may replace. */
export interface Slot {
  readonly id: string;
  readonly span: Span;
}

/** The operators' tables, and any other with one of `ids`, such as an empty one. With `faults`, none is safe to replace. */
export function findSlots(file: SourceFile, ids: ReadonlySet<string>): { slots: Slot[]; faults: Finding[] } {
  const outline = outlineOf(file);
  const ofOperators = new Set(tableBlocks(outline));
  const firsts = new Map<string, Block>();
  const found = { slots: [] as Slot[], faults: [] as Finding[] };
  for (const block of outline.blocks.filter(({ tag }) => tag === 'table')) {
    const id = block.attributes.get('id') ?? '';
    const isSlot = ofOperators.has(block) || ids.has(id);
    const first = firsts.get(id);
    if (!block.closed) found.faults.push(newFinding('table-structure', startTagOf(block), UNCLOSED));
    if (first && (isSlot || ofOperators.has(first))) found.faults.push(doubledId(id, block, first, []));
    if (id && !first) firsts.set(id, block);
    const { start, end } = block;
    if (isSlot && start >= (found.slots.at(-1)?.span.end ?? 0)) found.slots.push({ id, span: { file, start, end } });
  }
  return found;
}
