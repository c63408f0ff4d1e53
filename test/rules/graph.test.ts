import { expect, test } from 'vitest';
import { checkSpecification } from '../support/check.js';
import { alone, brief, found, graphDocument, OPS, without } from '../support/graph-document.js';

test('a document that keeps its conventions has no finding, and no ignored step', () => {
  const { findings, steps } = graphDocument();
  expect([findings, steps.ignored, steps.read]).toEqual([[], 0, steps.total]);
});

const SLIPS = [
  [' : Settings', ''],
  ['[EnforceRange] ', ''],
  without('can not build'),
  ['|x|, |y|, and', '|x| and'],
  ['{{RangeError}}', '{{TypeError}}'],
  ['"mix"', '"mixing"'],
  ['given |depth| and', 'given'],
  without('then add it'),
  without('source'),
];

test('each convention has its warning, for the odd operator alone, with or without the others', () => {
  const spec = graphDocument(SLIPS);
  const of = (ops) => checkSpecification(spec, { ops, maxRank: 1 }).findings.map(({ rule, ops }) => `${rule} ${ops}`);
  const rules = [
    'odd-options',
    'range-not-enforced',
    'odd-first-step',
    'operand-not-validated',
    'odd-exception',
    'argument-not-recorded',
    'odd-operator-name',
    'operand-not-connected',
    'result-not-connected',
  ];
  expect(of(['mix'])).toEqual(rules.map((rule) => `${rule} mix`));
  expect([of(undefined), of(['fuse'])]).toEqual([of(['mix']), []]);
});

test('one operator of many is odd only where most others agree', () => {
  const ops = Array.from({ length: 18 }, (_, index) => `op${'abcdefghijklmnopqr'[index]}`);
  const slip = [without('can not build')];
  const ofFirst = (edited) => found(slip, { ops, edited }).filter((each) => each.includes('opa'));
  expect(ofFirst(['opa'])).toEqual([expect.stringMatching(/^odd-first-step opa/)]);
  // Half of all do as it does.
  expect(ofFirst(ops.filter((_, index) => index % 2 === 1 || index === 0))).toEqual([]);
  expect(ofFirst(['opb'])).toEqual([]);
});

test('operands out of order', () => {
  expect(found([['to |x| and |y|', 'to |y| and |x|']])).toEqual(['odd-operand-order mix add it']);
});

test('three operators make no convention', () => {
  expect(found(SLIPS, { ops: OPS.slice(0, 3) })).toEqual([]);
});

test('a miswired step needs no convention', () => {
  expect(alone([' (if it exists)', ''])).toEqual(['miswired mix |settings|.{{mixSettings/extra}}']);
  expect(alone(['Return |out|', 'Return |x|'])).toEqual(['miswired mix Return |x|']);
});

test.each([
  ['x', []],
  ['y', ['doc-result mix **Returns:**']],
])('"Returns" states the shape of %s', (name, expected) => {
  const spec = graphDocument([['The result.', `A tensor of the same shape as \`${name}\`.`]], { ops: ['mix'] });
  expect(brief(checkSpecification(spec, { maxRank: 1 }).findings)).toEqual(expected);
});

test("a link to another interface's member", () => {
  expect(alone(['The result.', "It has x's {{Buffer/type}}."])).toEqual(['foreign-link mix {{Buffer/type}}']);
  expect(alone(['The result.', 'It fills a {{Buffer}} of that {{Buffer/type}}.'])).toEqual([]);
  expect(alone(['The result.', 'See [=Buffer/reading=].'])).toEqual([]);
});
