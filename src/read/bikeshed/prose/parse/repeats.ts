// Most of a document's steps are a few sentences, repeated letter for letter. Each is parsed once.
import { remember } from '../../../../base/collections.js';
import { type Span, textOf } from '../../../../base/source.js';
import { parseSentence, Refusal } from '../../../../english/parse.js';
import type { Statement } from '../../../../english/phrases.js';
import type { Token } from '../../../../english/tokens.js';

/** A copy whose spans lie `distance` further on. What two of its phrases shared, their copies share. */
function moved(statement: Statement, distance: number): Statement {
  const copies = new Map<object, unknown>();
  const copyFields = (node: object): object => {
    const fields: Record<string, unknown> = { ...node };
    for (const key in fields) fields[key] = copy(fields[key]);
    return fields;
  };
  const copy = (value: unknown): unknown => {
    if (typeof value !== 'object' || value === null) return value;
    if (Array.isArray(value)) return value.map(copy);
    if ('file' in value) {
      const { file, start, end } = value as Span;
      return { file, start: start + distance, end: end + distance };
    }
    // Any other is a number.
    return value.constructor === Object ? remember(copies, value, () => copyFields(value)) : value;
  };
  return copy(statement) as Statement;
}

/** Parses the sentences of one document, whose words mean the same throughout. */
export class SentenceParser {
  private readonly firsts = new Map<string, { readonly parsed: Statement | Refusal; readonly start: number }>();

  /** `span` runs from the first token to the last. */
  parse(tokens: readonly Token[], span: Span): Statement | Refusal {
    const key = `${tokens.length} ${textOf(span)}`;
    const { parsed, start } = remember(this.firsts, key, () => ({ parsed: parseSentence(tokens), start: span.start }));
    if (start === span.start) return parsed;
    return parsed instanceof Refusal ? parseSentence(tokens) : moved(parsed, span.start - start);
  }
}
