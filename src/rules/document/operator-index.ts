import { listed } from '../../base/wording.js';
import type { Finding } from '../../findings/finding.js';
import { newFinding } from '../../findings/finding.js';
import type { Declared } from '../../read/bikeshed/declared.js';
import { idlLinks, methodReferences } from '../../read/bikeshed/links.js';
import { startTagOf } from '../../read/bikeshed/outline.js';

/** Fewer operators than this may stand in a table for any reason. */
const MIN_LISTED = 8;

/** A table that lists nine in ten operators is meant to list them all. */
export function operatorIndex({ outline, operators, tables }: Declared): Finding[] {
  const own = new Set(tables.map(({ grid }) => grid.block));
  return outline.blocks.flatMap((block): Finding[] => {
    if (block.tag !== 'table' || own.has(block) || !block.closed) return [];
    const links = idlLinks(outline.text, block.start, block.end);
    const linked = new Set(links.flatMap(({ name }) => methodReferences(name)[0]?.name ?? []));
    if (linked.size < Math.max(MIN_LISTED, 0.9 * operators.size)) return [];
    const missing = [...operators.keys()].filter((op) => !linked.has(op));
    if (missing.length === 0 || missing.length > 0.1 * operators.size) return [];
    const message = `The table lists every operator but ${listed(missing, 'and')}. Add what is missing.`;
    return [newFinding('doc-missing', startTagOf(block), message, { ops: missing })];
  });
}
