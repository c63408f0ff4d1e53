import type { Edit, Span } from '../base/source.js';
import { asSaved, COMMENT, matchesIn, spanAt, textOf, withLineFeeds, withoutComments } from '../base/source.js';
import { nearestName } from '../base/wording.js';

/** A correction to the source. Its edits are applied together or not at all. */
export interface Fix {
  /** The title is an imperative with no full stop, such as "Write `axis`". */
  readonly title: string;
  /** The new text uses `\n`. `savedFix` converts that to the file's own line endings. */
  readonly edits: readonly Edit[];
}

export function replacement(span: Span, text: string): Fix {
  return { title: `Write \`${text}\``, edits: [{ span, text }] };
}

export function before(span: Span, text: string): Edit {
  return { span: spanAt(span.file, span.start, span.start), text };
}

export interface Correction {
  /** The only sensible correction, which `check --fix` applies. */
  readonly fix?: Fix;
  /** One of several possible corrections. It is offered to the user, and `check --fix` does not apply it. */
  readonly suggestion?: Fix;
}

export function offered(fix: Fix | undefined, isEvident: boolean): Correction {
  return isEvident ? { fix } : { suggestion: fix };
}

/** Finds the matches of `pattern` in `span`, outside comments. A string matches only as a whole word. */
function placesOf(span: Span, pattern: RegExp | string): Span[] {
  const search =
    typeof pattern === 'string'
      ? new RegExp(pattern.replace(/\W/g, '\\$&').replace(/^\w/, '\\b$&').replace(/\w$/, '$&\\b'), 'g')
      : new RegExp(pattern, `${pattern.flags}g`);
  return matchesIn(span, search, withoutComments(textOf(span)));
}

/** Makes a fix that replaces the one match of `pattern` in `span`. With no match or several, there is no fix. */
export function rewording(span: Span, pattern: RegExp | string, text: string): Fix | undefined {
  const [place, another] = placesOf(span, pattern);
  return place && !another ? replacement(place, text) : undefined;
}

/**
 * Corrects a misspelt `name` in `span` to the nearest candidate. Only a change of letter case is applied automatically,
 * because a similar name may be a different thing: `rowsB` need not mean `rowsA`.
 */
export function respelling(span: Span, name: string, candidates: Iterable<string>): Correction {
  const all = [...new Set(candidates)];
  const [recased, rival] = all.filter((candidate) => candidate.toLowerCase() === name.toLowerCase());
  const meant = recased ?? nearestName(name, all);
  const [place, another] = placesOf(span, name);
  if (meant === undefined || !place) return {};
  return offered(replacement(place, meant), meant === recased && !rival && !another);
}

/**
 * Maps a fix from the text with macros and includes expanded to the files on disk. Returns undefined if the fix would
 * change a macro's expansion or delete a comment.
 */
export function savedFix({ title, edits }: Fix): Fix | undefined {
  const losesText = ({ span, text }: Edit): boolean => {
    const written = textOf(asSaved(span));
    const isVerbatim = withLineFeeds(written) === withLineFeeds(textOf(span));
    return !isVerbatim || Boolean(written.match(COMMENT)?.some((comment) => !text.includes(comment)));
  };
  if (edits.some(losesText)) return undefined;
  const saved = edits.map(({ span, text }): Edit => {
    const place = asSaved(span);
    return { span: place, text: text.replace(/\r?\n/g, /\r\n?|\n/.exec(place.file.text)?.[0] ?? '\n') };
  });
  return { title, edits: saved };
}

export function isSameEdit(a: Edit, b: Edit): boolean {
  return a.span.file === b.span.file && a.span.start === b.span.start && a.span.end === b.span.end && a.text === b.text;
}

/** Edits that merely touch also count as overlapping, because the result would depend on their order. */
export function overlap({ span: a }: Edit, { span: b }: Edit): boolean {
  return a.file === b.file && a.start <= b.end && b.start <= a.end;
}
