import { listed } from '../../base/wording.js';
import { idlLinks, methodReferences } from '../../read/bikeshed/links.js';
import { startTagOf } from '../../read/bikeshed/outline.js';
import { documentRule } from '../shared/document.js';

/** A table that links fewer operators than this is not taken for an index of operators. */
const MIN_LISTED = 8;

const INDEX_CAPTION =
  /<caption\b[^<>]*>\s*(?:(?:(?:an? )?(?:index|list|overview) of )?(?:all )?(?:the )?operat(?:or|ion)s?)(?: index| by \w+)?\s*<\//i;

/** Reports operators that an index omits. A table is an index if its caption says so, or it links 75% of them. */
export const operatorIndex = documentRule('doc-missing', ({ outline, operators, tables, report }) => {
  const own = new Set(tables.map(({ grid }) => grid.block));
  for (const block of outline.blocks) {
    if (block.tag !== 'table' || own.has(block) || !block.closed) continue;
    const links = idlLinks(outline.text, block.start, block.end);
    const linked = new Set(links.flatMap(({ name }) => methodReferences(name)[0]?.name ?? []));
    const share = INDEX_CAPTION.test(outline.text.slice(block.start, block.end)) ? 0 : 0.75;
    const ownLinked = [...linked].filter((name) => operators.has(name));
    if (ownLinked.length < Math.max(MIN_LISTED, share * operators.size)) continue;
    const missing = [...operators.keys()].filter((op) => !linked.has(op));
    const message = `The table lists every operator but ${listed(missing, 'and')}. Add what is missing.`;
    if (missing.length > 0) report(startTagOf(block), message, { ops: missing });
  }
});
