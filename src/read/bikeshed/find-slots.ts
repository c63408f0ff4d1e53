import type { Finding } from '../../model/finding.js';
import type { SourceFile, Span } from '../../model/source.js';
import { doubledId, UNCLOSED } from './checks/table-markup.js';
import { error } from './findings.js';
import { type Block, outlineOf, startTagOf } from './outline.js';
import { tableBlocks } from './tables/read-table.js';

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
    if (!block.closed) found.faults.push(error('table-structure', startTagOf(block), [], UNCLOSED));
    if (first && (isSlot || ofOperators.has(first))) found.faults.push(doubledId(id, block, first, []));
    if (id && !first) firsts.set(id, block);
    const { start, end } = block;
    if (isSlot && start >= (found.slots.at(-1)?.span.end ?? 0)) found.slots.push({ id, span: { file, start, end } });
  }
  return found;
}
