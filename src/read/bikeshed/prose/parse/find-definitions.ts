import { copyOf } from '../../../../base/collections.js';
import { type SourceFile, type Span, spanAt } from '../../../../base/source.js';
import { tagAt } from '../../markup/html.js';
import { type Block, hasClass, type Outline } from '../../outline.js';

type StepsForm = 'method' | 'steps' | 'relation';

/** A `<dfn>` that steps can run or refer to. */
export interface Definition {
  /**
   * - `method`: "The foo(|x|) method steps are:"
   * - `steps`: "To foo given |x|, run these steps:", or "The foo of |x| is the value returned by these steps:"
   * - `relation`: "|x| is foo to |y| if ..."
   * - `range`: "A foo is an integer greater than ..."
   * - `state`: "An X is foo if its ..."
   * - `sentence`: any other, such as "An X's foo is its ..."
   */
  readonly form: StepsForm | 'range' | 'state' | 'sentence';
  /** The first name is the element's own text, and the others come from its `lt` and `local-lt` attributes. */
  readonly names: readonly [string, ...string[]];
  /** This is the `for` attribute, which names the type that the term belongs to. */
  readonly scope?: string;
  readonly span: Span;
  /** This is the part of the defining sentence that declares the parameters. */
  readonly header: Span;
  /** This is the list of steps or, if `inline` is set, the rest of the defining sentence. */
  readonly body: Span;
  readonly inline: boolean;
  /** This is all the text that may belong to an algorithm. A term that is defined by a sentence has none. */
  readonly extent?: Span;
  /** This is set if the definition is in an element that is marked as an algorithm. */
  readonly enclosed?: boolean;
}

const MAX_HEADER_LENGTH = 3000;
export const DFN = /<dfn\b[^<>]{0,500}>([^<]{1,500})<\/dfn>/g;
const LEAD_IN = /(?:(?:^|[\s>])(To|The)|(?:\bAn?\s[^.|<>]*)?(\|[\w -]+\|)\s+is)\s+$/;
const HEADER_END = /<\/(?:summary|p|div|details)>|[\r\n][ \t]*(?:\d+[.)]|[-*+])\s|\n[ \t]*\r?\n|<dfn\b/;
/** This matches the text before the last paragraph. */
const EARLIER_BLOCKS =
  /^.*(?:\n[ \t]*\r?\n|\r[ \t]*\r|<\/?(?:p|div|details|summary|section|h\d|li|dd|dt|td)\b[^<>]*>|(?:^|\n)[ \t]*(?:\d+\.|[-*+#=])[^\n]*\n)/s;
const BOUNDARY = /<(\/?)(?:details|div|section)\b([^<>]*)>|<dfn\b|^#{1,6} |<h[1-6]\b|^(?:={3,}|-{3,})/gm;

/** Returns the names and the scope by which links can refer to a `<dfn>`. */
export function linkingOf(text: string, attributes: ReadonlyMap<string, string>): Pick<Definition, 'names' | 'scope'> {
  const scope = attributes.get('for') ?? attributes.get('dfn-for');
  const aliases = ['lt', 'local-lt'].flatMap((name) => attributes.get(name)?.split('|') ?? []);
  return { names: [copyOf(text), ...aliases.map(copyOf)], scope: scope && copyOf(scope) };
}

/** A list of steps ends where its enclosing element closes, or at the next heading, algorithm or definition. */
function endOfSteps(text: string, from: number): number {
  BOUNDARY.lastIndex = from;
  let depth = 0;
  for (const { 1: closing, 2: attributes, index } of text.matchAll(BOUNDARY)) {
    depth += closing ? -1 : 1;
    if (depth < 0 || attributes === undefined || /\balgorithm\b/.test(attributes)) return index;
  }
  return text.length;
}

const INLINE_BODY: Readonly<Record<StepsForm, RegExp>> = {
  method: /\bsteps\s+are\s+to\s/,
  steps: /\bsteps\s+are\s+to\s|,\s+(?=return\s(?![^:]*\bsteps\b))/,
  relation: /\sif\s(?:and\s+only\s+if\s)?/,
};

/** A definition, and the offset of the first word of its sentence. */
type Found = Definition & { readonly start: number };

/** An algorithm's text fills its element, up to the next algorithm. With no element, it starts with its paragraph. */
function withExtents(found: readonly Found[], elements: readonly Block[], text: string): Definition[] {
  const ahead = elements.toReversed();
  const open: Block[] = [];
  return found.map(({ start, ...definition }, index) => {
    const { span, body, inline } = definition;
    while ((ahead.at(-1)?.start ?? Infinity) < start) open.push(ahead.pop() as Block);
    while ((open.at(-1)?.innerEnd ?? Infinity) <= start) open.pop();
    const element = open.at(-1);
    const previous = found[index - 1];
    const from = Math.min(start, Math.max(0, start - MAX_HEADER_LENGTH, previous?.inline ? previous.body.end : 0));
    const paragraph = from + (EARLIER_BLOCKS.exec(text.slice(from, start))?.[0].length ?? 0);
    const first = element && (previous?.span.end ?? 0) <= element.innerStart ? element.innerStart : paragraph;
    const last = element?.innerEnd ?? (inline ? endOfSteps(text, body.end) : body.end);
    const end = Math.max(body.start, Math.min(last, ahead.at(-1)?.start ?? last, found[index + 1]?.start ?? last));
    const own = spanAt(span.file, body.start, Math.min(body.end, end));
    return { ...definition, body: own, extent: spanAt(span.file, first, end), enclosed: element !== undefined };
  });
}

/** Finds the definitions that have steps or parameters. In `text`, the file's non-normative parts are blanked. */
export function findDefinitions({ file, blocks }: Outline, text: string): Definition[] {
  const definitions: Found[] = [];
  const span = (start: number, end: number): Span => spanAt(file, start, end);
  for (const { 0: whole, 1: content = '', index } of text.matchAll(DFN)) {
    const before = LEAD_IN.exec(text.slice(Math.max(0, index - 100), index));
    if (!before) continue;
    const end = index + whole.length;
    const [rest = ''] = text.slice(end, end + MAX_HEADER_LENGTH).split(HEADER_END, 1);
    const { attributes } = tagAt(whole, 0);
    const isMethod = attributes.has('method') || attributes.get('dfn-type') === 'method' || /^\s*method\b/.test(rest);
    if (before[1] === 'The' && !/\bsteps\b/.test(rest)) continue;
    const stepsForm = isMethod ? 'method' : 'steps';
    const form: StepsForm = before[1] ? stepsForm : 'relation';
    const inline = INLINE_BODY[form].exec(rest);
    if (!inline && form === 'relation') continue;
    const headerEnd = end + (inline?.index ?? rest.length);
    const opening =
      form === 'relation' ? index - before[0].length + before[0].indexOf('|') : end - `${content}</dfn>`.length;
    const linking = linkingOf(content.replace(/\([^)]*\)?/, '').trim(), attributes);
    const header = span(opening, headerEnd);
    const body = span(headerEnd + (inline?.[0].length ?? 0), inline ? end + rest.length : endOfSteps(text, headerEnd));
    const start = index - before[0].replace(/^[\s>]/, '').length;
    definitions.push({ form, ...linking, span: span(index, end), header, body, inline: !!inline, start });
  }
  const elements = blocks.filter((block) => block.attributes.has('algorithm') || hasClass(block, 'algorithm'));
  return withExtents(definitions, elements, text);
}

const PARAGRAPH_END = /<\/(?:p|div|details|dd|li)>|\n[ \t]*\r?\n|\n[ \t]*:\s|<dfn\b/;
/** This matches the words before a defined term: "An X", "An X's", "An X |x| is", "The" or "A". */
const SENTENCE_LEAD_IN =
  /(?:^|[\s>])((?:An?|The)\s+(?:(?:\{\{\w+\}\}|\[=[^=]+=\]|\w+)(?:['’]s)?\s+(?:\|\w+\|(?:['’]s)?\s+)?(?:is\s+)?)?)$/;
/** This matches the words after the term in "The rank of an X |x|". */
const OWNER = /^\s+of\s+an?\s+\S+\s+\|\w+\|/;
/** A `<dfn>` with one of these attributes only describes something that the WebIDL declares, so steps cannot run it. */
const DESCRIBED = /\b(?:attribute|method|constructor|typedef|dict-member|argument|enum-value)\b/;
const IS_INTEGER = /^\s+is\s+(?:either\s+)?(?:an?|any)\s+(?:[\w-]+\s+)?(?:integer|whole number)\b/;
const LISTED = /(?:<\/dfn>[\s,]*(?:and)?|\n[ \t]*\r?\n)\s*$/;

function formOfSentence(leadIn: string, rest: string): Definition['form'] {
  if (/^An?\s+$/.test(leadIn) && IS_INTEGER.test(rest)) return 'range';
  return /^An?\s+\S/.test(leadIn) && /^\s+(?:if|when)\s/.test(rest) ? 'state' : 'sentence';
}

/** Finds the terms that one sentence defines. It skips those in `taken`, which `findDefinitions` found. */
export function findSentences(file: SourceFile, text: string, taken: readonly Definition[]): Definition[] {
  const starts = new Set(taken.map(({ span }) => span.start));
  return [...text.matchAll(DFN)].flatMap(({ 0: whole, 1: content = '', index }): Definition[] => {
    const { attributes } = tagAt(whole, 0);
    const before = text.slice(Math.max(0, index - 100), index);
    const isDescribed = DESCRIBED.test([...attributes.keys(), attributes.get('dfn-type')].join(' '));
    if (starts.has(index) || isDescribed || /(?:\n[ \t]*[-:*]|<dt>)\s*$/.test(before)) return [];
    const end = index + whole.length;
    const [rest = ''] = text.slice(end, end + MAX_HEADER_LENGTH).split(PARAGRAPH_END, 1);
    // A bare list of terms names them, and says nothing of what they mean.
    if (/^[\s,.;]*(?:and\s*)?$/.test(rest) && LISTED.test(before)) return [];
    const leadIn = SENTENCE_LEAD_IN.exec(before)?.[1] ?? '';
    const form = formOfSentence(leadIn, rest);
    const header = spanAt(file, index - leadIn.length, end + (OWNER.exec(rest)?.[0].length ?? 0));
    const [span, body] = [spanAt(file, index, end), spanAt(file, end, end + rest.length)];
    return [{ form, ...linkingOf(content.trim(), attributes), span, header, body, inline: true }];
  });
}
