// The elements that are not normative, by their classes.
import { type SourceFile, spanAt } from '../../../base/source.js';
import { newFinding } from '../../../findings/finding.js';
import { endTagOf } from './conditions.js';
import type { Fault } from './fault.js';
import { hasClass, tagAt } from './html.js';
import type { Metadata } from './metadata.js';
import { type Block, isRaw, type Range } from './scan.js';

/** In rising order of what is skipped: nothing, the prose, the WebIDL too, and the tables too. */
export const ASIDE = { none: 0, issue: 1, note: 2, example: 3 } as const;

export interface Asides {
  /** What each character of the text is in. */
  readonly levels: Uint8Array;
  /** The stretches of at least this level. */
  rangesFrom(level: number): Range[];
  readonly faults: readonly Fault[];
}

const CANDIDATE = /`[^`\r\n]+`|<[a-z][\w-]*\s[^<>]{0,2000}?\bclass\s*=/gi;

/** `text` is the file's, with comments and code blanked. As in Bikeshed, the class `normative` undoes those around it. */
export function findAsides(file: SourceFile, text: string, blocks: readonly Block[], { values }: Metadata): Asides {
  const stated = values.get('informative classes')?.flatMap((line) => line.match(/[^,\s]+/g) ?? []) ?? [];
  const classes = [
    [ASIDE.example, ['example']],
    [ASIDE.note, ['note', 'informative', 'non-normative', ...stated]],
    [ASIDE.none, ['normative']],
    [ASIDE.issue, ['issue', 'advisement']],
  ] as const;
  const blockAt = new Map(blocks.map((block) => [block.start, block]));
  const starts = [...text.matchAll(CANDIDATE)].flatMap(({ 0: written, index }) => (written[0] === '<' ? index : []));
  const levels = new Uint8Array(text.length);
  const edges: number[] = [];
  const faults: Fault[] = [];
  /** Searching again and again for an end tag that the text lacks would take quadratic time. */
  const unclosed = new Set<string>();
  for (const start of [...new Set([...starts, ...blockAt.keys()])].sort((a, b) => a - b)) {
    const block = blockAt.get(start);
    const tag = tagAt(text, start);
    const [own] = classes.find(([, names]) => hasClass(tag, ...names)) ?? [];
    if (own === undefined || (!block && unclosed.has(tag.name))) continue;
    // A row or a cell stays in its table, whatever its class.
    const level = block ? own : Math.min(own, ASIDE.note);
    const outer = levels[start] ?? ASIDE.none;
    if (level === ASIDE.none ? outer === ASIDE.none : level <= outer) continue;
    const end = block?.end ?? endTagOf(text, tag.name, start + tag.length)?.[1];
    if (end === undefined) unclosed.add(tag.name);
    if (level >= ASIDE.note && (block ? !block.closed && !isRaw(block) : end === undefined)) {
      const message = `This \`<${tag.name}>\` is never closed, so what follows is not normative. Add its \`</${tag.name}>\`.`;
      faults.push({ finding: newFinding('unclosed-markup', spanAt(file, start, start + tag.length), message) });
    }
    levels.fill(level, start, end ?? start);
    edges.push(start, end ?? start);
  }
  edges.sort((a, b) => a - b);
  const rangesFrom = (level: number): Range[] =>
    edges.flatMap((start, at): Range[] => ((levels[start] ?? 0) >= level ? [[start, edges[at + 1] ?? start]] : []));
  return { levels, rangesFrom, faults };
}
