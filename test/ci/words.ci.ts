// Every word counts: deleting or replacing one word of a step gives a finding or another step tree.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { groupBy } from '../../src/base/collections.js';
import { Memo } from '../../src/base/memo.js';
import { positionOf } from '../../src/base/source.js';
import { parseTokens, Refusal, sentencesOf } from '../../src/english/parse.js';
import { plainText } from '../../src/english/tokens.js';
import { expand } from '../../src/read/bikeshed/markup/expand.js';
import { Library } from '../../src/read/bikeshed/prose/library.js';
import { assemble } from '../../src/read/bikeshed/prose/parse/assemble.js';
import { readProse } from '../../src/read/bikeshed/prose/read-prose.js';
import { readBikeshed } from '../../src/read/bikeshed/read-document.js';
import { proseFindings } from '../../src/rules/apply/prose.js';
import { NO_EFFECT } from '../support/no-effect.js';
import { randomFrom } from '../support/random.js';
import { sharedPath } from '../support/shared-data.js';

const path = sharedPath('data/webnn/index.bs');
const { declared } = readBikeshed(expand({ path, text: readFileSync(path, 'utf8') }), false);
const library = new Library(declared);
const tokenize = library.tokens;
const tokensAt = new Map();
library.tokens = (span) => {
  const key = `${span.start} ${span.end}`;
  if (!tokensAt.has(key)) tokensAt.set(key, tokenize(span));
  return [...tokensAt.get(key)];
};
const random = randomFrom(Number(process.env.WORDS_SEED ?? 1));

const withOverrides = (overrides) => Object.assign(Object.create(library), overrides);

/** What is read of one operator, without places and without the words that a rejection quotes. */
function reading(source, operator) {
  const prose = readProse(source, [operator], new Memo());
  const findings = [...prose.findings, ...proseFindings({ ...prose, stepLists: [] }, new Memo())];
  const plain = (key, value) => {
    if (key === 'span' || key === 'reason' || value?.file) return undefined;
    return typeof value === 'bigint' ? `${value}` : value;
  };
  return {
    findings: findings.map(({ rule, span }) => `${rule} ${span.start}`).join(),
    tree: JSON.stringify(prose.algorithms.get(operator.name), plain),
  };
}

/** Each algorithm, with the operators that reach it and how they are read. */
function usersOfAlgorithms() {
  const users = new Map();
  for (const operator of declared.operators.values()) {
    const reached = new Set();
    const bodyOf = (definition) => {
      reached.add(definition);
      return library.bodyOf(definition);
    };
    const before = reading(withOverrides({ bodyOf }), operator);
    for (const definition of [...reached].filter(({ form }) => form === 'method' || form === 'steps')) {
      users.set(definition, [...(users.get(definition) ?? []), { operator, before }]);
    }
  }
  return users;
}

const flattened = (items) => items.flatMap((item) => [item, ...flattened(item.children)]);

/** A link counts as one word, and a sign of arithmetic as a word too. */
function wordsOf(tokens) {
  const words = [...groupBy(tokens, ({ span }) => span.start).values()];
  return words.filter(([{ word }]) => /[\w+*/%<>=-]/.test(word));
}

const classOf = ([{ word }]) => (/^<(?:variable|number|string|member)>$/.test(word) ? word : 'word');

const users = usersOfAlgorithms();
const steps = [...users.keys()].flatMap((definition) =>
  flattened(library.itemsOf(definition)).map((item) => ({ definition, item, tokens: library.tokens(item.span) })),
);
const pools = groupBy(
  steps.flatMap(({ tokens }) => wordsOf(tokens)),
  classOf,
);

/** Another word of the document, of the same class. A variable is one of the same algorithm where there is one. */
function replacementFor(word, definition) {
  const differs = (other) => plainText(other).toLowerCase() !== plainText(word).toLowerCase();
  const local = wordsOf(library.tokens(definition.body)).filter((other) => classOf(other) === '<variable>');
  const pool = classOf(word) === '<variable>' && local.some(differs) ? local : pools.get(classOf(word));
  let other = word;
  while (!differs(other)) other = random.oneOf(pool);
  return other.map((token) => ({ ...token, span: word[0].span }));
}

/** Most changes leave a sentence that the grammar refuses. An emphasised step may still be a heading. */
function isRefused({ role }, tokens) {
  if (role !== 'step' || tokens.some(({ word }) => word === '*') || !tokens.some(({ word }) => word === '<variable>'))
    return false;
  return sentencesOf(tokens).some((sentence) => parseTokens('Sentence', sentence) instanceof Refusal);
}

function outcomeOf({ definition, item, tokens }, word, replacement) {
  const changed = tokens.toSpliced(tokens.indexOf(word[0]), word.length, ...replacement);
  if (isRefused(item, changed)) return 'a finding';
  const tokensOf = (span) => (span === item.span ? changed : library.tokens(span));
  const body = assemble(library.itemsOf(definition), definition.body, tokensOf);
  const source = withOverrides({ bodyOf: (other) => (other === definition ? body : library.bodyOf(other)) });
  for (const { operator, before } of users.get(definition).slice(0, 3)) {
    const { findings, tree } = reading(source, operator);
    if (findings !== before.findings) return 'a finding';
    if (tree !== before.tree) return 'another step tree';
  }
  const spell = (part) => part.map((token) => token.word).join(' ');
  const before = spell(tokens.slice(0, tokens.indexOf(word[0])));
  const change = {
    before,
    step: spell(tokens),
    from: spell(word),
    to: spell(replacement),
    texts: [word, replacement].map(plainText),
  };
  const kind = NO_EFFECT.find(([, applies]) => applies(change));
  return kind?.[0] ?? `line ${positionOf(item.span).line}: ${plainText(word)} > ${plainText(changed)}`;
}

test('each word of each step is deleted, or replaced by another', () => {
  const outcomes = steps.flatMap((step) =>
    wordsOf(step.tokens).map((word) =>
      outcomeOf(step, word, random.chance(0.5) ? [] : replacementFor(word, step.definition)),
    ),
  );
  const counts = [...groupBy(outcomes, (outcome) => outcome)].map(([outcome, { length }]) => `${length} ${outcome}`);
  console.log(`${outcomes.length} changes to ${steps.length} steps and cases:\n${counts.join('\n')}`);
  expect(steps.length).toBeGreaterThan(1324);
  expect(outcomes.filter((outcome) => outcome.startsWith('line '))).toEqual([]);
});

test('the manual lists each kind of change that has no effect', () => {
  const manual = readFileSync('docs/wording.md', 'utf8');
  expect(NO_EFFECT.map(([kind]) => kind).filter((kind) => !manual.includes(`| ${kind} |`))).toEqual([]);
});
