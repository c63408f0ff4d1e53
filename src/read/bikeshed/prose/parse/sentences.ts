import type { Span } from '../../../../model/source.js';
import { parseTokens, Refusal } from './parse-sentence.js';
import type { Statement } from './phrases.js';
import { type TermResolver, type Token, tokenize } from './tokens.js';

/** A copy with every span moved. Phrases share parts, and so does the copy. */
function moved<Tree>(tree: Tree, by: number, copies = new Map<object, unknown>()): Tree {
  if (typeof tree !== 'object' || tree === null) return tree;
  if (Array.isArray(tree)) return tree.map((item) => moved(item, by, copies)) as Tree;
  // An exact fraction, or a refusal.
  if (!('span' in tree)) return tree;
  if (copies.has(tree)) return copies.get(tree) as Tree;
  const copy: Record<string, unknown> = { ...tree };
  for (const key in copy) copy[key] = key === 'span' ? shifted(tree.span as Span, by) : moved(copy[key], by, copies);
  copies.set(tree, copy);
  return copy as Tree;
}

function shifted({ file, start, end }: Span, by: number): Span {
  return { file, start: start + by, end: end + by };
}

/** Reads a document's sentences. Over half of them repeat an earlier one, whose result is moved to their place. */
export class Sentences {
  private readonly tokensByText = new Map<string, { start: number; tokens: Token[] }>();
  private readonly statements = new Map<string, { start: number; parsed: Statement | Refusal }>();

  constructor(
    private readonly text: string,
    private readonly resolve: TermResolver,
  ) {}

  tokens(span: Span): Token[] {
    const key = this.text.slice(span.start, span.end);
    const known = this.tokensByText.get(key);
    if (known) return known.tokens.map((token) => ({ ...token, span: shifted(token.span, span.start - known.start) }));
    const tokens = tokenize(this.text, span, this.resolve);
    this.tokensByText.set(key, { start: span.start, tokens });
    return tokens;
  }

  /** `tokens` are those of `span`. */
  statement(tokens: readonly Token[], { start, end }: Span): Statement | Refusal {
    const key = this.text.slice(start, end);
    const known = this.statements.get(key);
    if (known) return moved(known.parsed, start - known.start);
    const quick = parseTokens('QuietSentence', tokens);
    const parsed = quick instanceof Refusal ? parseTokens('Sentence', tokens) : quick;
    this.statements.set(key, { start, parsed });
    return parsed;
  }
}
