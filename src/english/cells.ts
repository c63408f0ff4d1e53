// Parses the text of a table's cell. A cell has no pronouns or local variables to resolve, so its phrases convert
// directly to expressions.
import { cachedByText } from '../base/cache.js';
import { parseNumber } from '../base/number.js';
import { type Span, spanAt, textOf } from '../base/source.js';
import {
  binary,
  builtin,
  conditional,
  given,
  itemAt,
  list,
  literal,
  member,
  not,
  variable,
} from '../model/constructors.js';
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
 * Parses a cell, or returns undefined. `text` is its visible text, with each linked or emphasised name in backticks.
 */
export function parseCell<Rule extends keyof typeof PARSERS>(rule: Rule, text: string): Results[Rule] | undefined {
  if (text.length > MAX_LENGTH || text.split(/[([«]/).length > MAX_BRACKETS) return undefined;
  const parsed = PARSERS[rule](text);
  return parsed instanceof Refusal ? undefined : (parsed as Results[Rule]);
}

/** Thrown for a phrase that has no meaning in a cell, such as "it". */
class NoFormula extends Error {}

/** The limit on a formula's size. Some wordings use a value twice, so nesting them grows the tree exponentially. */
const MAX_NODES = 4000;

class FormulaBuilder {
  private nodes = 0;

  constructor(private readonly span: Span) {}

  of(phrase: Phrase): Expression {
    const { span } = this;
    if (++this.nodes > MAX_NODES) throw new NoFormula();
    switch (phrase.kind) {
      case 'literal':
        return literal(phrase.value, span);
      case 'variable':
        return variable(phrase.name, span);
      case 'list':
        return list(this.all(phrase.items), span);
      case 'property':
        return this.property(phrase);
      case 'index':
        return this.item(this.of(phrase.of), this.of(phrase.index));
      case 'binary':
        if (phrase.negation) return this.negation(phrase);
        return binary(phrase.operator, this.of(phrase.left), this.of(phrase.right));
      case 'not':
        return not(this.of(phrase.operand));
      case 'given':
        return given(this.of(phrase.operand));
      case 'apply':
        return builtin(phrase.name, this.all(phrase.args), span);
      case 'instance':
        return builtin('validDimension', [this.of(phrase.value)], span);
      case 'conditional':
        if (!phrase.ifFalse) throw new NoFormula();
        return conditional(this.of(phrase.test), this.of(phrase.ifTrue), this.of(phrase.ifFalse));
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

  private all(phrases: readonly Phrase[]): Expression[] {
    return phrases.map((phrase) => this.of(phrase));
  }

  private clause({ test }: PhraseOf<'clause'>): Expression {
    const denied = test.kind === 'not' ? test.operand : undefined;
    return this.of(denied?.kind === 'binary' && denied.operator === '==' ? { ...denied, operator: '!=' } : test);
  }

  private property({ of, name }: PhraseOf<'property'>): Expression {
    if (name === 'size' || name === 'largest') return builtin(name, [this.of(of)], this.span);
    if (name !== 'count' && name !== 'rank' && name !== 'shape' && name !== 'type') throw new NoFormula();
    return member(this.of(of), name === 'count' ? 'size' : name);
  }

  /** "-2" is a negative literal, but "- 2", with a space, is the negation of the literal 2. */
  private negation({ right, span: written }: PhraseOf<'binary'>): Expression {
    const { span } = this;
    const value = parseNumber(textOf(written).replace('−', '-'));
    return value !== undefined ? literal(value, span) : { kind: 'unary', operator: '-', operand: this.of(right), span };
  }

  /** Draft specifications write `shape[-1]` for the last item, so a negative literal index counts from the end. */
  private item(list: Expression, index: Expression): Expression {
    const { span } = this;
    if (index.kind !== 'literal' || typeof index.value !== 'number' || index.value >= 0) return itemAt(list, index);
    return itemAt(list, binary('-', builtin('size', [list], span), literal(-index.value, span)));
  }
}

/** Converts a phrase to an expression with `span` on every node. Returns undefined if a cell cannot hold it. */
export function formulaOf(phrase: Phrase, span: Span): Expression | undefined {
  try {
    return new FormulaBuilder(span).of(phrase);
  } catch (error) {
    if (error instanceof NoFormula) return undefined;
    throw error;
  }
}
