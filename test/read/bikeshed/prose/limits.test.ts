import fc from 'fast-check';
import { expect, test } from 'vitest';
import { nodesIn } from '../../../../src/model/steps.js';
import { FUZZ } from '../../../support/fuzz.js';
import { algorithm, option, output, readSteps, THROW } from '../../../support/prose.js';

const RETURN = '1. Return |input|.';
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index)).join('');
const letBe = (value) => `1. Let |n| be ${value}.\n${output('« |n| »')}`;
const nest = (count, wrap, core) => Array.from({ length: count }).reduce(wrap, core);

test.each([
  ['20,000 brackets', letBe(`${'('.repeat(20_000)}1${')'.repeat(20_000)}`), 'longer than'],
  ['13 brackets', letBe(`${'('.repeat(13)}1${')'.repeat(13)}`), 'nest more than'],
  ['a sum of 50,000 terms', letBe(`1${' + 1'.repeat(50_000)}`), 'longer than'],
  ['phrases that invite backtracking', letBe(`${'the sum of '.repeat(90)}?`), 'Reading stopped at “?”'],
  ['choices that invite backtracking', `1. If ${nest(11, (inner) => `(1 if ${inner} is 1 or ?`, '1')}, ${THROW}.`, ''],
  [
    'a choice that is used many times over',
    letBe(nest(6, (inner) => `(1 if 1, 2, 3, 4, 5, 6, 7 or 8 is ${inner}, or 2 otherwise)`, '1')),
    'intricate',
  ],
  ['20,000 sentences in a step', `1. ${times(20_000, (index) => `Ponder ${index}. `)}`, 'sentences'],
  ['5,000 steps', times(5000, () => '1. Do nothing.\n'), 'more than 2000 lines'],
  ['500 levels of substeps', times(500, (depth) => `${'    '.repeat(depth)}1. If 1 is 1:\n`), 'nests more than'],
  [
    '1,000 branches',
    `1. If 1 is 2, do nothing.\n${times(1000, () => `1. Otherwise, if ${option('axis')} is 2, ${THROW}.\n`)}`,
    'branches',
  ],
])('%s: refused, and the other operator is read', (_, steps, reason) => {
  const { spec, fold, answer } = readSteps(steps);
  expect(new Set(spec.findings.map(({ rule, ops }) => `${rule} ${ops}`))).toEqual(new Set(['unread-step fold']));
  expect(spec.findings[0].message).toContain(reason);
  expect([fold(), answer('spin(int32[1])')]).toEqual(['unread', 'int32[1]']);
});

const helper = (index, steps) => algorithm(`To <dfn>level ${index}</dfn> given number |n|, run these steps:`, steps);
const calling = (index) => `([=level ${index}=] given |n|)`;

test.each([
  ['calls itself', helper(0, `1. Return ${calling(1)}.`) + helper(1, `1. Return ${calling(0)}.`)],
  [
    'call each other more than',
    times(300, (index) => helper(index, `1. Return ${calling(index + 1)} + ${calling(index + 1)}.`)),
  ],
])('algorithms: %s', (reason, helpers) => {
  const { spec, fold } = readSteps(letBe('the result of [=level 0=] given 1'), helpers);
  expect([spec.findings.map(({ message }) => message), fold()]).toEqual([[expect.stringContaining(reason)], 'unread']);
});

test('a loop that never ends is a fault', () => {
  const { outcomeOf } = readSteps(`1. While 1 is 1, do nothing.\n${RETURN}`);
  expect(outcomeOf('fold(int32[1])').reason).toContain('do not end');
});

/** Reading throws nothing, every span lies in the file, and a call gets an answer. */
function survives(steps) {
  const { spec, fold } = readSteps(steps, helper(0, '1. Return |n|.'));
  const nodes = nodesIn(spec.operators.get('fold').algorithm?.body ?? []);
  const spans = [...spec.findings, ...nodes].map(({ span }) => span);
  expect(spans.filter(({ file, start, end }) => !(start >= 0 && start <= end && end <= file.text.length))).toEqual([]);
  expect(fold('sizes=[1, 2]')).toMatch(/^(?:\w+\[|rejected|fault|unread|$)/);
}

const { steps } = fc.letrec((tie) => {
  const form = (...forms) =>
    fc.oneof(
      { maxDepth: 3, depthSize: 'medium' },
      ...forms.map((text) =>
        fc
          .tuple(...text.split(/<(\w+)>/).map((part, index) => (index % 2 ? tie(part) : fc.constant(part))))
          .map((parts) => parts.join('')),
      ),
    );
  return {
    atom: fc.constantFrom(
      '|input|',
      '|a|',
      '|b|',
      '|options|',
      'it',
      'that',
      '[=this=]',
      '0',
      '2.5',
      '"left"',
      'true',
      'failure',
      '« »',
      "|input|'s shape",
      ...['sizes', 'axis', 'extra', 'cut', 'label'].map(option),
    ),
    value: form(
      ...[
        '<atom>',
        '<atom>',
        '<value> + <value>',
        '(<value> / <value>)',
        '« <value>, <value> »',
        '<atom>[<value>]',
        "<atom>'s size",
        "<atom>'s rank",
        "<atom>'s descriptor",
      ],
      ...[
        '(<value> if <test>, or <value> otherwise)',
        'the sum of <value>',
        'the range <value> to <value>, exclusive',
        'a new MLOperand',
        'an operator given <value>',
      ],
      ...[
        '([=level 0=] given <value>)',
        '([=bidirectionally broadcasting=] <value> and <value>)',
        '([=creating an MLOperand=] given <value>)',
        'the last 2 items of <value>',
      ],
    ),
    test: form(
      ...[
        '<atom> exists',
        '<value> is <value>',
        '<value> is less than <value>',
        '<test> and <test>',
        '<test>, or if <test>',
        'any item of <value> is <value>',
        '<value> contains <value>',
      ],
      ...[
        '<value> returns failure',
        '<value> is its allowed rank',
        '<value> is a [=valid dimension=]',
        '<value> and <value> are equal',
        '<value> is not empty or is <value>',
      ],
    ),
    statement: form(
      ...[
        'let |a| be <value>',
        'let « |a|, |b| » be <value>',
        'set <value> to <value>',
        'append <value> to <value>',
        'return <value>',
        THROW,
        'break',
        'swap <value> and <value>',
      ],
      ...[
        'if <test>, then <statement>',
        'otherwise, <statement>',
        'for each |b| of <value>, <statement>',
        'if <test>:',
        'switch on <value>:',
        'assert: <test>',
      ],
    ),
    steps: fc
      .array(
        fc.tuple(
          fc.constantFrom('1. ', '1. ', '1. ', '    1. ', '        1. ', '    : ', '    :: ', '', '\n'),
          tie('statement'),
        ),
        { maxLength: 6 },
      )
      .map((lines) => lines.map(([marker, text]) => `${marker}${text}.`).join('\n')),
  };
});

const LONG = 3_600_000;

test('any steps of the grammar survive', () => fc.assert(fc.property(steps, survives), FUZZ), LONG);

test(
  'any damage to them survives',
  () => {
    const debris = fc.oneof(
      fc.string({ unit: 'binary', maxLength: 4 }),
      fc.constantFrom('|', '[=', '=]', '{{', '«', '(', '\n', '\r', '<div>', '</div>', '<dfn>', '<!--', "'s", '*'),
    );
    const damage = fc.array(fc.tuple(fc.nat(), fc.nat(12), debris), { maxLength: 3 });
    const damaged = (text, [place, cut, added]) =>
      text.slice(0, place % (text.length + 1)) + added + text.slice((place % (text.length + 1)) + cut);
    fc.assert(
      fc.property(steps, damage, (text, edits) => survives(edits.reduce(damaged, text))),
      FUZZ,
    );
  },
  LONG,
);
