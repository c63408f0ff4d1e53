import { CONFLICT_MESSAGE, conflictsIn } from '../../../base/merge-conflict.js';
import { asSaved, type Piece, type SourceFile, type Span, spanAt, withLineFeeds } from '../../../base/source.js';
import { newFinding } from '../../../findings/finding.js';
import { hasClass } from './html.js';
import { isBuiltInMacro, type Metadata, readMetadata } from './metadata.js';
import { normalizeMarkup, VARIANT_MARKUP } from './normalize.js';
import { type Block, type Fault, innerOf, isIdl, isRaw, type Range, Scanner } from './scan.js';

/** Reads a file by its path from the document's folder. On failure it returns the reason, such as "doesn't exist". */
export type ReadInclude = (path: string) => SourceFile | string;

/** A document's text after its includes and macros are expanded and its markup is normalized. */
export interface Expansion {
  /** `asSaved` maps a span in this text back to the user's file. */
  readonly file: SourceFile;
  readonly metadata: Metadata;
  readonly faults: readonly Fault[];
}

type Macros = Metadata['macros'];

const MAX_DEPTH = 10;
const MAX_LENGTH = 2 ** 25;
const MAX_MACRO_LENGTH = 2 ** 16;
const MAX_INCLUDES = 2000;

const MACRO = /(?<![\\[])\[(?<macro>(?=[\d-]*[A-Z])[A-Z\d-]+)(?<optional>\??)\](?!\()/g;
const CODE_SPAN = /`[^`\r\n]+`/;
/** Matches Bikeshed's own syntax for steps, links, variables and macros, which a raw include leaves unprocessed. */
const BIKESHED_SYNTAX = /^[ \t]*\d+\.\s|\[=|\{\{|\|\w+\||\[[A-Z][A-Z\d-]*\??\]|<script\b|<pre\b[^<>]*\binclude/m;
const INLINE = new RegExp(`${CODE_SPAN.source}|${MACRO.source}|${VARIANT_MARKUP}`, 'g');

/** Expands the defined macros in `text`. Returns undefined if they are recursive or the text grows too long. */
export function withMacros(text: string, macros: Macros): string | undefined {
  let expanded = text;
  for (let depth = 0; depth <= MAX_DEPTH; depth++) {
    let growth = expanded.length - text.length;
    const next = expanded.replace(MACRO, (written, name: string, optional: string) => {
      const body = macros.get(name) ?? (optional && !isBuiltInMacro(name) ? '' : written);
      growth += body.length - written.length;
      return growth > MAX_MACRO_LENGTH ? '' : body;
    });
    if (growth > MAX_MACRO_LENGTH) return undefined;
    if (next === expanded) return next;
    expanded = next;
  }
  return undefined;
}

function isInclude(block: Block): boolean {
  return isRaw(block) && hasClass(block, 'include', 'include-raw', ...(isIdl(block) ? ['include-code'] : []));
}

/** Whether macros are expanded in a block. Among raw blocks, only WebIDL in `<pre>` or with `bs-macros` is. */
function isExpanded(block: Block): boolean {
  return !isRaw(block) || (isIdl(block) && (block.tag === 'pre' || block.attributes.has('bs-macros')));
}

/** Converts lone CR line ends to LF, because the readers' patterns expect every line to end in LF. */
function withLfLineEnds(file: SourceFile): SourceFile {
  const text = withLineFeeds(file.text);
  const whole = { start: 0, saved: spanAt(file, 0, text.length), verbatim: true };
  return text === file.text ? file : { path: file.path, text, pieces: [whole] };
}

class Expander {
  readonly faults: Fault[] = [];
  private includes = 0;

  constructor(
    private readonly output: SourceFile & { text: string; pieces: Piece[] },
    private readonly readInclude: ReadInclude,
  ) {}

  /** `indent` is added after each line break. `parents` are the paths of the files that include this one. */
  file({ file, blocks, hidden }: Scanner, macros: Macros, indent = '', parents: readonly string[] = []): void {
    const conflicts = conflictsIn(file);
    for (const { marker } of conflicts)
      this.faults.push({ finding: newFinding('merge-conflict', marker, CONFLICT_MESSAGE) });
    const stops: (Range & { dropped?: boolean; include?: Block })[] = [
      ...conflicts.flatMap(({ dropped }) => dropped.map(([start, end]) => ({ start, end, dropped: true }))),
      ...blocks.filter(isInclude).map((include) => ({ ...include, include })),
      ...blocks.filter((block) => !isExpanded(block)).map(innerOf),
      ...hidden,
    ];
    let at = 0;
    const advance = (to: number, write: (span: Span) => void): void => {
      if (to > at) write(spanAt(file, at, to));
      at = Math.max(at, to);
    };
    let verbatimEnd = 0;
    const writeUpTo = (to: number): void => {
      advance(Math.min(to, verbatimEnd), (span) => this.copy(span, indent));
      advance(to, (span) => this.inline(span, macros, indent));
    };
    for (const { start, end, dropped, include } of stops.sort((a, b) => a.start - b.start)) {
      writeUpTo(start);
      if (dropped) advance(end, () => {});
      else if (include && at === start)
        advance(end, () => this.include(include, macros, indent, [...parents, file.path]));
      else verbatimEnd = Math.max(verbatimEnd, end);
    }
    writeUpTo(file.text.length);
  }

  private write(text: string, saved: Span, verbatim = false): void {
    if (text === '') return;
    this.output.pieces.push({ start: this.output.text.length, saved: asSaved(saved), verbatim });
    this.output.text += text;
  }

  private copy({ file, start, end }: Span, indent: string): void {
    const text = file.text.slice(start, end);
    let at = start;
    for (const line of indent ? text.split(/(?<=\n)/) : [text]) {
      this.write(line, spanAt(file, at, at + line.length), true);
      at += line.length;
      if (line.endsWith('\n')) this.write(indent, spanAt(file, at, at));
    }
  }

  private inline({ file, start, end }: Span, macros: Macros, indent: string): void {
    let at = start;
    for (const { 0: written, index, groups } of file.text.slice(start, end).matchAll(INLINE)) {
      if (written.startsWith('`')) continue;
      const span = spanAt(file, start + index, start + index + written.length);
      const text = groups?.macro ? this.macro(written, span, macros) : normalizeMarkup(written);
      if (text === written) continue;
      this.copy(spanAt(file, at, span.start), indent);
      this.write(text, span);
      at = span.end;
    }
    this.copy(spanAt(file, at, end), indent);
  }

  private macro(written: string, span: Span, macros: Macros): string {
    const text = this.output.text.length > MAX_LENGTH ? undefined : withMacros(written, macros);
    if (text !== undefined) return text.replace(new RegExp(VARIANT_MARKUP, 'g'), normalizeMarkup);
    const message = `The text macro ${written} uses itself, or grows too long. Shorten its text.`;
    this.faults.push({ finding: newFinding('input-limit', span, message) });
    return written;
  }

  private include(block: Block, macros: Macros, outer: string, parents: readonly string[]): void {
    const { file, start, innerStart, innerEnd } = block;
    const pairs = [...file.text.slice(innerStart, innerEnd).matchAll(/^[ \t]*([\w-]+)[ \t]*:[ \t]*(\S.*)/gm)];
    const entries = pairs.map(([, key = '', value = '']) => [key.toUpperCase(), value.trim()] as const);
    const path = entries.find(([key]) => key === 'PATH')?.[1];
    const included = path === undefined ? 'is not named. Add a line `path: FILE`' : this.read(path, parents);
    if (typeof included === 'string') {
      const message = `The included file ${path ? `${path} ` : ''}${included}.`;
      this.faults.push({ finding: newFinding('include-failed', spanAt(file, start, innerStart), message) });
      return;
    }
    // Included lines get the indentation of the include, so steps included under a step become its substeps.
    const line = file.text.slice(file.text.lastIndexOf('\n', start) + 1, start);
    const indent = outer + (/^[ \t]*/.exec(line)?.[0] ?? '');
    const whole = spanAt(included, 0, included.text.length);
    const from = this.output.text.length;
    let reason: string | undefined;
    if (hasClass(block, 'include')) {
      const local = new Map([...macros, ...entries.filter(([key]) => key !== 'PATH')]);
      this.file(new Scanner(included), local, indent, parents);
    } else if (hasClass(block, 'include-raw')) {
      this.copy(whole, indent);
      if (BIKESHED_SYNTAX.test(included.text)) reason = 'Bikeshed reads no steps, links or macros in a raw include';
    } else {
      this.copy(spanAt(file, start, innerStart), indent);
      this.copy(whole, indent);
      this.copy(spanAt(file, innerEnd, block.end), indent);
      if (entries.some(([key]) => key === 'SHOW')) reason = 'Bikeshed publishes only some lines of this WebIDL';
    }
    if (!reason) return;
    const message = `${reason}, so it is not checked. Use \`<pre class=include>\`.`;
    const finding = newFinding('unread-markup', spanAt(file, start, innerStart), message);
    this.faults.push({ finding, affected: spanAt(this.output, from, this.output.text.length) });
  }

  private read(path: string, parents: readonly string[]): SourceFile | string {
    if (++this.includes > MAX_INCLUDES || parents.length > MAX_DEPTH || this.output.text.length > MAX_LENGTH) {
      return `is past the limit of ${MAX_INCLUDES} includes, nested ${MAX_DEPTH} deep, of ${MAX_LENGTH} characters in all`;
    }
    const included = this.readInclude(path);
    if (typeof included === 'string') return included;
    return parents.includes(included.path) ? 'includes itself' : withLfLineEnds(included);
  }
}

export function expand(original: SourceFile, readInclude: ReadInclude = () => 'was not supplied'): Expansion {
  const saved = withLfLineEnds(original);
  const scanner = new Scanner(saved);
  const metadata = readMetadata(scanner);
  const output = { path: saved.path, text: '', pieces: [] };
  const expander = new Expander(output, readInclude);
  expander.file(scanner, metadata.macros);
  return { file: output.text === saved.text ? saved : output, metadata, faults: expander.faults };
}
