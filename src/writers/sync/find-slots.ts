import { asSaved, covers, type Span, textOf } from '../../base/source.js';
import type { Finding } from '../../findings/finding.js';
import { type Block, type Outline, spanOfBlock } from '../../read/bikeshed/outline.js';
import { tableBlocks } from '../../read/bikeshed/tables/read-table.js';
import { doubledId, unclosedTable } from '../../rules/table-structure/index.js';

/** A table element that a definition may replace. */
export interface Slot {
  readonly id: string;
  /** The table's span in the expanded document, with includes and macros in place. */
  readonly span: Span;
  /** Returns the reason why `sync` can't rewrite this table in its saved file, or undefined if it can. */
  whyFixed(): string | undefined;
}

function whyFixed(table: Block, tables: readonly Block[]): string | undefined {
  const saved = asSaved(spanOfBlock(table));
  const text = textOf(saved);
  const isInclude = /<(?:pre|xmp)\b[^<>]*\binclude|^\s*(?:```|~~~)/im.test(text);
  if (isInclude || !/^<table\b[\s\S]*<\/table\s*>$/i.test(text)) return 'a macro or an include makes a part of it';
  if (/\b(?:in|ex)clude-if\b/i.test(text)) return 'a part of it is conditional';
  const isRepeat = (other: Span): boolean => covers(saved, asSaved(other)) && !covers(spanOfBlock(table), other);
  return tables.map(spanOfBlock).some(isRepeat) ? 'its file is included more than once' : undefined;
}

/**
 * Finds the operators' tables, and any other table whose id is in `ids`, such as an empty placeholder. If `faults` is
 * not empty, no table is safe to replace.
 */
export function findSlots(outline: Outline, ids: ReadonlySet<string>): { slots: Slot[]; faults: Finding[] } {
  const tables = outline.blocks.filter(({ tag }) => tag === 'table');
  const ofOperators = new Set(tableBlocks(outline));
  const firsts = new Map<string, Block>();
  const slots: Slot[] = [];
  const faults = outline.faults.flatMap(({ finding, affected }) => (affected ? [] : finding));
  for (const block of tables) {
    const id = block.attributes.get('id') ?? '';
    const isSlot = ofOperators.has(block) || ids.has(id);
    const first = firsts.get(id);
    if (!block.closed) faults.push(unclosedTable(block, []));
    if (first && (isSlot || ofOperators.has(first))) faults.push(doubledId(id, block, first, []));
    if (id && !first) firsts.set(id, block);
    const slot = { id, span: spanOfBlock(block), whyFixed: () => whyFixed(block, tables) };
    if (isSlot && block.start >= (slots.at(-1)?.span.end ?? 0)) slots.push(slot);
  }
  return { slots, faults };
}
