import { describe, expect, test } from 'vitest';
import { printExactJson } from '../../../src/base/exact-json.js';
import { textOf } from '../../../src/base/source.js';
import { diffSteps } from '../../../src/diff/diff-steps.js';
import { diffSources } from '../../../src/diff/diff-tables.js';
import { vectorsOf } from '../../../src/engine/vectors/vectors.js';
import { callToJson, outcomeToJson } from '../../../src/model/call.js';
import { fromPortable, toPortable } from '../../../src/model/portable.js';
import { boundsFor } from '../../../src/model/report.js';
import { TensorType } from '../../../src/model/tensor-type.js';
import { answer as tried } from '../../../src/playground/answer.js';
import { tableView } from '../../../src/render/table-view.js';
import { inferData, inferText, withJsonLine } from '../../../src/workspace/infer.js';
import { answer, CONFIG, found, read, TABLE } from '../../support/definitions.js';
import { MAX, VALUED, valuedSpec, withSlip } from '../../support/valued-operators.js';

const spec = valuedSpec();
const inferLine = (line) => withJsonLine(line, (json) => inferData(spec, json));

function jsonAnswer(op, args) {
  const outcome = inferLine(`{"op": "${op}", "args": {${args}}}`);
  return printExactJson(outcomeToJson(outcome));
}

const withSteps = (...steps) => valuedSpec({ f: { inputs: VALUED.top.inputs, steps } });
const X = '"x": {"dataType": "float", "shape": [2, 5], "value": [null, "ignored"]}';

describe('constant inputs', () => {
  test('a value on any other input is ignored', () => {
    expect(answer(spec, 'top(float[2,5]=[nan, "a"], int64[1]=[3])')).toBe('float[2,3]');
    expect(jsonAnswer('top', `${X}, "k": {"dataType": "int64", "shape": [1], "value": [3]}`)).toBe(
      '{"outputs":[{"dataType":"float","shape":[2,3]}]}',
    );
  });

  test.each([
    ['int64[1]=[3,4]', 'int64[1]=[3,4]', 'is given 2 elements, but its shape has 1'],
    ['int64[]=3', 'int64[]=3', 'int64[]=[1]'],
    ['int64[1,1]=[[3]]', 'int64[1,1]=[[3]]', 'flat list'],
    ['int64[2]=[1,2.5]', '2.5', `Write a whole number from -9223372036854775808 to ${MAX}`],
    ['int64[1]=[9223372036854775808]', '9223372036854775808', 'which int64 cannot hold'],
    ['float16[1]=[70000]', '70000', 'Write a number from -65504 to 65504'],
    ['int64[1]=[three]', 'three', 'which int64 cannot hold'],
    ['[3]', '[3]', 'Write its data type and shape, then its elements: `int64[1]=[3]`'],
    ['[4, -1]', '[4, -1]', '`int64[2]=[4,-1]`'],
    ['3', '3', '`int64[1]=[3]`'],
    ['int64[4,6]', 'int64[4,6]', '`int64[2]=[4,6]`'],
    ['int64[-1]', 'int64[-1]', '`int64[1]=[-1]`'],
    ['int64[n]=[3]', 'int64[n]=[3]', 'Write a number for each of its dimensions'],
  ])('%s is invalid', (input, place, words) => {
    const { kind, reason, at } = inferText(spec, `top(float[5], ${input})`);
    expect([kind, textOf(at), reason]).toEqual(['invalid', place, expect.stringContaining(words)]);
  });

  test.each(['[1]', '[1], "value": 3', '[1], "value": [null]', '["n"], "value": [3]'])(
    'so is the shape %s in JSON',
    (rest) => {
      expect(jsonAnswer('top', `${X}, "k": {"dataType": "int64", "shape": ${rest}}`)).toMatch(
        /^{"invalid":"`k` .* Write/,
      );
    },
  );

  test('a value that the steps read must be given', () => {
    expect(inferText(spec, 'top(float[5], int64[1])')).toEqual({
      kind: 'invalid',
      reason: expect.stringContaining('has no value. Write its element as a flat list: int64[1]=[1]'),
    });
  });

  test('the largest float may be written as it is usually printed', () => {
    expect(answer(spec, 'resize(float[0], float[1]=[3.4028235e38])')).toBe('float[0]');
  });

  test.each(['x', '(if x.rank > 1 then k else x)', '[k, x][0]'])('%s has no value', (tensor) => {
    expect(found(withSteps(`return tensor(x.type, ${tensor}.value)`))).toEqual([
      ['unknown-name', expect.any(String), expect.stringContaining('Write `constant: true`')],
    ]);
  });

  test('the table says so, and a diff shows it', () => {
    const [, row] = tableView(spec, spec.operators.get('top').table, (parts) => parts).rows;
    expect(row.name.map(({ text }) => text).join('')).toBe('k (constant)');
    const plain = valuedSpec({ f: { inputs: { x: '1 to N', k: ['int64', 1] }, steps: 'return x' } });
    expect(diffSources(plain, withSteps('return x')).changes).toMatchObject([{ subject: 'constant', effect: 'added' }]);
  });
});

describe('64-bit numbers', () => {
  const widest = `"x": {"dataType": "float", "shape": [${MAX}]}`;

  test('JSON keeps every digit', () => {
    expect(jsonAnswer('cut', `${widest}, "end": 9007199254740993`)).toContain('"shape":[9007199254740993]');
    expect(jsonAnswer('cut', `${widest}, "stride": 18446744073709551615`)).toContain('"shape":[1]');
    expect(printExactJson({ '1 "2': [2n ** 64n, 0.5, '3', Infinity] })).toBe(
      '{"1 \\"2":[18446744073709551616,0.5,"3",null]}',
    );
  });

  test.each([
    'float[1], end=9223372036854775808',
    'float[1], stride=-1',
    'float[9223372036854775808]',
    `float[${MAX},2]`,
  ])('cut(%s) is rejected', (args) => expect(answer(spec, `cut(${args})`)).toMatch(/^rejected: .*\d{19}/));

  test('vectors cover the steps, and read back as the same calls', () => {
    const { top, cut, where } = VALUED;
    const { vectors, missed } = vectorsOf(valuedSpec({ top, cut, where }), boundsFor(6));
    expect(missed).toEqual([]);
    const again = vectors.map(({ call }) => outcomeToJson(inferLine(printExactJson(callToJson(call)))));
    expect(again).toEqual(vectors.map(({ outcome }) => outcomeToJson(outcome)));
  });

  test('the try box has the limits and the number formats', () => {
    const page = fromPortable(toPortable(spec));
    expect(tried(page, `cut(float[${MAX}])`).text).toBe(`Gives float[${MAX}]`);
    expect(tried(page, 'resize(float[10], float[1]=[0.7])').text).toBe('Gives float[7]');
  });
});

describe('sizes that depend on the data', () => {
  test.each([
    ['[2, 2]', '[2,{"min":1,"max":4}]'],
    ['[1]', '[1,1]'],
    ['["n", 3]', '[2,{"min":1,"max":"3 * n"}]'],
  ])('the shape %s gives %s', (shape, sizes) => {
    expect(jsonAnswer('where', `"x": {"dataType": "float", "shape": ${shape}}`)).toContain(`"shape":${sizes}`);
  });

  test('a tensor type shows one', () => {
    const type = new TensorType('int64', [2, { min: 0, max: 4 }]);
    expect([String(type), type.elementCount]).toEqual(['int64[2,0..4]', 8n]);
  });

  test.each([
    'size > 1',
    '[size] == [1]',
    '1 in concat([1], [size])',
    'sum([if x.rank > 1 then 1 else size]) > 0',
    'tensor(int64, [size]).size > 0',
    'tensor(int64, [size]) == x',
    'distinct(repeat(size, 2))',
    'all([d > 0 for d in concat([], [size])])',
  ])('steps cannot test %s', (test) => {
    expect(found(withSteps('let size = between(0, 4)', `require ${test}`, 'return x'))).toEqual([
      ['step-fault', expect.any(String), expect.stringContaining('depends on the data')],
    ]);
  });

  test('a diff holds both ends', () => {
    const calls = diffSteps(
      valuedSpec({ where: VALUED.where }),
      valuedSpec(withSlip('where', ['1, x.size', '1, max(2, x.size)'])),
    ).calls;
    expect(calls).toMatchObject([
      { effect: 'answered differently', after: { outputs: [{ shape: [1, { min: 1, max: 2 }] }] } },
    ]);
  });
});

test.each([
  ['slice(x.shape, 1, 9)', '3,4'],
  ['slice(x.shape, 2, 1)', ''],
  ['repeat(7, 2)', '7,7'],
  ['[indexOf([5, 3, 3], d) for d in x.shape]', '3,1,3'],
])('%s is [%s]', (list, items) => {
  expect(answer(withSteps(`return tensor(x.type, ${list})`), 'f(float[2,3,4], int64[0]=[])')).toBe(`float[${items}]`);
});

describe('optable.yaml', () => {
  test('a constant in a cell makes a plain range', () => {
    expect(spec.operators.get('flatten').table.inputs[0].ranks).toMatchObject({ kind: 'range', min: 0, max: 4 });
  });

  test('a float format may be described', () => {
    const config = 'dataTypes: [float32, int32]\nnumberFormats: {float32: {precision: 3, minExponent: 0, largest: 99}}';
    const steps = TABLE.replace('broadcast(a.shape, b.shape)', '[cast(d, float32) for d in a.shape]');
    expect(answer(read(steps, `format: 1\n${config}`), 'mix(int32[9,11,500], int32[])')).toBe('int32[8,12,96]');
  });

  test.each([
    ['limits: {maxDimension: 9223372036854775808}', '9223372036854775808', `from 1 to ${MAX}`],
    ['constants: {big: 2^31}', '2^31', 'Write its digits'],
    ['constants: {int32: 1}', 'int32', 'Rename the constant'],
    ['constants: {N: 1}', 'N', 'means any rank'],
    ['numberFormats: {flat16: float16}', 'flat16', 'Did you mean `float16`'],
    ['numberFormats: {int32: half}', 'half', 'is not a known format'],
    ['numberFormats: {int32: {precision: 4, minExponent: -6}}', 'int32', 'largest: 448'],
    ['numberFormats: {int32: {precision: 4, minExponent: -6, largest: 0}}', '0', 'above 0'],
  ])('%s is an error', (line, place, words) => {
    expect(found(read(TABLE, `${CONFIG}${line}\n`))).toEqual([
      [expect.any(String), place, expect.stringContaining(words)],
    ]);
  });
});
