import { asSaved, type Edit, type Span, textOf, wordIn } from '../base/source.js';
import { isSlipFor, nearestName } from '../base/wording.js';

/** A correction, whose edits are made together or not at all. */
export interface Fix {
  /** An imperative with no full stop, such as "Write `axis`". */
  readonly title: string;
  /** Their lines end in `\n`, whatever the file's do. */
  readonly edits: readonly Edit[];
}

export function replacement(span: Span, text: string): Fix {
  return { title: `Write \`${text}\``, edits: [{ span, text }] };
}

export function before(span: Span, text: string): Edit {
  return { span: { ...span, end: span.start }, text };
}

/** Puts `text` in the place of the first match in `span`. With no match, there is no fix. */
export function rewording(span: Span, pattern: RegExp | string, text: string): Fix | undefined {
  const written = textOf(span);
  const found = typeof pattern === 'string' ? pattern : pattern.exec(written)?.[0];
  const offset = typeof pattern === 'string' ? written.indexOf(pattern) : written.search(pattern);
  if (found === undefined || offset < 0) return undefined;
  const start = span.start + offset;
  return replacement({ ...span, start, end: start + found.length }, text);
}

/** For a misspelt `name` in `span`. It is a fix if one name alone is a slip of the hand away, and else a suggestion. */
export function respelling(span: Span, name: string, candidates: Iterable<string>): { fix?: Fix; suggestion?: Fix } {
  const all = [...new Set(candidates)];
  const slips = all.filter((candidate) => isSlipFor(name, candidate));
  const nearest = nearestName(name, all);
  const place = wordIn(span, name);
  if (nearest === undefined || textOf(place) !== name) return {};
  return { [slips.length === 1 && slips[0] === nearest ? 'fix' : 'suggestion']: replacement(place, nearest) };
}

/** The fix in the files that the user edits. There is none if it would change a part of what a macro gives. */
export function savedFix({ title, edits }: Fix): Fix | undefined {
  if (edits.some(({ span }) => textOf(asSaved(span)) !== textOf(span))) return undefined;
  const saved = edits.map(({ span, text }): Edit => {
    const place = asSaved(span);
    return { span: place, text: text.replaceAll('\n', /\r\n?|\n/.exec(place.file.text)?.[0] ?? '\n') };
  });
  return { title, edits: saved };
}

export function isSameEdit(a: Edit, b: Edit): boolean {
  return a.span.file === b.span.file && a.span.start === b.span.start && a.span.end === b.span.end && a.text === b.text;
}

/** Edits that only touch count too, as their order would matter. */
export function overlap({ span: a }: Edit, { span: b }: Edit): boolean {
  return a.file === b.file && a.start <= b.end && b.start <= a.end;
}
