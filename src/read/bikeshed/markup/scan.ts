import { countUpTo, remember } from '../../../base/collections.js';
import { type SourceFile, type Span, spanAt } from '../../../base/source.js';
import { type Finding, newFinding } from '../../../findings/finding.js';
import { hasClass, tagAt } from './html.js';

export type Range = Pick<Span, 'start' | 'end'>;

/** A block element such as `<table>` or `<pre>`. It is found by its tags, as a Bikeshed source is not valid HTML. */
export interface Block extends Range {
  readonly file: SourceFile;
  readonly tag: string;
  readonly attributes: ReadonlyMap<string, string>;
  readonly innerStart: number;
  /** The end of the content. With no end tag, that is the next heading or the next block with the same tag. */
  readonly innerEnd: number;
  readonly closed: boolean;
}

type OpenBlock = { -readonly [Key in keyof Block]: Block[Key] };

/** Markup that could not be read. The operators that it affects are worked out later, once they have been read. */
export interface Fault {
  readonly finding: Finding;
  /** The text that the fault makes unreliable. If this is absent, the whole document is unreliable. */
  readonly affected?: Span;
}

/** Matches what the scanner acts on: a comment, a code fence, a code span, a heading, or the tag of a block. */
const TOKEN =
  /<!--|^[ \t]*(?<fence>```+|~~~+)(?<info>[^`\r\n]*)$|`[^`\r\n]+`|(?<heading>^#{1,6}[ \t]|<h[1-6]\b|^(?:={3,}|-{3,})[ \t]*(?:\{#.*)?$)|<(?<slash>\/?)(?:table|div|dl|details|section|aside|figure|pre|xmp|script|style)(?=[\s/>]|(?![\s\S]))/gim;
/** In WebIDL, matches a string or a complete comment, or else captures the start of a comment that is never closed. */
const IDL_COMMENT =
  /"[^"\r\n]*"|\/\/.*|\/\*(?:(?!\n\s*\/\*)[\s\S])*?\*\/|<!--(?:(?!<!--)[\s\S])*?-->|<!--[^;{}]{0,2000}?-->|(\/\*|<!--)/g;
/** Matches content that optable checks: WebIDL, a table, or a step with a variable, a link, "throw" or "return". */
const CHECKED_CONTENT =
  /<(?:script|pre|xmp)\b[^<>]*\b(?:idl|include)\b|<t(?:able|[dhr])\b|^[ \t]*(?:\d+\.\s|<li\b).*(?:\|\w+\||\[=|\{\{|<var\b|\b(?:throw|return)\b)/im;

export function innerOf({ innerStart, innerEnd }: Block): Range {
  return { start: innerStart, end: innerEnd };
}

export function isRaw({ tag }: Block): boolean {
  return ['pre', 'xmp', 'script', 'style'].includes(tag);
}

export function isIdl(block: Block): boolean {
  if (!isRaw(block) || hasClass(block, 'extract') || block.attributes.has('data-no-idl')) return false;
  return block.attributes.get('type') === 'idl' || hasClass(block, 'idl');
}

/** Finds a text's blocks, headings, comments and code. */
export class Scanner {
  readonly blocks: OpenBlock[] = [];
  /** The fenced code, as blocks with a language in `highlight`. */
  readonly fences: Block[] = [];
  /** The ranges of comments and fenced code. */
  readonly hidden: Range[] = [];
  readonly headings: number[] = [];
  readonly faults: Fault[] = [];
  private readonly open = new Map<string, OpenBlock[]>();
  private readonly token = new RegExp(TOKEN);
  /** Patterns that do not occur in the rest of the text. Searching for them again would take quadratic time. */
  private readonly absent = new Set<string>();
  /** Where the last unclosed comment's search found a `-->`. Searches before it stop at `<!--`, to stay linear. */
  private nextCommentEnd = 0;

  constructor(readonly file: SourceFile) {
    for (let match = this.token.exec(file.text); match; match = this.token.exec(file.text)) {
      const { fence, info = '', heading, slash } = match.groups ?? {};
      if (match[0] === '<!--') this.comment(match.index);
      else if (fence) this.fence(match.index + match[0].indexOf(fence), fence, info.trim());
      else if (heading) this.heading(match.index, heading);
      else if (slash !== undefined) this.tag(match.index, slash === '/');
    }
    this.endUnclosed();
  }

  private find(pattern: string): RegExpExecArray | undefined {
    if (this.absent.has(pattern)) return undefined;
    const search = new RegExp(pattern, 'gim');
    search.lastIndex = this.token.lastIndex;
    const match = search.exec(this.file.text);
    if (!match) this.absent.add(pattern);
    return match ?? undefined;
  }

  /** Reports unclosed markup. Scanning goes on, so that later operators are still found, but none of them can pass. */
  unclosed(start: number, length: number, what: string, closer: string): void {
    const message = `This ${what} is never closed, so it swallows what follows. Add its ${closer}.`;
    this.faults.push({ finding: newFinding('unclosed-markup', spanAt(this.file, start, start + length), message) });
  }

  /**
   * Skips a comment. If it contains both another `<!--` and content that optable checks, its own `-->` was probably
   * forgotten, so it is reported as unclosed.
   */
  private comment(start: number): void {
    const next = this.find(start < this.nextCommentEnd ? '<!--|-->' : '-->');
    const inside = this.file.text.slice(start + 4, next?.index ?? start);
    if (next?.[0] !== '-->' || (inside.includes('<!--') && CHECKED_CONTENT.test(inside))) {
      this.nextCommentEnd = Math.max(this.nextCommentEnd, next?.index ?? 0);
      this.unclosed(start, 4, 'comment', '`-->`');
    } else {
      this.token.lastIndex = next.index + 3;
      this.hidden.push({ start, end: this.token.lastIndex });
    }
  }

  private fence(start: number, fence: string, info: string): void {
    const closer = this.find(`^[ \\t]*${fence}+(\\w*)`);
    // A fence with a language name opens another code block, so it cannot close this one.
    if (!closer || closer[1]) {
      this.unclosed(start, fence.length, 'code fence', `closing ${fence}`);
      return;
    }
    const [innerStart, innerEnd, end] = [this.token.lastIndex, closer.index, closer.index + closer[0].length];
    this.token.lastIndex = end;
    this.hidden.push({ start, end });
    const place = { file: this.file, start, end, innerStart, innerEnd, closed: true };
    if (/^include(?:-raw)?$/.test(info))
      this.blocks.push({ ...place, tag: 'pre', attributes: new Map([['class', info]]) });
    else this.fences.push({ ...place, tag: 'xmp', attributes: new Map([['highlight', info.split(/\s/)[0] ?? '']]) });
  }

  private heading(start: number, written: string): void {
    this.headings.push(start);
    // A Markdown heading cannot be inside a table, so a table that is still open here is unclosed.
    if (!written.startsWith('<')) this.open.delete('table');
  }

  private tag(start: number, isEndTag: boolean): void {
    const { name, attributes, length, broken } = tagAt(this.file.text, start);
    const end = start + length;
    this.token.lastIndex = end;
    if (isEndTag) {
      const block = this.open.get(name)?.pop();
      if (block && !broken) Object.assign(block, { innerEnd: start, end, closed: true });
      return;
    }
    const place = { file: this.file, start, end, innerStart: end, innerEnd: end, closed: false };
    const block: OpenBlock = { tag: name, attributes, ...place };
    this.blocks.push(block);
    if (broken) this.unclosed(start, name.length + 1, 'tag', 'closing quote or `>`');
    if (isRaw(block)) this.rawText(block);
    else remember(this.open, name, () => []).push(block);
  }

  private rawText(block: OpenBlock): void {
    const { tag, start, innerStart } = block;
    // A second start tag that begins a line shows that this block is unclosed, except in `<xmp>`, which quotes markup.
    const closer = this.find(`</${tag}\\s*>${tag === 'xmp' ? '' : `|^[ \\t]*(<${tag})[\\s>]`}`);
    block.closed = closer !== undefined && !closer[1];
    if (!block.closed) this.unclosed(start, innerStart - start, `\`<${tag}>\``, `\`</${tag}>\``);
    const last = block.closed ? closer : this.find('^[ \\t]*(?:<[a-z]|#+ )');
    block.innerEnd = last?.index ?? this.file.text.length;
    block.end = block.innerEnd + (block.closed ? (closer?.[0].length ?? 0) : 0);
    const idl = isIdl(block) ? this.file.text.slice(innerStart, block.innerEnd) : '';
    const open = [...idl.matchAll(IDL_COMMENT)].find(([, opening]) => opening);
    if (open) this.unclosed(innerStart + open.index, open[0].length, 'comment', open[0] === '/*' ? '`*/`' : '`-->`');
    this.token.lastIndex = block.end;
  }

  /** Ends each block that has no end tag at the next heading, or at the next block with the same tag. */
  private endUnclosed(): void {
    const nextOfKind = new Map<string, number>();
    for (const block of this.blocks.toReversed()) {
      if (!block.closed && !isRaw(block)) {
        const nextHeading = this.headings[countUpTo(this.headings, block.start)] ?? this.file.text.length;
        block.end = block.innerEnd = Math.min(nextHeading, nextOfKind.get(block.tag) ?? Infinity);
      }
      nextOfKind.set(block.tag, block.start);
    }
  }
}
