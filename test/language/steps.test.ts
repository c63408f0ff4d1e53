import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { textOf } from '../../src/base/source.js';
import { BUILTIN_NAMES } from '../../src/model/builtins.js';
import { answer, found, withSteps } from '../support/definitions.js';

describe('what steps mean', () => {
  test.each([
    '1 + 2 * 3 == 7',
    '10 - 3 - 2 == 5 and 12 / 2 / 3 == 2',
    '-7 % 3 == 2 and - 7 % 3 == 2 and 3 -1 == 2 and --1 == 1',
    'floor(10 * 0.7) == 7 and 1e-5 * 100000 == 1 and .5 == 1 / 2',
    'not 1 == 2',
    'true or false and false',
    'not (not true and false) and not (not false and false)',
    '(if true then 1 else 2 + 3) == 1',
    '1 + (if false then 1 else if false then 2 else 3) == 4',
    '1 < 2 <= 2 and not (1 < 3 < 2)',
    '2 in x.shape and 7 not in x.shape',
    'x.shape == [2, 3,] and x.rank == 2 and x.size == 6 and x.type == float32 and x.type == "float32"',
    '[d * 2 for d in x.shape if d > 2] == [6]',
    '[if d > 2 then 0 else d for d in x.shape] == [2, 0]',
    '[[i, 5][1] for i in [1, 2] if i in [j for j in [1]]] == [5]',
    '[axis for axis in [5]] == [5] and axis == 0',
    'given(axis) and not given(bias)',
    'not given(bias) or bias.rank == 9',
    'layout == "nchw" and layout in [\'nchw\']',
    'not isList(parts) and parts == 2',
    'reverse(range(1, 4)) == [3, 2, 1] and max([1, 5]) == max(5, 2)',
    'largest(int32) == 2147483647 and not broadcastable([2], [3])',
  ])('%s', (condition) => {
    const spec = withSteps(`require ${condition}\nreturn x`);
    expect(found(spec)).toEqual([]);
    expect(answer(spec, 'f(float32[2,3])')).toBe('float32[2,3]');
    expect(answer(withSteps(`require not (${condition})\nreturn x`), 'f(float32[2,3])')).toMatch(/^rejected/);
  });

  test('a statement continues inside brackets and before else, around comments', () => {
    const spec = withSteps(`let [rows, columns] = [ # a ) in a comment
  x.shape[0],

  x.shape[1]
]
require rows < columns
  else "not # a comment ( \\"wide\\""
return [tensor(int32, [columns]), x]`);
    expect(answer(spec, 'f(float32[2,3])')).toBe('int32[3], float32[2,3]');
    expect(answer(spec, 'f(float32[3,2])')).toBe('rejected: not # a comment ( "wide"');
  });

  test('names may hide built-in ones, and be set again', () => {
    const spec = withSteps(
      'let size = size(x.shape)\nlet size = size + 1\nlet int32 = 4\nlet __proto__ = [size, int32]\nreturn tensor(x.type, reverse(__proto__))',
      { reverse: ['constructor', 'return concat(constructor, [9])'] },
    );
    expect(answer(spec, 'f(float32[2,3])')).toBe('float32[3,4,9]');
  });

  test('a function takes absent arguments, calls a later one, and rejects the whole call', () => {
    const spec = withSteps('return pick(bias, x)', {
      pick: ['first, second', 'return flat(if given(first) then first else second)'],
      flat: ['t', 'require t.rank > 0 else "a scalar"\nreturn tensor(t.type, [t.size])'],
    });
    expect(answer(spec, 'f(float32[2,3])')).toBe('float32[6]');
    expect(answer(spec, 'f(float32[2,3], bias=int32[])')).toBe('rejected: a scalar');
  });

  test('the manual lists every built-in function', () => {
    const manual = readFileSync(new URL('../../docs/step-language.md', import.meta.url), 'utf8');
    expect(BUILTIN_NAMES.filter((name) => !manual.includes(`\`${name}(`))).toEqual([]);
  });
});

describe('errors', () => {
  test.each([
    ['require axsi < 2', 'unknown-name', 'axsi', 'Did you mean `axis`?'],
    ['require x.type == flaot32', 'unknown-name', 'flaot32', 'Did you mean `float32`?'],
    ['require x.rnak == 1', 'unknown-name', 'rnak', 'Did you mean `rank`?'],
    ['require prodcut(x.shape) > 1', 'unknown-name', 'prodcut', 'Did you mean `product`?'],
    ['require toString(x)', 'unknown-name', 'toString', 'no function'],
    ['require layout == "nhcw"', 'unknown-name', '"nhcw"', 'can only be `nchw` or `nhwc`'],
    ['require layout in ["nchw", "hw"]', 'unknown-name', '"hw"', 'can only be'],
    ['require layout == nchw', 'unknown-name', 'nchw', 'in quotes: "nchw"'],
    ['require all([d > 0 for d in x.shape]) and d > 0', 'unknown-name', 'd', 'not declared'],
    ['require tensor(layout, []) == x', 'unknown-name', 'layout', 'not a data type'],
    ['require take(x.shape) == []', 'wrong-arguments', 'take(x.shape)', 'Write take(list, count)'],
    ['require broadcastsTo(x, [1])', 'wrong-arguments', 'x', 'Add `.shape`'],
    ['require concat(x.shape, 1) == []', 'wrong-arguments', '1', 'square brackets'],
    ['require given(x.rank)', 'wrong-arguments', 'x.rank', 'bare name'],
    ['require x.rank', 'step-fault', 'x.rank', 'Expected a boolean, but `x.rank` is a number'],
    ['require x.shape == 2', 'step-fault', '2', 'Expected a list of numbers'],
    ['require [1, true] == []', 'step-fault', 'true', 'Expected a number'],
    ['require if true then 1 else true', 'step-fault', 'true', 'the same kind'],
    ['let [p, q] = [1]', 'step-fault', '[1]', '2 names cannot take a list of 1 item'],
    ['let [p, p] = x.shape', 'duplicate-name', 'p', 'twice'],
    ['let spare = 1', 'unused-variable', 'spare', 'never read'],
    ['require layout == “nchw”', 'step-syntax', '“', 'smart quote'],
    ['require true else "open', 'step-syntax', '"', 'not closed'],
    ['require true else because', 'step-syntax', 'because', 'a reason in double quotes'],
    ['require axis = 1', 'step-syntax', '=', 'Write `==`'],
    ['require true && true', 'step-syntax', '&&', 'Write `and`'],
    ['require axis ≤ 1', 'step-syntax', '≤', 'Write `<=`'],
    ['require true if true else false', 'step-syntax', 'if', '`if condition then a else b`'],
    ['require x.shape[1:] == []', 'step-syntax', ':', '`take(xs, n)`'],
    ['require (axis < 1', 'step-syntax', '1', 'Expected `)`'],
    ['require axis <', 'step-syntax', '<', 'Expected a value'],
    ['require 1. < axis', 'step-syntax', '', 'found a space'],
    ['require axis\u200b < 1', 'step-syntax', '\u200b', 'U+200B'],
    ['requier true', 'step-syntax', 'requier', 'Did you mean `require`?'],
    ['let in = 1', 'step-syntax', 'in', 'word of the step language'],
    ['return x', 'step-syntax', 'return x', 'never runs'],
  ])('%s', (step, rule, place, words) => {
    expect(found(withSteps(`${step}\nreturn x`))).toEqual([[rule, place, expect.stringContaining(words)]]);
  });

  test.each([
    ['require true', 'step-syntax', 'require true', 'Add a `return`'],
    ['return x.shape', 'step-fault', 'x.shape', 'Expected a tensor or a list of tensors'],
    ['return tensor(x.type, x.shape + 1)', 'step-fault', 'x.shape', 'Expected a number'],
  ])('%s, as the last step', (step, rule, place, words) => {
    expect(found(withSteps(step))).toEqual([[rule, place, expect.stringContaining(words)]]);
  });

  test('one run finds every error, and none that follows from another', () => {
    const spec = withSteps(
      'let s = (1 +\nrequire s > axes\nlet t = nope(s)\nrequire t[0].rank\nreturn tensor(x.type, t)',
    );
    expect(found(spec).map(([, place]) => place)).toEqual(['+', 'axes', 'nope', 't[0].rank']);
    expect(spec.operators.get('f').broken).toBeDefined();
  });

  test('a warning leaves the operator able to run, and unpacked or _ names give none', () => {
    const spec = withSteps('let spare = 1\nlet _fine = 2\nlet [p, q] = x.shape\nreturn x');
    expect(spec.findings.map(({ severity }) => severity)).toEqual(['warning']);
    expect(answer(spec, 'f(int32[1,2])')).toBe('int32[1,2]');
  });

  test('wrong arguments to a function are reported at the call, with the place inside', () => {
    const spec = withSteps('return flat(x.shape)', { flat: ['t', 'return tensor(t.type, [])'] });
    expect(found(spec)).toEqual([['wrong-arguments', 'flat(x.shape)', expect.stringContaining('Expected a tensor')]]);
    expect(textOf(spec.findings[0].related[0].span)).toBe('t');
  });

  test('an error inside a function is reported once, for its callers, and also where there are none', () => {
    const functions = { bad: ['t', 'return y'] };
    const ops = (steps) => withSteps(steps, functions).findings.map((finding) => finding.ops);
    expect(ops('require bad(x) == bad(1)\nreturn x')).toEqual([['f']]);
    expect(ops('return x')).toEqual([[]]);
  });

  test('recursion is refused', () => {
    const spec = withSteps('return p(x)', { p: ['t', 'return q(t)'], q: ['t', 'return p(t)'] });
    expect(found(spec)).toEqual([['recursive-function', 'p', expect.stringContaining('p → q → p')]]);
  });
});

describe('limits', () => {
  test.each([
    ['brackets', `require ${'('.repeat(20000)}true${')'.repeat(20000)}`],
    ['open lists', `require ${'['.repeat(20000)}`],
    ['conditionals', `require ${'if '.repeat(20000)}`],
    ['a long sum', `require ${'1 + '.repeat(20000)}1 > 0`],
    ['signs', `require ${'not '.repeat(20000)}true`],
    ['indexes', `require x.shape${'[0]'.repeat(20000)}`],
    ['chained comparisons, which double', `require ${'true == ('.repeat(30)}true${') == true'.repeat(30)}`],
    ['lists of lists', `let a = 1\n${'let a = [a]\n'.repeat(10)}require a == a`],
    ['digits', 'require 1e999999999 > 0'],
  ])('%s', (_, step) => {
    expect(withSteps(`${step}\nreturn x`).findings.map(({ rule }) => rule)).toEqual(['input-limit']);
  });

  test.each([
    [8, []],
    [9, ['input-limit']],
    [100, ['input-limit']],
  ])('a chain of %i functions', (count, rules) => {
    const chain = Array.from({ length: count }, (_, i) => [
      `g${i}`,
      ['t', `return ${i + 1 < count ? `g${i + 1}(t)` : 't'}`],
    ]);
    for (const order of [chain, chain.toReversed()]) {
      const { findings } = withSteps('return g0(x)', Object.fromEntries(order));
      expect([...new Set(findings.map(({ rule }) => rule))]).toEqual(rules);
    }
  });

  test('a huge range is a fault when it runs', () => {
    const spec = withSteps('require size(range(4000000000)) > 0\nreturn x');
    expect(answer(spec, 'f(int32[])')).toMatch(/^fault: .*limit/);
  });
});
