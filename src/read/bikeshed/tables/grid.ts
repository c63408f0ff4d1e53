import { type DefaultTreeAdapterTypes as Html, parseFragment } from 'parse5';
import { type Span, spanAt } from '../../../base/source.js';
import { type Block, startTagOf } from '../outline.js';

/** The content of a cell or a caption, trimmed and with comments blanked. */
export interface Content {
  readonly markup: string;
  readonly span: Span;
}

export interface GridRow {
  /** The span runs from the row's start tag to the end of its last cell. */
  readonly span: Span;
  /** One cell for each column. A cell with `colspan` or `rowspan` is repeated in each position that it covers. */
  readonly cells: readonly Content[];
  /** Whether `cells` holds such a repeated cell. */
  readonly spanned: boolean;
}

/** A table's rows and cells as HTML lays them out, before their contents are interpreted. */
export interface Grid {
  readonly caption?: Content;
  readonly header?: GridRow;
  readonly rows: readonly GridRow[];
  /** Mistakes in the markup that an HTML parser would silently repair, such as a stray `</td>`. */
  readonly faults: readonly { readonly span: Span; readonly message: string }[];
}

export type TableGrid = Grid & { readonly block: Block };

/** These limits allow about 300 rows. They are needed because parse5's time is quadratic in the depth of nesting. */
const MAX_TABLE_LENGTH = 200_000;
const MAX_TAGS = 4000;

function childrenOf(parent: Html.ParentNode | undefined, ...tags: string[]): Html.Element[] {
  return (parent?.childNodes ?? []).filter((node): node is Html.Element => tags.includes(node.nodeName));
}

/** A `colspan` or `rowspan` is not expanded past this column, so that a huge value cannot exhaust memory. */
const MAX_COLUMNS = 50;

function spanning({ attrs }: Html.Element, attribute: 'colspan' | 'rowspan'): number {
  const count = Number(/^\s*\+?(\d+)/.exec(attrs.find(({ name }) => name === attribute)?.value ?? '')?.[1] ?? 1);
  // In HTML, a `rowspan` of 0 reaches to the end of the group.
  return count || (attribute === 'rowspan' ? Infinity : 1);
}

/** Gives each row of a `<thead>`, `<tbody>` or `<tfoot>`, with its cells in the columns where a browser shows them. */
function layOut(group: Html.Element): [Html.Element, Html.Element[]][] {
  let above: ({ cell: Html.Element; rows: number } | undefined)[] = [];
  return childrenOf(group, 'tr').map((row) => {
    const slots = above.map((slot) => (slot && slot.rows > 1 ? { ...slot, rows: slot.rows - 1 } : undefined));
    let column = 0;
    for (const cell of childrenOf(row, 'td', 'th')) {
      while (slots[column]) column++;
      const end = Math.max(column + 1, Math.min(column + spanning(cell, 'colspan'), MAX_COLUMNS));
      while (column < end) slots[column++] = { cell, rows: spanning(cell, 'rowspan') };
    }
    above = slots.slice(0, MAX_COLUMNS);
    return [row, slots.flatMap((slot) => slot?.cell ?? [])];
  });
}

export function readGrid(text: string, block: Block): Grid {
  // The real start tag is replaced by a bare one, so that a missing quote in it cannot swallow the rows.
  const source = '<table>'.padEnd(block.innerStart - block.start) + text.slice(block.innerStart, block.end);
  const spanOf = (start: number, end: number): Span => spanAt(block.file, block.start + start, block.start + end);
  if (source.length > MAX_TABLE_LENGTH || source.split('<').length > MAX_TAGS) {
    const message = `The table is past the limit of ${MAX_TABLE_LENGTH} characters or ${MAX_TAGS} tags. Check that it ends where it should.`;
    return { rows: [], faults: [{ span: startTagOf(block), message }] };
  }

  const fragment = parseFragment(source, { sourceCodeLocationInfo: true });
  const [table] = childrenOf(fragment, 'table');
  const groups = childrenOf(table, 'thead', 'tbody', 'tfoot');
  const layout = new Map(groups.flatMap(layOut));
  const rows = [...layout.keys()];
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
    const cells = layout.get(row) ?? [];
    return { span, cells: cells.map(contentOf), spanned: cells.length > places.length };
  };

  const [caption, second] = childrenOf(table, 'caption');
  const parts = [...childrenOf(table, 'caption'), ...groups, ...rows, ...rows.flatMap(cellsOf)];
  const matched = new Set(parts.map((part) => part.sourceCodeLocation?.endTag?.startOffset));
  const extra = [...source.matchAll(/<\/(?:td|th|tr|thead|caption)\s*>/gi)].filter(({ index }) => !matched.has(index));
  const faults = extra.map(({ 0: tag, index }) => ({
    span: spanOf(index, index + tag.length),
    message: `This \`${tag}\` closes nothing. Remove it, or add its start tag.`,
  }));
  if (second) faults.push({ span: contentOf(second).span, message: 'The table has a second caption. Remove one.' });
  // An HTML parser moves text that is outside every cell to before the table, so look for it there.
  const stray = fragment.childNodes[0] === table ? undefined : fragment.childNodes[0]?.sourceCodeLocation;
  if (stray && block.closed) {
    const start = stray.startOffset + Math.max(0, source.slice(stray.startOffset).search(/\S/));
    const message = 'This stands in the table, but in no cell. Add its `<td>`.';
    faults.push({ span: spanOf(start, start + 1), message });
  }

  const first = rows.find((row) => cellsOf(row).length > 0);
  const header = first?.parentNode?.nodeName === 'thead' || childrenOf(first, 'td').length === 0 ? first : undefined;
  const body = rows.filter((row) => row !== header).map(rowOf);
  return { caption: caption && contentOf(caption), header: header && rowOf(header), rows: body, faults };
}
