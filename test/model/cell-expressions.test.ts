import { expect, test } from 'vitest';
import { verbatim } from '../../src/base/source.js';
import { Functions } from '../../src/language/compile.js';
import { freeNames, inlineCalls } from '../../src/model/cell-expressions.js';
import { printExpression } from '../../src/model/print.js';
import { parseExpression } from '../support/definitions.js';

const located = (text) => verbatim({ path: '', text });

function parse(text, body = 'return n') {
  const functions = new Functions([], new Map([['f', { parameters: ['n'], steps: located(body), problems: [] }]]));
  const parameters = new Map([
    ['x', { kind: 'tensor' }],
    ['k', { kind: 'uint' }],
  ]);
  const problems = [];
  const expression = parseExpression(located(text), { parameters, functions }, problems);
  expect(problems.filter(({ severity }) => severity === 'error')).toEqual([]);
  return expression;
}

test.each([
  ['f(x.rank) * 2', 'require n > 0\nlet m = n + 1\nreturn m', '(x.rank + 1) * 2'],
  ['f(x.shape)', 'let [a, b] = n\nreturn b - a', 'x.shape[1] - x.shape[0]'],
  ['f(k)', 'return sum([k + n for k in [1, 2]])', 'sum([k_ + k for k_ in [1, 2]])'],
])('writes out %s', (text, body, expected) => {
  expect(printExpression(inlineCalls(parse(text, body)))).toBe(expected);
});

test('leaves a call that would grow without measure', () => {
  const doublings = Array.from({ length: 60 }, (_, i) => `let n${i + 1} = n${i || ''} + n${i || ''}`);
  expect(printExpression(inlineCalls(parse('f(k)', `${doublings.join('\n')}\nreturn n60`)))).toBe('f(k)');
});

test("a comprehension's variable is not free", () => {
  expect(freeNames(parse('sum([d + k for d in x.shape])'))).toEqual(['x', 'k']);
});
