// Ways for a call to drop out of the proof. None may end in a pass.
import { describe, expect, test } from 'vitest';
import { spaceOf } from '../../../src/engine/prove/calls.js';
import { proveWithin } from '../../../src/engine/prove/prove.js';
import { boundsFor } from '../../../src/model/report.js';
import { answer } from '../../support/definitions.js';
import { findingsOf, specOf, summaryOf } from '../../support/operators.js';

const FUNCTIONS = `functions:
  need: {parameters: [condition, value], steps: "require condition\\nreturn value"}
  upTo: {parameters: [count], steps: "return [i + 1 for i in range(count)]"}
`;
const rulesOf = (operator) => findingsOf(operator, {}, FUNCTIONS).map(({ rule }) => rule);

describe('a cell that rejects an accepted call is a fault', () => {
  const inputs = { x: 'N', y: 'N' };

  test.each([
    ['a rank', { output: 'size(broadcast(x.shape, y.shape)) * 0 + x.rank' }, 'f(float32[2], float32[3])'],
    ['the end of a range', { output: '0 to need(y.rank < 2, x.rank)' }, 'f(float32[], float32[1,1])'],
    ['a condition', { outputs: { output: ['any', 'N', 'when: need(x.rank < 1, true)'] } }, 'f(float32[1], float32[])'],
  ])('in %s', (_, table, call) => {
    expect(summaryOf({ inputs, ...table, steps: 'return x' }, {}, FUNCTIONS)).toEqual([`step-fault: ${call}`]);
  });

  test('but not where the steps reject that call first', () => {
    const steps = 'return tensor(x.type, broadcast(x.shape, y.shape))';
    expect(rulesOf({ inputs, output: 'size(broadcast(x.shape, y.shape))', steps })).toEqual([]);
  });
});

describe('a list of any length', () => {
  const operator = (...steps) => ({
    attributes: { n: 'uint' },
    outputs: { outputs: ['same as x', 'same as x', 'variadic: true'] },
    steps,
  });
  const EACH = '[x for _i in range(n)]';

  test.each([
    [`return ${EACH}`],
    [`return concat([x], reverse(${EACH}))`],
    ['return [x for _i in upTo(n)]'],
    ['require sum(range(n)) >= 0', `return ${EACH}`],
  ])('is within the bound on outputs where it has one for each item: %s', (...steps) => {
    expect(rulesOf(operator(...steps))).toEqual([]);
  });

  test.each([
    [`return take(${EACH}, 12)`],
    ['return [x for i in range(n) if i < 12]'],
    [`let all = ${EACH}`, 'return if n > 5000 then [x] else all'],
    [
      'require sum([1 / (i - 2000) for i in range(n)]) < 1',
      'require n <= 12',
      'return [x for _i in range(min(n, 12))]',
    ],
    ['require sum(range(2 * n)) >= 0', `return ${EACH}`],
    ['require sum(range(n)) >= 0', 'return [x for _i in range(13)]'],
    ['require [range(n)] == [range(x.size)]', 'return [x]'],
    ['require range(n) in [range(x.size)]', 'return [x]'],
    ['require distinct([range(n), range(x.size)])', 'return [x]'],
  ])('is a gap in the bounded proof otherwise: %s', (...steps) => {
    const spec = specOf(operator(...steps));
    const { gaps } = proveWithin(spaceOf(spec, spec.operators.get('f'), boundsFor(6)));
    expect(gaps[0].reason).toMatch(/list of any length, in `/);
  });

  test.each(['n in [2, 16]', '1 <= n <= 100', '1 <= n * n <= 300'])('is followed to its end given %s', (bound) => {
    const sized = (size) => ({
      attributes: { n: 'uint' },
      steps: [`require ${bound}`, `return tensor(x.type, [${size}])`],
    });
    expect(rulesOf(sized('sum(upTo(n))'))).toEqual([]);
    expect(summaryOf(sized('product([if i == 15 then 0 else 1 for i in range(n)])'))).toEqual([
      'step-fault: f(float32[], n=16)',
    ]);
  });
});

describe('the prover and the interpreter know the same values', () => {
  const choosing = (attributes, test) => ({
    attributes,
    output: '1',
    steps: `return tensor(x.type, if ${test} then [] else [1])`,
  });

  test('no call gives a float past the largest', () => {
    const operator = choosing({ r: 'float' }, 'r > 1e399');
    expect(answer(specOf(operator), 'f(float32[], r=1e400)')).toBe('rejected: r is past the largest 64-bit float');
    expect(rulesOf(operator)).not.toContain('output-rank');
  });

  test.each([
    [{ r: 'float = -1e400' }, 'r < -1e399'],
    [{ r: 'list of float = [1e400]' }, 'size(r) == 1 and r[0] > 1e399'],
    [{ r: `list of list of uint = [[${Array(13).fill(1)}]]` }, 'size(r) == 1 and size(r[0]) == 13'],
  ])('a default may be one that no call within the bounds gives: %j', (attributes, test) => {
    expect(summaryOf(choosing(attributes, test))).toEqual(['output-rank: f(float32[]) gives float32[]']);
  });

  test('a free string can be any, however many the steps name', () => {
    const words = `[${Array.from({ length: 1100 }, (_, at) => `"w${at}"`)}]`;
    expect(rulesOf(choosing({ s: 'string' }, `s not in ${words} and s == "other"`))).toEqual(['output-rank']);
  });

  test('a list may hold lists', () => {
    const attributes = { pads: 'list of list of int' };
    expect(rulesOf(choosing(attributes, 'any([size(pad) < 0 for pad in pads])'))).toEqual([]);
    expect(summaryOf(choosing(attributes, 'size(pads) == 2 and pads[1] == [-1]'))).toEqual([
      'output-rank: f(float32[], pads=[[], [-1]]) gives float32[]',
    ]);
  });
});

describe('no bound gives a never-accepted', () => {
  const variadic = { inputs: { x: ['any', 'N', 'variadic: true'] } };
  const outputs = { outputs: ['same as x', 'N', 'variadic: true'] };
  const ns = { ns: 'list of uint' };

  test.each([
    ['size(x) == 5000', variadic, 'x[0]'],
    ['x[0].type != int32 or size(x) > 4000', variadic, 'x[0]'],
    ['size(ns) == 100', { attributes: ns }],
    ['sum(ns) == 100 and all([n <= 1 for n in ns])', { attributes: ns }],
    ['x.type != int32 or y.rank > 40', { inputs: { x: 'N', y: 'N' } }],
    ['x.type != int32 or size([d for d in x.shape if d == 2]) == 20', {}],
    ['mode == "a" or x.rank == 30', { attributes: { mode: '[a, b]' } }],
  ])('require %s', (condition, table, result = 'x') => {
    const findings = findingsOf({ ...table, steps: [`require ${condition}`, `return ${result}`] });
    expect(findings.map(({ rule }) => rule)).toEqual(['undecided']);
  });

  test.each([
    ['size(pads) == 1 and size(pads[0]) == 40', { attributes: { pads: 'list of list of int' } }, 'x'],
    ['n > 40', { attributes: { n: 'uint' }, outputs }, '[x for _i in range(n)]'],
  ])('and an accepted call past the bounds gives a pass: require %s', (condition, table, result) => {
    expect(findingsOf({ ...table, steps: [`require ${condition}`, `return ${result}`] })).toEqual([]);
  });

  test('the verdict names the calls that were not found', () => {
    const steps = ['require x.type != int32 or y.rank > 40', 'return x'];
    expect(summaryOf({ inputs: { x: 'N', y: 'N' }, steps })).toEqual([
      expect.stringContaining('within the bounds, no accepted call was found in which x is int32.'),
    ]);
  });

  test.each([
    ['all([t.type != int32 for t in x])', variadic, 'x[0]'],
    ['all([t.rank > 0 for t in x])', variadic, 'x[0]'],
    ['x[0].rank > 0', variadic, 'x[0]'],
    ['size(ns) > 0 and all([n < x.rank for n in ns])', { attributes: ns }],
    ['x.shape == concat(y.shape, [1])', { inputs: { x: 'N', y: 'N' } }],
  ])('but there is one where no length helps: require %s', (condition, table, result = 'x') => {
    expect(rulesOf({ ...table, steps: [`require ${condition}`, `return ${result}`] })).toEqual(['never-accepted']);
  });
});

describe('a value of an enum', () => {
  test.each([
    ['[a, b, c]', 'mode == "a"'],
    ['"[a, b, c]" = a', 'mode == "a"'],
    ['list of [a, b, c]', 'all([each == "a" for each in mode])'],
  ])('that is always rejected is never accepted: %s', (type, test) => {
    expect(summaryOf({ attributes: { mode: type }, steps: [`require ${test}`, 'return x'] })).toEqual([
      expect.stringMatching(/^never-accepted: mode may be `b` or `c`, but/),
    ]);
  });

  test('needs only one accepted call', () => {
    const steps = ['require mode == "a" or x.rank == 3', 'return x'];
    expect(summaryOf({ attributes: { mode: '[a, b]' }, steps })).toEqual([]);
  });
});
