import { asSaved, type Edit, type Span, textOf } from '../base/source.js';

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
