import { type Span, spanAt, textOf } from '../../base/source.js';
import { tagAt } from '../../read/bikeshed/markup/html.js';
import {
  COMMENT,
  readTableMarkup,
  type TableMarkup,
  type Vocabulary,
} from '../../read/bikeshed/tables/table-markup.js';
import { lostTexts, type OwnText } from '../read-back.js';
import { editedTable, mergedTag } from './edit-table.js';
import { inLayoutOf } from './layout.js';

interface Rewritten {
  readonly text: string;
  /** A person's texts that it lacks. */
  readonly lost: readonly Span[];
}

/** A comment is a text of its own, wherever it stands. */
function ownTexts({ own }: TableMarkup): OwnText[] {
  return own.map((span) => ({ span, text: textOf(span).replace(COMMENT, '').trim() || textOf(span) }));
}

const startTagOf = (table: string): string => table.slice(0, tagAt(table, 0).length);

/**
 * What stands in the place of the table at `span`, to say what `markup` does. That is `markup` itself, which mends any
 * broken tags too, unless the table holds texts of a person's. It is then edited in place.
 */
export function rewrittenTable(span: Span, markup: string, vocabulary: Vocabulary): Rewritten {
  const read = (text: string): TableMarkup => readTableMarkup({ path: '', text }, vocabulary);
  const [saved, wanted] = [textOf(span), markup.trim()];
  const [oldTag, newTag] = [startTagOf(saved), startTagOf(wanted)];
  const tag = mergedTag(oldTag, newTag);
  // With the new tag on both sides, its line keeps its place and its comments.
  const lead = span.file.text.slice(Math.max(0, span.start - 200), span.start);
  const file = { path: '', text: lead + newTag + saved.slice(oldTag.length) };
  const whole = inLayoutOf(spanAt(file, lead.length, file.text.length), wanted, vocabulary.expand);
  const replaced = whole.replace(newTag, () => tag);
  if (replaced === saved) return { text: saved, lost: [] };

  const old = read(saved);
  const judged = (text: string): Rewritten => {
    const lost = lostTexts(ownTexts(old), ownTexts(read(text)));
    return {
      text,
      lost: lost.map(({ start, end }) => spanAt(span.file, span.start + start, span.start + end)),
    };
  };
  const plain = judged(replaced);
  const edited = plain.lost.length > 0 && editedTable(old, read(wanted));
  return edited ? judged(tag + edited.slice(oldTag.length)) : plain;
}
