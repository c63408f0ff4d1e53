import {
  asSaved,
  COMMENT,
  type Edit,
  type Span,
  spanAt,
  textOf,
  withLineFeeds,
  withoutComments,
} from '../base/source.js';
import { nearestName } from '../base/wording.js';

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
  return { span: spanAt(span.file, span.start, span.start), text };
}

/** What a finding offers. `--fix` makes a fix, and leaves a suggestion to a person. */
export interface Correction {
  readonly fix?: Fix;
  readonly suggestion?: Fix;
}

export function offered(fix: Fix | undefined, isEvident: boolean): Correction {
  return isEvident ? { fix } : { suggestion: fix };
}

/** The places in `span` that match, outside comments. A string matches only as a whole word. */
function matchesIn(span: Span, pattern: RegExp | string): Span[] {
  const search =
    typeof pattern === 'string'
      ? new RegExp(pattern.replace(/\W/g, '\\$&').replace(/^\w/, '\\b$&').replace(/\w$/, '$&\\b'), 'g')
      : new RegExp(pattern, `${pattern.flags}g`);
  const text = withoutComments(textOf(span));
  return [...text.matchAll(search)].map(({ index, 0: found }) =>
    spanAt(span.file, span.start + index, span.start + index + found.length),
  );
}

/** Puts `text` in the place of the match in `span`. With no match or several, there is no fix. */
export function rewording(span: Span, pattern: RegExp | string, text: string): Fix | undefined {
  const [place, another] = matchesIn(span, pattern);
  return place && !another ? replacement(place, text) : undefined;
}

/** For a misspelt `name` in `span`. Only letter case is evident, as `rowsB` may well not mean `rowsA`. */
export function respelling(span: Span, name: string, candidates: Iterable<string>): Correction {
  const all = [...new Set(candidates)];
  const [recased, rival] = all.filter((candidate) => candidate.toLowerCase() === name.toLowerCase());
  const meant = recased ?? nearestName(name, all);
  const [place, another] = matchesIn(span, name);
  if (meant === undefined || !place) return {};
  return offered(replacement(place, meant), meant === recased && !rival && !another);
}

/** The fix in the files that the user edits. There is none if it would change what a macro gives, or drop a comment. */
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

/** Edits that only touch count too, as their order would matter. */
export function overlap({ span: a }: Edit, { span: b }: Edit): boolean {
  return a.file === b.file && a.start <= b.end && b.start <= a.end;
}
