import { expect, test } from 'vitest';
import { textOf } from '../../src/base/source.js';
import { parseCall } from '../../src/language/parse-call.js';
import { printCall } from '../../src/model/print.js';
import { read } from '../support/definitions.js';

const spec = read(`op: join
options: JoinOptions
inputs:
  bias: {types: any, ranks: N, optional: true}
  first: {types: any, ranks: N}
  rest: {types: any, ranks: N, variadic: true}
attributes:
  axis: {type: int}
  scale: {type: float, default: 1}
  mode: {type: [edge, nearest-neighbor], default: edge}
  to: {type: dataType, optional: true}
  flags: {type: list of bool, optional: true}
outputs:
  output: {types: any, ranks: N}
steps: return first
`);

function reprint(text) {
  const { call, error } = parseCall(text, spec);
  return error ? [textOf(error.span), error.message] : printCall(call, spec.operators.get('join'), spec);
}

test.each([
  'join(float32[2,3], [int32[], int32[1]], axis=-1)',
  'join(float32[], [], axis=0, bias=int32[4], scale=0.7, mode="nearest-neighbor", to=int32, flags=[true, false])',
  'join(float32[], [], scale=1/3)',
  'join(float32[n,3], [int32[m]], axis=n)',
  'join(rest=[], label="a \\"b\\"\\n")',
])('%s prints as it was written', (text) => {
  expect(reprint(text)).toBe(text);
});

test.each([
  [' join ( float32 [ 2 , 3 ] , [ ] , 1 , ) ', 'join(float32[2,3], [], axis=1)'],
  ['join(axis=−1, scale=–1e−2, label="a−b")', 'join(axis=-1, scale=-0.01, label="a−b")'],
  ['join(axis=1, rest=[], first=int32[])', 'join(int32[], [], axis=1)'],
  ['join(mode=edge, to="int32", scale=1e-5)', 'join(scale=0.00001, mode="edge", to=int32)'],
])('%s is read', (text, printed) => {
  expect(reprint(text)).toBe(printed);
});

test.each([
  ['jion()', 'jion', 'Did you mean `join`?'],
  ['constructor()', 'constructor', 'no operator'],
  ['join(flaot32[2])', 'flaot32', 'Did you mean `float32`?'],
  ['join(mode=egde)', 'egde', 'Did you mean `edge`?'],
  ['join(int32[], [], 1, 2)', '2', 'takes 3 arguments by position'],
  ['join(axis=1, int32[])', 'int32[]', 'follows one with a name'],
  ['join(int32[], first=int32[])', 'first', 'given twice'],
  ['join(int32[], int32[1], int32[2], axis=0)', 'axis', '`rest` is a list. Write its items in square brackets'],
  ['join(flags=true, false)', 'false', '`flags` is a list'],
  ['join(mdoe=edge)', 'mdoe', 'no argument `mdoe`. Did you mean `mode`?'],
  ['join(scale=1/0)', '1/0', 'divides by zero'],
  ['join(mode=“edge”)', '“', 'smart quote'],
  ['join(int32[2x3])', '2x3', 'Write a call as'],
  ['join(int32[2]', ']', 'Expected `)` or `,`'],
  ['join', 'n', 'Expected `(`'],
  ['', '', 'Expected a name'],
  [`join(${'['.repeat(20000)}`, '[', 'limit of 32'],
])('bad call %#', (text, place, words) => {
  expect(reprint(text)).toEqual([place, expect.stringContaining(words)]);
});
