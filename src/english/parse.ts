import { distance } from 'fastest-levenshtein';
import { countUpTo } from '../base/collections.js';
import { parseNumber } from '../base/number.js';
import type { Span } from '../base/source.js';
import type { TypeCell } from '../model/table.js';
import * as clauses from './clauses.js';
import * as formulas from './formulas.js';
import { grammar } from './grammar/english.generated.js';
import { Matcher, Mismatch, type Place } from './matcher.js';
import type { Phrase, Statement } from './phrases.js';
import { joined, nesting, plainText, spanOver, type Token } from './tokens.js';
import { FUNCTION_WORDS } from './vocabulary.js';

/** The start rules for cells. cells.ts limits the size of a cell, so the two limits below don't apply to them. */
const CELL_RULES = ['TypesCell', 'RanksCell', 'RowName'];
const MAX_TOKENS = 300;
const MAX_BRACKETS = 12;
const QUOTED_TOKENS = 6;
const PHRASE_LEAD = /^(?:[,;:]|and|or|if|then|be|is|to)$/;
const MIN_MISSPELT_LENGTH = 5;

type Same = Readonly<{ kind: 'same'; as: string }>;

export interface Results {
  Sentence: Statement;
  Heading: unknown;
  /** The values that a case of a switch lists. The list is empty for "otherwise" and "default". */
  CaseLabel: readonly Phrase[];
  Relation: Statement;
  ListedCondition: Phrase;
  /** A bound is a comparison, or an integer type whose range applies. `other` is an alternative that is no number. */
  Bounds: Readonly<{ bounds: readonly ({ operator: string; value: Phrase } | { type: string })[]; other?: Span }>;
  PropertyDefinition: Statement;
  StateDefinition: Statement;
  Permission: unknown;
  TypesCell: Same | { readonly kind: 'any' } | Omit<Extract<TypeCell, { kind: 'list' }>, 'span'>;
  RanksCell: Same | readonly Readonly<{ from: Phrase; to?: Phrase | 'N' | null }>[];
  RowName: Readonly<{ name: string; items: boolean; optional: boolean; constant: boolean; when: Phrase | null }>;
}

/** A failure to parse. `reason` is one or more whole sentences for the user. */
export class Refusal {
  constructor(
    readonly reason: string,
    /** The words at which the grammar stopped. Absent for a sentence that was refused before parsing. */
    readonly stop?: Span,
  ) {}
}

function whyTooComplex(tokens: readonly Token[]): string | undefined {
  if (tokens.length > MAX_TOKENS) return `It is longer than ${MAX_TOKENS} words and signs. Split it into steps.`;
  let depth = 0;
  for (const token of tokens) {
    depth += nesting(token);
    if (depth > MAX_BRACKETS) return `Its brackets nest more than ${MAX_BRACKETS} deep. Name a part with “Let”.`;
  }
  return tokens.length === 0 ? 'It is empty.' : undefined;
}

/** Whether `word` is probably a typo for `of`. Short words are excluded, as many real ones differ by one letter. */
function isMisspelling(word: string, of: string): boolean {
  const isCandidate = word.length >= MIN_MISSPELT_LENGTH && word !== of && word[0] === of[0];
  const isShuffled = [...word].sort().join() === [...of].sort().join();
  return isCandidate && /^[a-z]+$/.test(word + of) && distance(word, of) <= (isShuffled ? 2 : 1);
}

/** Quotes the words from `index` to the end of their clause. */
function refusalAt(tokens: readonly Token[], index: number, { expected }: Mismatch): Refusal {
  const next = tokens.slice(index, index + QUOTED_TOKENS);
  const end = next.findIndex(({ word }, at) => at > 0 && /^(?:[,;:]|then)$/.test(word));
  const rest = end < 0 ? next : next.slice(0, end);
  const [first] = rest;
  if (!first || /^(?:,|if|otherwise)$/.test(first.word)) {
    // A word that ends a phrase is not at fault. The phrase before it lacks something.
    const start = first ? tokens.findLastIndex(({ word }, at) => at < index - 1 && PHRASE_LEAD.test(word)) + 1 : -1;
    const phrase = tokens.slice(start, Math.max(index, 1));
    return new Refusal(`More was expected after “${plainText(phrase)}”.`, spanOver(phrase));
  }
  const meant = expected.map((text) => text.split(' ')[0] as string).find((word) => isMisspelling(first.word, word));
  const hint = meant ? ` Did you mean “${meant}”?` : '';
  return new Refusal(`Reading stopped at “${plainText(rest)}”.${hint}`, spanOver(rest));
}

/** The current input, which the grammar's actions read. `ends` holds each token's end offset in the matcher's text. */
let current: Readonly<{ tokens: readonly Token[]; ends: readonly number[]; inCell: boolean; earlier?: Refusal }>;

function tokenAt(offset: number): Token {
  const { tokens, ends } = current;
  return (tokens[countUpTo(ends, offset)] ?? tokens.at(-1)) as Token;
}

export const OPTIONS = {
  clauses,
  formulas,
  functionWords: FUNCTION_WORDS,
  refusal: () => current.earlier,
  inCell: () => current.inCell,
  tokenAt,
  joined,
  spanOf: ({ start, end }: ReturnType<Place['range']>): Span =>
    joined(tokenAt(start).span, tokenAt(Math.max(start, end - 1)).span),
  numberOf: parseNumber,
};

const matcher = new Matcher((place) => grammar(place, OPTIONS));

export function parseTokens<Rule extends keyof Results>(
  startRule: Rule,
  tokens: readonly Token[],
  /** The refusal from a first pass. If it is given, the grammar may skip the unreadable end of the sentence. */
  earlier?: Refusal,
): Results[Rule] | Refusal {
  const inCell = CELL_RULES.includes(startRule);
  const reason = inCell && tokens.length > 0 ? undefined : whyTooComplex(tokens);
  if (reason) return new Refusal(reason);
  const { shown, name } = tokens.find(({ mislink }) => mislink)?.mislink ?? {};
  if (shown) return new Refusal(`A link reads “${shown}”, but leads to “${name}”. Correct its target or its text.`);
  let text = '';
  const ends = tokens.map(({ word }) => {
    text += `${word} `;
    return text.length;
  });
  current = { tokens, ends, inCell, earlier };
  const result = matcher.parse(startRule, text);
  if (result instanceof Mismatch) return refusalAt(tokens, countUpTo(ends, result.offset), result);
  return result as Results[Rule];
}

export function parseSentence(tokens: readonly Token[]): Statement | Refusal {
  const statement = parseTokens('Sentence', tokens);
  if (!(statement instanceof Refusal) || !statement.stop) return statement;
  const partial = parseTokens('Sentence', tokens, statement);
  return partial instanceof Refusal ? statement : partial;
}

/** Splits tokens into sentences at each full stop, except inside brackets and in a member access such as `a.b`. */
export function sentencesOf(tokens: readonly Token[]): Token[][] {
  const sentences: Token[][] = [[]];
  let depth = 0;
  for (const [index, token] of tokens.entries()) {
    depth += nesting(token);
    if (token.word === '.' && depth <= 0 && tokens[index + 1]?.span.start !== token.span.end) sentences.push([]);
    else sentences.at(-1)?.push(token);
  }
  return sentences.filter(({ length }) => length > 0);
}
