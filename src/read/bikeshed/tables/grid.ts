import { type DefaultTreeAdapterTypes as Html, parseFragment } from 'parse5';
import type { Span } from '../../../base/source.js';
import { type Block, type Outline, startTagOf } from '../outline.js';

/** What stands between an element's tags, trimmed, and with comments blanked. */
export interface Content {
  readonly markup: string;
  readonly span: Span;
}

export interface GridRow {
  /** From its start tag to its last cell. */
  readonly span: Span;
  readonly cells: readonly Content[];
}

/** A table's rows and cells, before they mean anything. */
export interface Grid {
  readonly block: Block;
  readonly caption?: Content;
  readonly header?: GridRow;
  readonly rows: readonly GridRow[];
  /** Faults of markup that an HTML parser passes over in silence. */
  readonly faults: readonly { readonly span: Span; readonly message: string }[];
}

/** Some 300 rows. The parser's time grows with the square of the nesting. */
const MAX_TABLE_LENGTH = 200_000;
const MAX_TAGS = 4000;

function childrenOf(parent: Html.ParentNode | undefined, ...tags: string[]): Html.Element[] {
  return (parent?.childNodes ?? []).filter((node): node is Html.Element => tags.includes(node.nodeName));
}

export function readGrid({ file, text }: Outline, block: Block): Grid {
  // The start tag has been read. A quote that it lacks must not swallow the rows.
  const source = '<table>'.padEnd(block.innerStart - block.start) + text.slice(block.innerStart, block.end);
  const spanOf = (start: number, end: number): Span => ({ file, start: block.start + start, end: block.start + end });
  if (source.length > MAX_TABLE_LENGTH || source.split('<').length > MAX_TAGS) {
    const message = `The table is past the limit of ${MAX_TABLE_LENGTH} characters or ${MAX_TAGS} tags. Check that it ends where it should.`;
    return { block, rows: [], faults: [{ span: startTagOf(block), message }] };
  }

  const fragment = parseFragment(source, { sourceCodeLocationInfo: true });
  const [table] = childrenOf(fragment, 'table');
  const groups = childrenOf(table, 'thead', 'tbody', 'tfoot');
  const rows = groups.flatMap((group) => childrenOf(group, 'tr'));
  const cellsOf = (row: Html.Element): Html.Element[] => childrenOf(row, 'td', 'th');
  const contentOf = ({ sourceCodeLocation: at }: Html.Element): Content => {
    const from = at?.startTag?.endOffset ?? 0;
    const inner = source.slice(from, at?.endTag?.startOffset ?? at?.endOffset);
    const markup = inner.trim();
    const start = markup ? from + inner.indexOf(markup) : (at?.startOffset ?? 0);
    return { markup, span: spanOf(start, markup ? start + markup.length : from) };
  };
  const rowOf = (row: Html.Element): GridRow => {
    const places = cellsOf(row).map((cell) => cell.sourceCodeLocation);
    const first = row.sourceCodeLocation?.startTag ?? places[0];
    const span = spanOf(first?.startOffset ?? 0, (places.at(-1) ?? first)?.endOffset ?? 0);
    return { span, cells: cellsOf(row).map(contentOf) };
  };

  const [caption, second] = childrenOf(table, 'caption');
  const parts = [...childrenOf(table, 'caption'), ...groups, ...rows, ...rows.flatMap(cellsOf)];
  const matched = new Set(parts.map((part) => part.sourceCodeLocation?.endTag?.startOffset));
  const faults = [...source.matchAll(/<\/(?:td|th|tr|thead|caption)\s*>/gi)]
    .filter(({ index }) => !matched.has(index))
    .map(({ 0: tag, index }) => ({
      span: spanOf(index, index + tag.length),
      message: `This \`${tag}\` closes nothing. Remove it, or add its start tag.`,
    }));
  if (second) faults.push({ span: contentOf(second).span, message: 'The table has a second caption. Remove one.' });
  // The parser moves what is in no cell to the front of the table.
  const stray = fragment.childNodes[0] === table ? undefined : fragment.childNodes[0]?.sourceCodeLocation;
  if (stray && block.closed) {
    const start = stray.startOffset + Math.max(0, source.slice(stray.startOffset).search(/\S/));
    faults.push({
      span: spanOf(start, start + 1),
      message: 'This stands in the table, but in no cell. Add its `<td>`.',
    });
  }

  const first = rows.find((row) => cellsOf(row).length > 0);
  const hasHeader = first && (first.parentNode?.nodeName === 'thead' || childrenOf(first, 'td').length === 0);
  return {
    block,
    caption: caption && contentOf(caption),
    header: hasHeader ? rowOf(first) : undefined,
    rows: rows.filter((row) => !hasHeader || row !== first).map(rowOf),
    faults,
  };
}
