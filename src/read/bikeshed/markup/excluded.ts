// Finds the elements that do not count as written: notes and examples, `include-if` and `exclude-if`, hidden text,
// `<ins>` and `<del>`. Each search takes a text whose comments and code are blanked, and adds to the scanner's faults.
import { spanAt } from '../../../base/source.js';
import { newFinding } from '../../../findings/finding.js';
import { hasClass, isHidden, type Tag, tagAt } from './html.js';
import { isBuiltInMacro, type Metadata } from './metadata.js';
import { isIdl, isRaw, type Range, type Scanner } from './scan.js';

const CHANGE_TAGS = ['del', 'ins', 's', 'strike', 'template'];
const CONDITIONAL = new RegExp(
  `\`[^\`\\r\\n]+\`|<(?:${CHANGE_TAGS.join('|')})[\\s>]|<[a-z][\\w-]*\\s(?:[^<>]{0,2000}?[\\s"'])?(?:(?:in|ex)clude-if|hidden|style)\\b`,
  'gi',
);
const WITH_CLASS = /`[^`\r\n]+`|<[a-z][\w-]*\s[^<>]{0,2000}?\bclass\s*=/gi;

/** For each element whose end tag is optional in HTML, a pattern for the markup that implicitly ends it. */
const IMPLIED_ENDS = new Map(
  Object.entries({
    'td th': '</?(?:td|th|tr|thead|tbody|tfoot)\\b|</table',
    tr: '<tr\\b|</?(?:thead|tbody|tfoot)\\b|</table',
    'thead tbody tfoot': '<(?:thead|tbody|tfoot)\\b|</table',
    'dt dd': '<d[dt]\\b|</dl',
    li: '<li\\b|</[ou]l',
    p: '\\n[ \\t]*(?:\\r?\\n|\\d+\\.\\s)|</?(?:p|div|details|table|dl|ol|ul|pre|td|tr)\\b',
    'br img hr input link meta wbr': '(?=[^])',
  }).flatMap(([names, end]) => names.split(' ').map((name) => [name, end] as const)),
);

/** Finds the end tag of the element whose content starts at `from`. An implied end tag gives an empty range. */
function endTagOf(text: string, name: string, from: number): Range | undefined {
  const implied = IMPLIED_ENDS.get(name);
  const search = new RegExp(`(</${name}\\s*>)|${implied ?? `<${name}[\\s>]`}`, 'gi');
  search.lastIndex = from;
  let depth = 0;
  for (let match = search.exec(text); match; match = search.exec(text)) {
    if (implied && !match[1]) return { start: match.index, end: match.index };
    depth += match[1] ? -1 : 1;
    if (depth < 0) return { start: match.index, end: search.lastIndex };
  }
  return undefined;
}

/** Evaluates one `include-if` or `exclude-if` condition. Returns undefined if it depends on how Bikeshed is run. */
function holds(condition: string, { values, macros }: Metadata): boolean | undefined {
  const macro = /^text macro:\s*(.+)/i.exec(condition)?.[1];
  if (macro) return macros.has(macro) || (isBuiltInMacro(macro) ? undefined : false);
  const status = values.get('status')?.at(-1);
  if (!status || !/^(?:[\w-]+\/)?[\w-]+$/.test(condition)) return undefined;
  const [name, org] = condition.toUpperCase().split('/').reverse();
  const [ownName, ownOrg = values.get('org')?.at(-1)?.toUpperCase()] = status.toUpperCase().split('/').reverse();
  return name === ownName && (!org || !ownOrg || org === ownOrg);
}

function isPublished({ attributes }: Tag, metadata: Metadata): boolean | undefined {
  const anyHolds = (attribute: string): boolean | undefined => {
    const conditions = attributes.get(attribute)?.match(/[^,\s][^,]*/g) ?? [];
    const answers = conditions.map((condition) => holds(condition.trim(), metadata));
    return answers.includes(true) || (answers.includes(undefined) ? undefined : false);
  };
  const included = attributes.has('include-if') ? anyHolds('include-if') : true;
  const excluded = anyHolds('exclude-if');
  if (included === false || excluded === true) return false;
  return included && excluded === false ? true : undefined;
}

/** If it is unclear whether an element's content is part of the specification, gives the message that says why. */
function whyUnchecked(tag: Tag, published: boolean | undefined): string | undefined {
  if (published === undefined) {
    return "Whether this is published depends on the build, so it is not checked. Give it a condition on the document's `Status` or on a text macro.";
  }
  if (isHidden(tag)) return 'This is hidden or struck out, so it is not checked. Show it, or remove it.';
  if (!CHANGE_TAGS.includes(tag.name)) return undefined;
  return `Text in \`<${tag.name}>\` may or may not count, so it is not checked. Make the change, and remove the tags.`;
}

/** Finds the ranges that Bikeshed leaves out when it publishes. */
export function findUnpublished(scanner: Scanner, text: string, metadata: Metadata): Range[] {
  const dropped: Range[] = [];
  const candidates = new RegExp(CONDITIONAL);
  let uncheckedUpTo = 0;
  for (let match = candidates.exec(text); match; match = candidates.exec(text)) {
    const start = match.index;
    if (match[0].startsWith('`') || start < uncheckedUpTo) continue;
    const tag = tagAt(text, start);
    const startTag = spanAt(scanner.file, start, start + tag.length);
    const published = isPublished(tag, metadata);
    const reason = whyUnchecked(tag, published);
    if (published && !reason && tag.name !== 'if-wrapper') continue;
    const endTag = endTagOf(text, tag.name, startTag.end);
    if (!endTag) {
      scanner.unclosed(start, tag.length, `\`<${tag.name}>\``, `\`</${tag.name}>\``);
      break;
    }
    const element = spanAt(scanner.file, start, endTag.end);
    if (published === false) {
      dropped.push(element);
      candidates.lastIndex = element.end;
    } else if (tag.name === 'if-wrapper') dropped.push(startTag, endTag);
    if (!reason || published === false) continue;
    scanner.faults.push({ finding: newFinding('unread-markup', startTag, reason), affected: element });
    uncheckedUpTo = element.end;
  }
  return dropped;
}

/** How much of an element's content is skipped. Each level also skips what the lower levels skip. */
const SKIP = { nothing: 0, prose: 1, webIdl: 2, tables: 3 } as const;

/**
 * Finds the ranges in which nothing counts, and those in which only tables and WebIDL do. As in Bikeshed, a `normative`
 * element counts even inside a note.
 */
export function findNonNormative(scanner: Scanner, text: string, metadata: Metadata): Record<'all' | 'prose', Range[]> {
  const { file, blocks, faults } = scanner;
  const stated = metadata.values.get('informative classes')?.flatMap((line) => line.match(/[^,\s]+/g) ?? []) ?? [];
  const classes = [
    [SKIP.tables, ['example']],
    [SKIP.webIdl, ['note', 'informative', 'non-normative', ...stated]],
    [SKIP.nothing, ['normative']],
    [SKIP.prose, ['issue', 'advisement']],
  ] as const;
  const blockAt = new Map(blocks.map((block) => [block.start, block]));
  const starts = [...text.matchAll(WITH_CLASS)].flatMap(({ 0: written, index }) => (written[0] === '<' ? index : []));
  /** The `SKIP` level of each character of the text. */
  const levels = new Uint8Array(text.length);
  const edges: number[] = [];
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
    const end = block?.end ?? endTagOf(text, tag.name, start + tag.length)?.end;
    if (end === undefined) unclosed.add(tag.name);
    if (level >= SKIP.webIdl && (block ? !block.closed && !isRaw(block) : end === undefined)) {
      const message = `This \`<${tag.name}>\` is never closed, so what follows is not normative. Add its \`</${tag.name}>\`.`;
      faults.push({ finding: newFinding('unclosed-markup', spanAt(file, start, start + tag.length), message) });
    }
    levels.fill(level, start, end ?? start);
    edges.push(start, end ?? start);
  }
  edges.sort((a, b) => a - b);
  const rangesFrom = (level: number): Range[] =>
    edges.flatMap((start, at) => ((levels[start] ?? 0) >= level ? { start, end: edges[at + 1] ?? start } : []));
  // Bikeshed displays WebIDL that is inside a note, but does not treat it as a declaration.
  const shownIdl = blocks.filter((block) => isIdl(block) && (levels[block.start] ?? 0) >= SKIP.webIdl);
  return { all: [...rangesFrom(SKIP.tables), ...shownIdl], prose: rangesFrom(SKIP.prose) };
}
