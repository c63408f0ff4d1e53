// Parses the text of a table's cell. A cell has no pronouns or local variables to resolve, so its phrases convert
// directly to expressions.
import { cachedByText } from '../base/cache.js';
import { isNum, parseNumber } from '../base/number.js';
import { type Span, spanAt, textOf } from '../base/source.js';
import type { BuiltinName } from '../model/builtins.js';
import type { Expression } from '../model/steps.js';
import { parseTokens, Refusal, type Results } from './parse.js';
import type { Phrase, PhraseOf } from './phrases.js';
import { type Token, tokenize } from './tokens.js';
import { Vocabulary } from './vocabulary.js';

/** These limits keep the recursive parser, and the code that walks its result, from overflowing the stack. */
const MAX_LENGTH = 2000;
const MAX_BRACKETS = 100;

const FIELD_WORDS = new Vocabulary();

/**
 * The lexemes that a cell has and a step lacks. A word without markup counts as a name if a property or "is" follows
 * it, as in "input's rank".
 */
const CELL_LEXEME = new RegExp(
  [
    /`(?<marked>[^`]+)`/,
    /(?<string>"(?:[^"\\\p{Cc}]|[\x7f-\x9f]|\\["\\/bfnrt]|\\u[\da-fA-F]{4})*")/u,
    /(?<dash>–|\.\.)/,
    /(?<!['’]s? |\.|\bdata |\belement )\b(?!true\b|false\b)(?<bare>[A-Za-z_]\w*)(?=['’]|\.[a-z]| is )/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gu',
);

function cellTokens(text: string): Token[] {
  const file = { path: '', text };
  const tokens: Token[] = [];
  let end = 0;
  for (const { 0: whole, index, groups = {} } of text.matchAll(CELL_LEXEME)) {
    tokens.push(...tokenize(text, spanAt(file, end, index), FIELD_WORDS));
    end = index + whole.length;
    const span = spanAt(file, index, end);
    if (groups.string) tokens.push({ word: '<string>', text: JSON.parse(groups.string), span });
    else if (groups.dash) tokens.push({ word: 'to', text: whole, span });
    else tokens.push({ word: '<variable>', text: groups.marked ?? whole, span });
  }
  return [...tokens, ...tokenize(text, spanAt(file, end, text.length), FIELD_WORDS)];
}

const parserFor = <Rule extends keyof Results>(rule: Rule): ((text: string) => Results[Rule] | Refusal) =>
  cachedByText((text) => parseTokens(rule, cellTokens(text)));

const PARSERS = { TypesCell: parserFor('TypesCell'), RanksCell: parserFor('RanksCell'), RowName: parserFor('RowName') };

/**
 * Parses a cell, or returns undefined. `text` is the cell's visible text, with each linked or emphasised name in
 * backticks.
 */
export function parseCell<Rule extends keyof typeof PARSERS>(rule: Rule, text: string): Results[Rule] | undefined {
  if (text.length > MAX_LENGTH || text.split(/[([«]/).length > MAX_BRACKETS) return undefined;
  const parsed = PARSERS[rule](text);
  return parsed instanceof Refusal ? undefined : (parsed as Results[Rule]);
}

/** Thrown for a phrase that has no meaning in a cell, such as "it". */
class NoFormula extends Error {}

/**
 * The limit on a formula's size. Some wordings use a value twice, so nesting them makes the tree grow exponentially.
 */
const MAX_NODES = 4000;

class Formula {
  private nodes = 0;

  constructor(private readonly span: Span) {}

  of(phrase: Phrase): Expression {
    const { span } = this;
    if (++this.nodes > MAX_NODES) throw new NoFormula();
    switch (phrase.kind) {
      case 'literal':
        return { kind: 'literal', value: phrase.value, span };
      case 'variable':
        return { kind: 'name', name: phrase.name, span };
      case 'list':
        return { kind: 'list', items: phrase.items.map((item) => this.of(item)), span };
      case 'property':
        return this.property(phrase);
      case 'index':
        return this.item(this.of(phrase.of), this.of(phrase.index));
      case 'binary':
        if (phrase.negation) return this.negation(phrase);
        return {
          kind: 'binary',
          operator: phrase.operator,
          left: this.of(phrase.left),
          right: this.of(phrase.right),
          span,
        };
      case 'not':
        return { kind: 'unary', operator: 'not', operand: this.of(phrase.operand), span };
      case 'given':
        return { kind: 'given', operand: this.of(phrase.operand), span };
      case 'apply':
        return this.builtin(phrase.name, ...phrase.args);
      case 'instance':
        return this.builtin('validDimension', phrase.value);
      case 'conditional': {
        const { test, ifTrue, ifFalse } = phrase;
        if (!ifFalse) throw new NoFormula();
        return { kind: 'conditional', test: this.of(test), ifTrue: this.of(ifTrue), ifFalse: this.of(ifFalse), span };
      }
      case 'comprehension': {
        const { item, variable, list, filter } = phrase;
        const parts = { item: this.of(item), variable: variable.name, list: this.of(list) };
        return { kind: 'comprehension', ...parts, ...(filter && { filter: this.of(filter) }), span };
      }
      case 'clause':
        return this.clause(phrase);
      default:
        throw new NoFormula();
    }
  }

  private builtin(name: BuiltinName, ...args: readonly Phrase[]): Expression {
    return { kind: 'builtin', name, args: args.map((arg) => this.of(arg)), span: this.span };
  }

  private clause({ test }: PhraseOf<'clause'>): Expression {
    const denied = test.kind === 'not' ? test.operand : undefined;
    return this.of(denied?.kind === 'binary' && denied.operator === '==' ? { ...denied, operator: '!=' } : test);
  }

  private property({ of, name }: PhraseOf<'property'>): Expression {
    if (name === 'size' || name === 'largest') return this.builtin(name, of);
    const member = name === 'count' ? 'size' : name;
    if (member !== 'size' && member !== 'rank' && member !== 'shape' && member !== 'type') throw new NoFormula();
    return { kind: 'member', tensor: this.of(of), member, span: this.span };
  }

  /** "-2" is a negative literal, but "- 2", with a space, is the negation of the literal 2. */
  private negation({ right, span: written }: PhraseOf<'binary'>): Expression {
    const { span } = this;
    const value = parseNumber(textOf(written).replace('−', '-'));
    if (value !== undefined) return { kind: 'literal', value, span };
    return { kind: 'unary', operator: '-', operand: this.of(right), span };
  }

  /** Draft specifications write `shape[-1]` for the last item, so a negative literal index counts from the end. */
  private item(list: Expression, index: Expression): Expression {
    const { span } = this;
    const value = index.kind === 'literal' && isNum(index.value) ? index.value : undefined;
    if (typeof value !== 'number' || value >= 0) return { kind: 'index', list, index, span };
    const size: Expression = { kind: 'builtin', name: 'size', args: [list], span };
    const back: Expression = { kind: 'literal', value: -value, span };
    return { kind: 'index', list, index: { kind: 'binary', operator: '-', left: size, right: back, span }, span };
  }
}

/**
 * Converts a phrase to an expression whose nodes all have the cell's `span`. Returns undefined if a cell cannot hold
 * the phrase.
 */
export function formulaOf(phrase: Phrase, span: Span): Expression | undefined {
  try {
    return new Formula(span).of(phrase);
  } catch (error) {
    if (error instanceof NoFormula) return undefined;
    throw error;
  }
}
