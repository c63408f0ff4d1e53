// Finds the parts of a document that are not normative, such as notes and examples, by their HTML classes.
import { type SourceFile, spanAt } from '../../../base/source.js';
import { endTagOf } from './conditions.js';
import { type Fault, markupFault } from './fault.js';
import { hasClass, tagAt } from './html.js';
import type { Metadata } from './metadata.js';
import { type Block, isRaw, type Range } from './scan.js';

/** How much of an element's content is skipped. Each level also skips what the lower levels skip. */
export const SKIP = { nothing: 0, prose: 1, webIdl: 2, tables: 3 } as const;

interface NonNormative {
  /** The `SKIP` level of each character of the text. */
  readonly levels: Uint8Array;
  /** Gives the ranges whose level is at least `level`. */
  rangesFrom(level: number): Range[];
  readonly faults: readonly Fault[];
}

const CANDIDATE = /`[^`\r\n]+`|<[a-z][\w-]*\s[^<>]{0,2000}?\bclass\s*=/gi;

/** In `text`, comments and code must be blanked. As in Bikeshed, a `normative` element counts even inside a note. */
export function findNonNormative(
  file: SourceFile,
  text: string,
  blocks: readonly Block[],
  metadata: Metadata,
): NonNormative {
  const stated = metadata.values.get('informative classes')?.flatMap((line) => line.match(/[^,\s]+/g) ?? []) ?? [];
  const classes = [
    [SKIP.tables, ['example']],
    [SKIP.webIdl, ['note', 'informative', 'non-normative', ...stated]],
    [SKIP.nothing, ['normative']],
    [SKIP.prose, ['issue', 'advisement']],
  ] as const;
  const blockAt = new Map(blocks.map((block) => [block.start, block]));
  const starts = [...text.matchAll(CANDIDATE)].flatMap(({ 0: written, index }) => (written[0] === '<' ? index : []));
  const levels = new Uint8Array(text.length);
  const edges: number[] = [];
  const faults: Fault[] = [];
  /** Tag names with no end tag in the rest of the text. Searching for each again would take quadratic time. */
  const unclosed = new Set<string>();
  for (const start of [...new Set([...starts, ...blockAt.keys()])].sort((a, b) => a - b)) {
    const block = blockAt.get(start);
    const tag = tagAt(text, start);
    const [own] = classes.find(([, names]) => hasClass(tag, ...names)) ?? [];
    if (own === undefined || (!block && unclosed.has(tag.name))) continue;
    // Only a block can hide tables. A `<tr>` or `<td>` with the class `example` is still part of its table.
    const level = block ? own : Math.min(own, SKIP.webIdl);
    const outer = levels[start] ?? SKIP.nothing;
    if (level === SKIP.nothing ? outer === SKIP.nothing : level <= outer) continue;
    const end = block?.end ?? endTagOf(text, tag.name, start + tag.length)?.[1];
    if (end === undefined) unclosed.add(tag.name);
    if (level >= SKIP.webIdl && (block ? !block.closed && !isRaw(block) : end === undefined)) {
      const message = `This \`<${tag.name}>\` is never closed, so what follows is not normative. Add its \`</${tag.name}>\`.`;
      faults.push(markupFault('unclosed-markup', spanAt(file, start, start + tag.length), message));
    }
    levels.fill(level, start, end ?? start);
    edges.push(start, end ?? start);
  }
  edges.sort((a, b) => a - b);
  const rangesFrom = (level: number): Range[] =>
    edges.flatMap((start, at): Range[] => ((levels[start] ?? 0) >= level ? [[start, edges[at + 1] ?? start]] : []));
  return { levels, rangesFrom, faults };
}
