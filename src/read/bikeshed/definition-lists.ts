import { countUpTo } from '../../base/collections.js';
import { type Span, spanAt } from '../../base/source.js';
import { type Block, blankRanges, type Outline } from './outline.js';

/** An argument or a dictionary member that a `<dfn>` defines. Its description runs up to the next `<dfn>`. */
export interface Entry {
  readonly name: string;
  readonly span: Span;
  readonly description: string;
}

export interface DefinitionList {
  readonly block: Block;
  /** The list's `dfn-for` attribute, which names the method or dictionary that it describes. */
  readonly owner: string;
  readonly entries: readonly Entry[];
  /** The paragraph that starts with "Returns". */
  readonly returns?: Entry;
}

function readList({ file, text }: Outline, block: Block, nested: readonly Block[]): DefinitionList {
  const inside = nested.map(({ start, end }) => ({ start: start - block.innerStart, end: end - block.innerStart }));
  const inner = blankRanges(text.slice(block.innerStart, block.innerEnd), inside);
  const heads = [...inner.matchAll(/<dfn(\s[^<>]*)?>\s*(\w+)\s*<\/dfn>|^[ \t]*\*\*(Returns):?\*\*:?/gm)]
    // A `<dfn>` with a type or owner of its own defines a term inside a description, and starts no entry.
    .filter(([, attributes = '']) => !/\b(dfn|for|dfn-for|dfn-type|lt)\b/.test(attributes));
  const entries = heads.map(({ 0: head, 2: name = '', index }, position): Entry => {
    const start = block.innerStart + index;
    const description = inner.slice(index + head.length, heads[position + 1]?.index);
    return { name, span: spanAt(file, start + head.search(/\S/), start + head.length), description };
  });
  const owner = block.attributes.get('dfn-for') ?? '';
  return { block, owner, entries: entries.filter(({ name }) => name), returns: entries.find(({ name }) => !name) };
}

export function definitionLists(outline: Outline, type: 'argument' | 'dict-member'): DefinitionList[] {
  let end = 0;
  const lists = outline.blocks.filter(({ attributes }) => attributes.has('dfn-type'));
  const starts = lists.map(({ start }) => start);
  return lists.flatMap((block, index) => {
    if (block.attributes.get('dfn-type') !== type || block.start < end) return [];
    end = block.end;
    return [readList(outline, block, lists.slice(index + 1, countUpTo(starts, block.innerEnd - 1)))];
  });
}
