// Handles elements that may not be published as written: `include-if`, `exclude-if`, hidden text, `<ins>` and `<del>`.
import { type SourceFile, spanAt } from '../../../base/source.js';
import { type Fault, markupFault, neverClosed } from './fault.js';
import { isHidden, type Tag, tagAt } from './html.js';
import { isBuiltInMacro, type Metadata } from './metadata.js';
import type { Range } from './scan.js';

interface Conditional {
  readonly dropped: Range[];
  readonly faults: Fault[];
}

const CHANGE_TAGS = ['del', 'ins', 's', 'strike', 'template'];
const CANDIDATE = new RegExp(
  `\`[^\`\\r\\n]+\`|<(?:${CHANGE_TAGS.join('|')})[\\s>]|<[a-z][\\w-]*\\s(?:[^<>]{0,2000}?[\\s"'])?(?:(?:in|ex)clude-if|hidden|style)\\b`,
  'gi',
);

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
export function endTagOf(text: string, name: string, from: number): Range | undefined {
  const implied = IMPLIED_ENDS.get(name);
  const search = new RegExp(`(</${name}\\s*>)|${implied ?? `<${name}[\\s>]`}`, 'gi');
  search.lastIndex = from;
  let depth = 0;
  for (let match = search.exec(text); match; match = search.exec(text)) {
    if (implied && !match[1]) return [match.index, match.index];
    depth += match[1] ? -1 : 1;
    if (depth < 0) return [match.index, search.lastIndex];
  }
  return undefined;
}

/** Evaluates one `include-if` or `exclude-if` condition. Returns undefined if it depends on how Bikeshed is run. */
function holds(condition: string, { values, macros }: Metadata): boolean | undefined {
  const macro = /^text macro:\s*(.+)/i.exec(condition)?.[1];
  if (macro) return macros.has(macro) || (isBuiltInMacro(macro) ? undefined : false);
  const status = values.get('status')?.at(-1);
  if (!status || !/^(?:[\w-]+\/)?[\w-]+$/.test(condition)) return undefined;
  const [[name, org], [ownName, ownOrg = values.get('org')?.at(-1)?.toUpperCase()]] = [condition, status].map((text) =>
    text.toUpperCase().split('/').reverse(),
  ) as [string[], string[]];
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

/** Finds the ranges that Bikeshed leaves out when it publishes. In `text`, comments and code must be blanked. */
export function applyConditions(file: SourceFile, text: string, metadata: Metadata): Conditional {
  const found: Conditional = { dropped: [], faults: [] };
  const candidates = new RegExp(CANDIDATE);
  let uncheckedUpTo = 0;
  for (let match = candidates.exec(text); match; match = candidates.exec(text)) {
    if (match[0].startsWith('`') || match.index < uncheckedUpTo) continue;
    const tag = tagAt(text, match.index);
    const span = spanAt(file, match.index, match.index + tag.length);
    const published = isPublished(tag, metadata);
    const reason = whyUnchecked(tag, published);
    if (published && !reason && tag.name !== 'if-wrapper') continue;
    const endTag = endTagOf(text, tag.name, span.end);
    if (!endTag) {
      found.faults.push(neverClosed(span, `\`<${tag.name}>\``, `\`</${tag.name}>\``));
      break;
    }
    if (published === false) {
      found.dropped.push([span.start, endTag[1]]);
      candidates.lastIndex = endTag[1];
    } else if (tag.name === 'if-wrapper') found.dropped.push([span.start, span.end], endTag);
    if (!reason || published === false) continue;
    found.faults.push(markupFault('unread-markup', span, reason, spanAt(file, span.start, endTag[1])));
    uncheckedUpTo = endTag[1];
  }
  return found;
}
