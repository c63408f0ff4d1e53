import { expect, test } from 'vitest';
import { parseSentence, parseTokens } from '../../src/english/parse.js';
import { FUZZ } from '../support/fuzz.js';
import { compareWithPeggy, grammarAst, START_RULES } from '../support/peggy.js';
import { randomFrom } from '../support/random.js';

const outcome = compareWithPeggy();
const random = randomFrom(FUZZ.seed);
const MAX_WORDS = 25;

/** A random text that `node` derives, with no regard for lookaheads. Undefined if the derivation nests too deep. */
function derive(rules, node, depth) {
  const all = (nodes) => {
    const texts = [];
    for (const each of nodes) {
      texts.push(derive(rules, each, depth));
      if (texts.at(-1) === undefined) return undefined;
    }
    return texts.join('');
  };
  const times = (least, gap) => {
    const count = least + Number(random.chance(2 / (5 + depth)));
    return all(Array.from({ length: count }, (_, at) => [at > 0 && gap ? gap : [], node.expression]).flat(2));
  };
  switch (node.type) {
    case 'literal':
      return node.value;
    case 'class':
    case 'any':
      return node.inverted === false ? [random.oneOf(node.parts)].flat()[0] : 'x';
    case 'rule_ref':
      return depth > 24 ? undefined : derive(rules, rules.get(node.name), depth + 1);
    case 'choice':
      // The plainest alternative mostly stands last.
      return all([random.chance(depth / 24) ? node.alternatives.at(-1) : random.oneOf(node.alternatives)]);
    case 'sequence':
      return all(node.elements);
    case 'optional':
    case 'zero_or_more':
      return times(0);
    case 'one_or_more':
      return times(1);
    case 'repeated':
      return times((node.min ?? node.max).value, node.delimiter);
    default:
      return /^(?:simple|semantic)_/.test(node.type) ? '' : derive(rules, node.expression, depth);
  }
}

function tokensOf(words) {
  const file = { path: 'index.bs', text: '' };
  const texts = { '<number>': ['0', '2', '0.5', '18446744073709551615'], '<variable>': ['a', 'b'] };
  return words.map((word, at) => {
    const span = { file, start: 2 * at, end: 2 * at + 1 };
    return { word, text: random.oneOf(texts[word] ?? [word]), span, target: 'term' };
  });
}

test('the name of a float format is text, even if every JavaScript object has a member of that name', () => {
  const { value } = parseSentence(tokensOf('return the set of constructor floating point values'.split(' ')));
  expect(value.items[0].items[0].value).toBe('constructor');
});

test("on sentences that the grammar derives, whole and with a slip, the matcher does as Peggy's parser does", () => {
  const rules = new Map(grammarAst().rules.map((rule) => [rule.name, rule]));
  while (outcome.read < 4 * FUZZ.numRuns) {
    const rule = random.chance(0.7) ? 'Sentence' : random.oneOf(START_RULES);
    const words = derive(rules, rules.get(rule), 0)?.trim().split(/ +/);
    if (!words || words.length > MAX_WORDS) continue;
    const slip = random.chance(0.5) ? [random.oneOf(words)] : [];
    const slipped = words.toSpliced(random.integer(0, words.length - 1), random.integer(0, 1), ...slip);
    for (const tokens of [words, slipped].map(tokensOf)) {
      if (rule === 'Sentence') parseSentence(tokens);
      else parseTokens(rule, tokens);
    }
  }
  expect(outcome.differences).toEqual([]);
  expect(outcome.refused).toBeGreaterThan(FUZZ.numRuns);
});
