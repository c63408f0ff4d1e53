import { type Num, parseNumber } from '../base/number.js';
import type { Span } from '../base/source.js';
import * as clauses from './clauses.js';
import { parse } from './grammar/english.generated.js';
import type { Phrase, Statement } from './phrases.js';
import { termKey } from './term-key.js';
import { joined, nesting, plainText, type Token } from './tokens.js';
import { DIMENSION_TERM } from './vocabulary.js';

/** Cells have limits of their own. */
const CELL_RULES = ['TypesCell', 'RanksCell', 'RowName'];
const MAX_TOKENS = 300;
const MAX_BRACKETS = 12;

interface Same {
  readonly kind: 'same';
  readonly as: string;
}

export interface Results {
  Sentence: Statement;
  /** Faster, but its refusal does not say where reading stopped. */
  QuietSentence: Statement;
  /** Empty for the case that takes all others. */
  CaseLabel: readonly Phrase[];
  Relation: Statement;
  ListedCondition: Phrase;
  /** A comparison with a number, or the name of an integer type. */
  Bounds: readonly (readonly [string, (Num | boolean | string)?])[];
  TypesCell: Same | { readonly kind: 'any' } | { readonly kind: 'list'; readonly types: readonly string[] };
  RanksCell: Same | { readonly exactly: Phrase } | { readonly min: Phrase; readonly max?: Phrase };
  RowName: { readonly name: string; readonly items: boolean; readonly when?: Phrase };
}

/** Why a sentence was not read, as a sentence. */
export class Refusal {
  constructor(
    readonly reason: string,
    /** The grammar has no reading of it, as opposed to its being past a limit. */
    readonly unmatched = false,
  ) {}
}

interface Offsets {
  readonly start: number;
  readonly end: number;
}

const DIMENSION_KEY = termKey(DIMENSION_TERM);

function tooComplex(tokens: readonly Token[]): Refusal | undefined {
  if (tokens.length > MAX_TOKENS) return new Refusal(`It is longer than ${MAX_TOKENS} words and signs.`);
  let depth = 0;
  for (const token of tokens) {
    depth += nesting(token);
    if (depth > MAX_BRACKETS) return new Refusal(`Its brackets nest more than ${MAX_BRACKETS} deep.`);
  }
  return tokens.length === 0 ? new Refusal('It is empty.') : undefined;
}

export function parseTokens<Rule extends keyof Results>(
  startRule: Rule,
  tokens: readonly Token[],
): Results[Rule] | Refusal {
  const inCell = CELL_RULES.includes(startRule);
  const refusal = inCell && tokens.length > 0 ? undefined : tooComplex(tokens);
  if (refusal) return refusal;
  const text = tokens.map(({ word }) => `${word} `).join('');
  const indices = new Uint16Array(text.length + 1).fill(tokens.length);
  let offset = 0;
  for (const [index, { word }] of tokens.entries()) {
    indices.fill(index, offset, offset + word.length + 1);
    offset += word.length + 1;
  }
  const tokenAt = (at: number): Token => (tokens[indices[at] ?? 0] ?? tokens.at(-1)) as Token;
  try {
    return parse(text, {
      startRule,
      ...clauses,
      tokenAt,
      spanOf: ({ start, end }: Offsets): Span => joined(tokenAt(start).span, tokenAt(Math.max(start, end - 1)).span),
      numberOf: parseNumber,
      dimensionTerm: DIMENSION_KEY,
      inCell,
    }) as Results[Rule];
  } catch (error) {
    const stop = (error as { location?: { start: { offset: number } } }).location?.start.offset;
    if (stop === undefined) throw error;
    const rest = plainText(tokens.slice(indices[stop]).slice(0, 6));
    return new Refusal(rest ? `Reading stopped at “${rest}”.` : 'It ends where more was expected.', true);
  }
}

export function parseSentence(tokens: readonly Token[]): Statement | Refusal {
  const statement = parseTokens('QuietSentence', tokens);
  return statement instanceof Refusal && statement.unmatched ? parseTokens('Sentence', tokens) : statement;
}

/** Splits at each full stop that is no member access. */
export function sentencesOf(tokens: readonly Token[]): Token[][] {
  const sentences: Token[][] = [[]];
  for (const [index, token] of tokens.entries()) {
    if (token.word === '.' && tokens[index + 1]?.span.start !== token.span.end) sentences.push([]);
    else sentences.at(-1)?.push(token);
  }
  return sentences.filter(({ length }) => length > 0);
}
