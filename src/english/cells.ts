// Parses the text of a table's cell. A cell has no pronouns or local variables to resolve, so its phrases convert
// directly to expressions.

import { cachedByText } from '../base/cache.js';
import { attempt } from '../base/errors.js';
import { parseNumber } from '../base/number.js';
import { type Span, spanAt, textOf } from '../base/source.js';
import * as make from '../model/constructors.js';
import type { Expression } from '../model/steps.js';
import { parseTokens, Refusal, type Results } from './parse.js';
import { type Phrase, UNNAMED } from './phrases.js';
import { oneOf, type Token, tokenize } from './tokens.js';
import { Vocabulary } from './vocabulary.js';

/** These limits keep the recursive parser, and the code that walks its result, from overflowing the stack. */
const MAX_LENGTH = 2000;
const MAX_BRACKETS = 100;

const FIELD_WORDS = new Vocabulary();

/**
 * The lexemes that a cell has and a step lacks. A word without markup counts as a name if a property or "is" follows
 * it, as in "input's rank".
 */
const CELL_LEXEME = oneOf('gu', [
  /`(?<marked>[^`]+)`/,
  /(?<string>"(?:[^"\\\p{Cc}]|[\x7f-\x9f]|\\["\\/bfnrt]|\\u[\da-fA-F]{4})*")/u,
  /(?<dash>–|\.\.)/,
  /(?<!['’]s? |\.|\bdata |\belement )\b(?!true\b|false\b)(?<bare>[A-Za-z_]\w*)(?=['’]|\.[a-z]| is )/,
]);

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

/** Makes a parser of a cell's visible text, in which linked or emphasised names are in backticks. */
function parserFor<Rule extends keyof Results>(rule: Rule): (text: string) => Results[Rule] | undefined {
  return cachedByText((text) => {
    if (text.length > MAX_LENGTH || text.split(/[([«]/).length > MAX_BRACKETS) return undefined;
    const parsed = parseTokens(rule, cellTokens(text));
    return parsed instanceof Refusal ? undefined : parsed;
  });
}

export const parseCell = { types: parserFor('TypesCell'), ranks: parserFor('RanksCell'), name: parserFor('RowName') };

/** Thrown for a phrase that has no meaning in a cell, such as "it". */
class NoFormula extends Error {}

/** The limit on a formula's size. Some wordings use a value twice, so nesting them grows the tree exponentially. */
const MAX_NODES = 4000;

/** Converts a phrase to an expression with `span` on every node. Returns undefined if a cell cannot hold it. */
export function formulaOf(root: Phrase, span: Span): Expression | undefined {
  let nodes = 0;
  const convert = (phrase: Phrase): Expression => {
    if (++nodes > MAX_NODES) throw new NoFormula();
    switch (phrase.kind) {
      case 'literal':
        return make.literal(phrase.value, span);
      case 'variable':
        return make.variable(phrase.name, span);
      case 'list':
        return make.list(phrase.items.map(convert), span);
      case 'property': {
        const { of, name } = phrase;
        if (name === 'size' || name === 'largest') return make.builtin(name, [convert(of)], span);
        if (name !== 'count' && name !== 'rank' && name !== 'shape' && name !== 'type') throw new NoFormula();
        return make.member(convert(of), name === 'count' ? 'size' : name);
      }
      case 'index':
        return item(convert(phrase.of), convert(phrase.index));
      case 'binary': {
        if (!phrase.negation) return make.binary(phrase.operator, convert(phrase.left), convert(phrase.right));
        // "-2" is a negative literal, but "- 2", with a space, is the negation of the literal 2.
        const value = parseNumber(textOf(phrase.span).replace('−', '-'));
        if (value !== undefined) return make.literal(value, span);
        return { kind: 'unary', operator: '-', operand: convert(phrase.right), span };
      }
      case 'not':
        return make.not(convert(phrase.operand));
      case 'given':
        return make.given(convert(phrase.operand));
      case 'apply':
        return make.builtin(phrase.name, phrase.args.map(convert), span);
      case 'instance':
        return make.builtin('validDimension', [convert(phrase.value)], span);
      case 'conditional':
        if (!phrase.ifFalse) throw new NoFormula();
        return make.conditional(convert(phrase.test), convert(phrase.ifTrue), convert(phrase.ifFalse));
      case 'comprehension': {
        const { item, variable, list, filter } = phrase;
        if (Object.values(UNNAMED).includes(variable.name)) throw new NoFormula();
        const parts = { item: convert(item), variable: variable.name, list: convert(list) };
        return { kind: 'comprehension', ...parts, ...(filter && { filter: convert(filter) }), span };
      }
      case 'clause': {
        const { test } = phrase;
        const denied = test.kind === 'not' ? test.operand : undefined;
        return convert(denied?.kind === 'binary' && denied.operator === '==' ? { ...denied, operator: '!=' } : test);
      }
      default:
        throw new NoFormula();
    }
  };
  return attempt(() => convert(root), NoFormula);
}

/** Draft specifications write `shape[-1]` for the last item, so a negative literal index counts from the end. */
function item(list: Expression, index: Expression): Expression {
  const { span } = list;
  if (index.kind !== 'literal' || typeof index.value !== 'number' || index.value >= 0) return make.itemAt(list, index);
  return make.itemAt(list, make.binary('-', make.builtin('size', [list], span), make.literal(-index.value, span)));
}
