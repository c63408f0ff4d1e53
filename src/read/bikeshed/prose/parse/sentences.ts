import type { Span } from '../../../../base/source.js';
import { MAX_TOKENS, parseTokens, Refusal } from '../../../../english/parse.js';
import type { Statement } from '../../../../english/phrases.js';
import { type TermResolver, type Token, tokenize } from '../../../../english/tokens.js';

/** The tokens whose own text the grammar only passes on, and the fields of a phrase in which it ends up. */
const NAMING_WORDS = new Set(['<variable>', '<string>', '<member>', '<link>']);
const NAMING_FIELDS = new Set(['name', 'value', 'enumeration', 'dictionary', 'text', 'target']);
const NAMING_KINDS = new Set([undefined, 'variable', 'literal', 'field']);

/** The same for two sentences that differ only in their names. */
function patternOf(tokens: readonly Token[]): string {
  const names: (string | undefined)[] = [];
  const numberOf = (name?: string): number => (names.includes(name) ? names.indexOf(name) : names.push(name) - 1);
  numberOf(undefined);
  let pattern = '';
  for (const { word, text, target } of tokens) {
    if (NAMING_WORDS.has(word)) pattern += `${word}${numberOf(text)},${numberOf(target)} `;
    else pattern += `${word}${word === '<number>' ? text : (target ?? '')} `;
  }
  return pattern;
}

/** The statement of one sentence, with the names and places of another of the same pattern. */
function retold(statement: Statement, from: readonly Token[], to: readonly Token[]): Statement {
  const starts = new Map<number, number>();
  const ends = new Map<number, number>();
  const names = new Map<unknown, unknown>();
  for (const [index, old] of from.entries()) {
    const { word, text, target, span } = to[index] as Token;
    // The words of one link share its span, so a phrase starts at the first of them and ends at the last.
    if (!starts.has(old.span.start)) starts.set(old.span.start, span.start);
    ends.set(old.span.end, span.end);
    if (NAMING_WORDS.has(word)) names.set(old.text, text).set(old.target, target);
  }
  // Phrases share parts, and so must the copy, or it could be far larger.
  const copies = new Map<object, object>();
  const copyOf = (part: unknown): unknown => {
    if (Array.isArray(part)) return part.map(copyOf);
    if (typeof part !== 'object' || part === null || !('span' in part)) return part;
    if (copies.has(part)) return copies.get(part);
    const copy: Record<string, unknown> = { ...part };
    const naming = NAMING_KINDS.has(copy.kind as string | undefined);
    for (const key in copy) {
      const field = copy[key];
      copy[key] = (naming && NAMING_FIELDS.has(key) ? names.get(field) : undefined) ?? copyOf(field);
    }
    const { file, start, end } = part.span as Span;
    copy.span = { file, start: starts.get(start), end: ends.get(end) };
    copies.set(part, copy);
    return copy;
  };
  return copyOf(statement) as Statement;
}

/** Reads a document's sentences. Most repeat the pattern of an earlier one, and copying is far faster than parsing. */
export class Sentences {
  private readonly tokensByText = new Map<string, { start: number; tokens: Token[] }>();
  private readonly patterns = new Map<string, { tokens: readonly Token[]; statement: Statement }>();

  constructor(
    private readonly text: string,
    private readonly resolve: TermResolver,
  ) {}

  tokens(span: Span): Token[] {
    const key = this.text.slice(span.start, span.end);
    const known = this.tokensByText.get(key);
    if (!known) {
      const tokens = tokenize(this.text, span, this.resolve);
      this.tokensByText.set(key, { start: span.start, tokens });
      return tokens;
    }
    const shift = span.start - known.start;
    return known.tokens.map((token) => {
      const { file, start, end } = token.span;
      return { ...token, span: { file, start: start + shift, end: end + shift } };
    });
  }

  statement(tokens: readonly Token[]): Statement | Refusal {
    const pattern = tokens.length > MAX_TOKENS ? '' : patternOf(tokens);
    const known = this.patterns.get(pattern);
    if (known) return retold(known.statement, known.tokens, tokens);
    const statement = parseTokens('QuietSentence', tokens);
    if (statement instanceof Refusal) return statement.unmatched ? parseTokens('Sentence', tokens) : statement;
    this.patterns.set(pattern, { tokens, statement });
    return statement;
  }
}
