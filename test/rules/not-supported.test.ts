import { expect, test } from 'vitest';
import { textOf } from '../../src/base/source.js';
import { limitsJson } from '../../src/render/limits.js';
import { notSupported } from '../../src/rules/not-supported.js';
import { edit, read, TABLE } from '../support/definitions.js';
import { readSteps } from '../support/prose.js';

const SPEC = read(edit(TABLE, '1 to N', '1 to N\n    required: {types: [float32], ranks: 1 to 5}'));
const operand = (dataTypes, min, max) => ({ dataTypes, rankRange: { min, max } });
const ALL = { a: operand(['float32'], 1, 5), b: operand(['float32'], 0, 8), output: operand(['float32'], 1, 8) };
const findings = (limits, spec = SPEC) =>
  notSupported(spec, { path: 'limits.json', text: typeof limits === 'string' ? limits : JSON.stringify(limits) });

test('more keys, types and ranks are accepted', () => {
  const a = { ...operand(['int4', 'float32'], 0, 9), layout: 'nhwc' };
  const limits = { layout: 'nhwc', constant: ALL.a, mix: { ...ALL, a, fast: true } };
  expect([findings(limits), findings(JSON.stringify(limits, null, '\t').replaceAll('\n', '\r\n'))]).toEqual([[], []]);
});

test("a source's own limits.json supports it", () => {
  for (const spec of [SPEC, readSteps('1. Return |input|.').spec]) expect(findings(limitsJson(spec), spec)).toEqual([]);
});

test.each([
  [{ mix: { ...ALL, a: operand(['int32'], 1, 5) } }, 'a', 'requires `float32` for'],
  [{ mix: { ...ALL, a: operand(['float32'], 2, 3) } }, 'a', 'requires rank 1 and rank 4 to 5 for'],
  [{ mix: { ...ALL, b: operand([], 0, 8) } }, 'b', 'requires `float32` for'],
  [{ mix: { ...ALL, output: undefined } }, 'output', 'no limits for `output`'],
  [{}, undefined, 'lacks `mix`'],
])('a lack is reported: %j', (limits, name, words) => {
  expect(findings(limits)).toMatchObject([
    { rule: 'not-supported', ops: ['mix'], message: expect.stringContaining(words), ...(name && { operand: name }) },
  ]);
});

test.each([
  ['\n', 'invalid-value', ''],
  ['[1]', 'invalid-value', ''],
  ['{"mix": {]}', 'yaml-syntax', ']'],
  [{ mix: 3 }, 'invalid-value', '3'],
  [{ mix: { ...ALL, a: { dataTypes: [] } } }, 'missing-key', '"a"'],
  [{ mix: { ...ALL, a: { dataTypes: [], rankRange: { min: 0, maximum: 2 } } } }, 'missing-key', '"rankRange"'],
  [{ mix: { ...ALL, a: operand('float32', 1, 5) } }, 'invalid-value', '"float32"'],
  [{ mix: { ...ALL, a: operand([{}], 1, 5) } }, 'invalid-value', '{}'],
  [{ mix: { ...ALL, a: operand([], -1, 5) } }, 'invalid-value', '-1'],
  [{ mix: { ...ALL, a: operand([], 4, 2) } }, 'invalid-value', '2'],
])('a file of the wrong form gets only a located error: %j', (limits, id, text) => {
  const found = findings(limits).map(({ rule, span, loadFailure }) => [rule, textOf(span), loadFailure]);
  expect(found).toEqual([[id, text, true]]);
});
