import { type SourceFile, spanAt } from '../../../base/source.js';
import { newFinding } from '../../../findings/finding.js';
import type { Fault } from './fault.js';
import { hasClass, type Tag, tagAt } from './html.js';

/** A block of a document, found by its tags alone: a Bikeshed source as a whole is not HTML. */
export interface Block {
  readonly file: SourceFile;
  readonly start: number;
  readonly end: number;
  readonly tag: string;
  readonly attributes: ReadonlyMap<string, string>;
  readonly innerStart: number;
  /** Without an end tag, a block stops at the next heading or block of its kind. */
  readonly innerEnd: number;
  readonly closed: boolean;
}

export type Range = readonly [start: number, end: number];
export type OpenBlock = { -readonly [Key in keyof Block]: Block[Key] };

export interface Scan {
  readonly blocks: OpenBlock[];
  /** Comments and fenced code. */
  readonly hidden: Range[];
  readonly headings: number[];
  readonly faults: Fault[];
}

const LANDMARK =
  /<!--|^[ \t]*(?<fence>```+|~~~+)(?<info>[^`\r\n]*)$|`[^`\r\n]+`|(?<heading>^#{1,6}[ \t]|<h[1-6]\b|^(?:={3,}|-{3,})[ \t]*(?:\{#.*)?$)|<(?<slash>\/?)(?:table|div|dl|details|section|aside|figure|pre|xmp|script|style)(?=[\s/>]|(?![\s\S]))/gim;
/** A string, a whole comment, or else the opening of one. */
const IDL_COMMENT =
  /"[^"\r\n]*"|\/\/.*|\/\*(?:(?!\n\s*\/\*)[\s\S])*?\*\/|<!--(?:(?!<!--)[\s\S])*?-->|<!--[^;{}]{0,2000}?-->|(\/\*|<!--)/g;
/** WebIDL, a table, or a numbered step with a variable, a link or an exit in it. */
const SUBSTANCE =
  /<(?:script|pre|xmp)\b[^<>]*\b(?:idl|include)\b|<t(?:able|[dhr])\b|^[ \t]*(?:\d+\.\s|<li\b).*(?:\|\w+\||\[=|\{\{|<var\b|\b(?:throw|return)\b)/im;
const RAW_TAGS = ['pre', 'xmp', 'script', 'style'];

export function isRaw({ tag }: Block): boolean {
  return RAW_TAGS.includes(tag);
}

export function isIdl(block: Block): boolean {
  if (!isRaw(block) || hasClass(block, 'extract') || block.attributes.has('data-no-idl')) return false;
  return block.attributes.get('type') === 'idl' || hasClass(block, 'idl');
}

class Scanner implements Scan {
  readonly blocks: OpenBlock[] = [];
  readonly hidden: Range[] = [];
  readonly headings: number[] = [];
  readonly faults: Fault[] = [];
  private readonly open = new Map<string, OpenBlock[]>();
  private readonly landmark = new RegExp(LANDMARK);
  /** Patterns that the rest of the text lacks. Searching for one again and again would take quadratic time. */
  private readonly absent = new Set<string>();
  /** The `-->` that the latest unclosed comment borrowed. No comment before it is searched that far again. */
  private borrowedEnd = 0;

  constructor(private readonly file: SourceFile) {
    for (let match = this.landmark.exec(file.text); match; match = this.landmark.exec(file.text)) {
      const { fence, info = '', heading, slash } = match.groups ?? {};
      if (match[0] === '<!--') this.comment(match.index);
      else if (fence) this.fence(match.index + match[0].indexOf(fence), fence, info.trim());
      else if (heading) this.heading(match.index, heading);
      else if (slash) this.endTag(match.index);
      else if (slash === '') this.startTag(match.index);
    }
  }

  private find(pattern: string): RegExpExecArray | undefined {
    if (this.absent.has(pattern)) return undefined;
    const search = new RegExp(pattern, 'gim');
    search.lastIndex = this.landmark.lastIndex;
    const match = search.exec(this.file.text);
    if (!match) this.absent.add(pattern);
    return match ?? undefined;
  }

  /** What follows is still read, so that nothing goes missing, but no operator can be trusted. */
  private unclosed(start: number, length: number, what: string, closer: string): void {
    const span = spanAt(this.file, start, start + length);
    const message = `This ${what} is never closed, so it swallows what follows. Add its ${closer}.`;
    this.faults.push({ finding: newFinding('unclosed-markup', span, message) });
  }

  /** One that holds the opening of another, and hides what is checked, has lost its end and borrows the other's. */
  private comment(start: number): void {
    const next = this.find(start < this.borrowedEnd ? '<!--|-->' : '-->');
    const inside = this.file.text.slice(start + 4, next?.index ?? start);
    if (next?.[0] !== '-->' || (inside.includes('<!--') && SUBSTANCE.test(inside))) {
      this.borrowedEnd = Math.max(this.borrowedEnd, next?.index ?? 0);
      this.unclosed(start, 4, 'comment', '`-->`');
      return;
    }
    this.landmark.lastIndex = next.index + 3;
    this.hidden.push([start, this.landmark.lastIndex]);
  }

  private fence(start: number, fence: string, info: string): void {
    const closer = this.find(`^[ \\t]*${fence}+(\\w*)`);
    // A fence that names a language opens the next block.
    if (!closer || closer[1]) {
      this.unclosed(start, fence.length, 'code fence', `closing ${fence}`);
      return;
    }
    const [innerStart, innerEnd, end] = [this.landmark.lastIndex, closer.index, closer.index + closer[0].length];
    this.landmark.lastIndex = end;
    this.hidden.push([start, end]);
    if (!/^include(?:-raw)?$/.test(info)) return;
    const attributes = new Map([['class', info]]);
    this.blocks.push({ file: this.file, tag: 'pre', attributes, start, end, innerStart, innerEnd, closed: true });
  }

  private heading(start: number, written: string): void {
    this.headings.push(start);
    // No table holds a Markdown heading, so a later end tag is not its own.
    if (!written.startsWith('<')) this.open.delete('table');
  }

  private tag(start: number): Tag {
    const tag = tagAt(this.file.text, start);
    this.landmark.lastIndex = start + tag.length;
    return tag;
  }

  private endTag(start: number): void {
    const { name, length, broken } = this.tag(start);
    const block = this.open.get(name)?.pop();
    if (block && !broken) Object.assign(block, { innerEnd: start, end: start + length, closed: true });
  }

  private startTag(start: number): void {
    const { name, attributes, length, broken } = this.tag(start);
    const end = start + length;
    const place = { file: this.file, start, end, innerStart: end, innerEnd: end, closed: false };
    const block: OpenBlock = { tag: name, attributes, ...place };
    this.blocks.push(block);
    if (broken) this.unclosed(start, name.length + 1, 'tag', 'closing quote or `>`');
    if (isRaw(block)) this.rawText(block);
    else if (this.open.has(name)) this.open.get(name)?.push(block);
    else this.open.set(name, [block]);
  }

  private idlComments({ innerStart, innerEnd }: Block): void {
    for (const { 1: opening, index } of this.file.text.slice(innerStart, innerEnd).matchAll(IDL_COMMENT)) {
      if (!opening) continue;
      this.unclosed(innerStart + index, opening.length, 'comment', opening === '/*' ? '`*/`' : '`-->`');
      break;
    }
  }

  private rawText(block: OpenBlock): void {
    const { tag, start, innerStart } = block;
    // An example of markup may show any start tag.
    const closer = this.find(`</${tag}\\s*>${tag === 'xmp' ? '' : `|^[ \\t]*(<${tag})[\\s>]`}`);
    block.closed = closer !== undefined && !closer[1];
    if (!block.closed) this.unclosed(start, innerStart - start, `\`<${tag}>\``, `\`</${tag}>\``);
    const last = block.closed ? closer : this.find('^[ \\t]*(?:<[a-z]|#+ )');
    block.innerEnd = last?.index ?? this.file.text.length;
    block.end = block.innerEnd + (block.closed ? (closer?.[0].length ?? 0) : 0);
    if (isIdl(block)) this.idlComments(block);
    this.landmark.lastIndex = block.end;
  }
}

/** Finds a text's blocks, headings, comments and code. */
export function scan(file: SourceFile): Scan {
  return new Scanner(file);
}
