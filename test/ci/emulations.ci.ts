// Edits the emulations in WebNN's document. A right rewrite must change no finding, and a wrong edit must add one.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Workspace } from '../../src/workspace/workspace.js';
import { block, checkCode } from '../support/code-document.js';
import { sharedPath } from '../support/shared-data.js';

const TEXT = readFileSync(sharedPath('data', 'webnn/index.bs'), 'utf8');
const workspace = new Workspace({ followsEdits: true });

/** Replaces the first `from` after the start of an operator's emulation, or the whole function if `from` is empty. */
function edited(op, from, to) {
  const start = TEXT.indexOf(`function ${op}(`);
  const indent = / *$/.exec(TEXT.slice(start - 20, start))[0];
  const old = from || TEXT.slice(start, TEXT.indexOf(`\n${indent}}`, start) + indent.length + 2);
  const at = TEXT.indexOf(old, start);
  expect(at, from).toBeGreaterThan(0);
  return TEXT.slice(0, at) + to + TEXT.slice(at + old.length);
}

const counts = new Map();
async function addedBy(op, from, to) {
  const count = async (text) => {
    const { findings, code } = await checkCode(text, { ops: [op] }, workspace);
    return { findings: findings.filter(({ rule }) => rule !== 'code-example'), tested: code.emulations };
  };
  if (!counts.has(op)) counts.set(op, (await count(TEXT)).findings.length);
  const { findings, tested } = await count(edited(op, from, to));
  return {
    added: findings.length - counts.get(op),
    tested,
    messages: findings.map(({ message }) => message).join('\n'),
  };
}

test.each([
  ['relu', '', 'function relu(b, x) { return b.clamp(x, {minValue: 0, maxValue: Infinity}); }'],
  ['relu', '', 'const relu = (b, x) => b.where(b.greater(x, b.constant(x.dataType, 0n)), x, b.sub(x, x));'],
  ['gelu', '', 'function gelu(g, x) { return half(g, x); }\nfunction half(h, v) { return h.mul(v, h.erf(v)); }'],
  [
    'elu',
    '',
    'function elu(builder, x, {alpha, label}) { return builder.add(x, builder.constant(x.dataType, alpha), {label}); }',
  ],
  ['linear', 'options.beta));', 'options.beta), options);'],
  ['hardSwish', '', "function hardSwish(builder, x) { return ['abs', 'neg'].reduce((v, op) => builder[op](v), x); }"],
  [
    'sigmoid',
    '',
    'function sigmoid(builder, ...args) { const [x] = args; return builder.reciprocal(builder.exp(x)); }',
  ],
  ['softmax', 'builder.sub(input, maxX)', 'builder.sub(input, builder.expand(maxX, structuredClone(input.shape)))'],
  [
    'softmax',
    'builder.reduceMax(input, {axes: [axis], keepDimensions: true})',
    'builder.reshape(builder.reduceMax(input, {axes: new Uint32Array([axis])}), input.shape.with(axis, 1))',
  ],
  ['reduceLogSum', '(input, options)', '(input, {axes: options.axes, keepDimensions: options.keepDimensions})'],
  [
    'reduceLogSumExp',
    'builder.exp(input), options',
    'builder.exp(input), {...options, axes: options.axes ?? input.shape.keys()}',
  ],
  [
    'clamp',
    '',
    "function clamp(builder, x, o) { for (const [k, f] of [['minValue', 'max'], ['maxValue', 'min']]) if (k in o) x = builder[f](x, builder.constant(x.dataType, o[k])); return x; }",
  ],
  ['prelu', 'slope, builder.min(', 'squeeze(builder, unsqueeze(builder, slope, [0]), [0]), builder.min('],
  ['gemm', 'builder.transpose(a)', 'builder.transpose(a, {permutation: [1, 0]})'],
  ['gruCell', 'const inputSize = input.shape[1];', 'const [, inputSize] = input.shape;'],
  ['lstm', 'const batchSize = input.shape[1];', 'const {shape: [, batchSize]} = input;'],
  ['quantizeLinear', "{'minValue': 0, 'maxValue': 255}", '{minValue: 0, maxValue: 2 ** 8 - 1}'],
  ['batchNormalization', '[1, input.shape[options.axis], 1, 1]', '[input.shape[1], 1, 1]'],
])('a right rewrite of %s adds no finding: %s %s', async (...edit) => {
  const { messages, ...result } = await addedBy(...edit);
  expect(result, messages).toEqual({ added: 0, tested: 1 });
});

test.each([
  ['relu', ', input);', ', builder.reduceMax(input));'],
  ['relu', 'builder.max(', 'builder.greater('],
  ['relu', 'builder.max(', 'builder.matmul('],
  ['elu', 'options.alpha', 'options.alhpa'],
  ['tanh', 'builder.constant(input.dataType, 2)', 'builder.constant(2, input.dataType)'],
  ['softsign', 'builder.constant(input.dataType, 1)', 'builder.constant(1)'],
  ['softplus', 'input.dataType', 'input.dataType()'],
  ['sign', 'builder.greater(input, zero)', 'builder.max(input, zero)'],
  ['prelu', 'slope, builder', 'builder.reduceMax(slope), builder'],
  ['clamp', 'builder.max(input, builder', 'builder.max([input], builder'],
  ['softmax', 'expX, {axes: [axis]', 'expX, {axes: [axis + 1]'],
  ['softmax', 'expX, {axes: [axis]', 'expX, {axes: axis'],
  ['softmax', 'expX, {axes: [axis], keepDimensions: true}', 'expX, {axes: [axis]}'],
  ['reduceLogSum', '(input, options)', '(input, {axes: options.axes})'],
  ['reduceSumSquare', '2), options)', '2))'],
  ['gemm', 'options.alpha), a), b)', 'options.alpha), b), a)'],
  ['gemm', 'options.beta), options.c)', 'options.beta), a)'],
  ['gruCell', '[0, 0], [hiddenSize, inputSize]', '[0, 0], [inputSize, hiddenSize]'],
  ['gruCell', '[2 * hiddenSize], [hiddenSize]', '[3 * hiddenSize], [hiddenSize]'],
  ['gruCell', 'builder.mul(z, hiddenState)', 'builder.matmul(z, hiddenState)'],
  ['lstmCell', 'return [ht, ct]', 'return [ht]'],
  ['lstmCell', 'builder.mul(f, cellState)', 'builder.mul(f, weight)'],
  ['gru', 'backwardSequence], 1)', 'backwardSequence], 0)'],
  ['gru', 'layout: options.layout', 'direction: options.direction'],
  ['lstm', '[outputCell, expandedCellAs3D], 0', '[outputCell, expandedCellAs3D], 1'],
  ['dequantizeLinear', 'elementRepeatCount,\n', '1,\n'],
  ['batchNormalization', 'options.axis], 1, 1]', 'options.axis], 1]'],
  ['instanceNormalization', 'keepDimensions: true', 'keepDimensions: false'],
  ['layerNormalization', 'axes: [1, 2, 3]', 'axes: [1, 2, 4]'],
  ['where', 'builder.logicalNot(c)', 'builder.not(c)'],
])('a wrong edit of %s adds a finding: %s to %s', async (...edit) => {
  const { added, messages } = await addedBy(...edit);
  expect(added, messages).toBeGreaterThan(0);
});

test.each([
  ['averagePool2d', 'input, options', "{...options, outputShapeRounding: 'floor'}"],
  ['averagePool2d', 'input, options', '{...options, dilations: undefined}'],
  ['convTranspose2d', 'input, filter, options', '{...options, outputPadding: undefined}'],
  ['conv2d', 'input, filter, options', '{...options, padding: undefined}'],
  ['argMax', 'input, axis, options', 'Math.min(axis, 2), options'],
])('a new emulation of %s(%s) is wrong if it passes on %s', async (op, parameters, wrong) => {
  const findingsWith = async (args) => {
    const code = `function ${op}(builder, ${parameters}) { return builder.${op}(${args}); }`;
    return (await checkCode(TEXT + block(code), { ops: [op] }, workspace)).findings.map(({ rule }) => rule);
  };
  expect(await findingsWith(parameters)).toEqual([]);
  expect(await findingsWith(parameters.replace(/(axis, )?options/, wrong))).toContain('emulation');
});

test('a comment is held against one of several results', async () => {
  const linesWith = async (first, second) => {
    const code = `const x = builder.input('x', {dataType: 'float32', shape: [6]});
// output1 of shape [${first}]
// output2 of shape [${second}]
const [output1, output2] = builder.split(x, [2, 4]);`;
    const { findings } = await checkCode(TEXT + block(code, 'For example:'), { ops: ['split'] }, workspace);
    return findings.filter(({ rule }) => rule === 'code-example').map(({ at }) => at);
  };
  expect([await linesWith(2, 4), await linesWith(2, 2)]).toEqual([[], ['// output2 of shape [2]']]);
});

test('cast, transpose and gatherElements each have a finding, and every emulation is tested', async () => {
  const { findings, code } = await checkCode(TEXT, {}, workspace);
  expect(code.emulations).toBe(30);
  expect(findings.filter(({ ops }) => ops.includes('gatherElements'))).toHaveLength(3);
  const blamed = findings.flatMap(({ rule, ops, message }) => {
    const cause = /likely cause is in (\w+)/.exec(message);
    return cause && rule === 'emulation' ? `${ops} ${cause[1]}` : [];
  });
  expect(blamed).toEqual([
    'dequantizeLinear cast',
    'quantizeLinear cast',
    'gemm transpose',
    'gruCell transpose',
    'lstmCell transpose',
    'where cast',
  ]);
});
