import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { positionOf } from '../../src/base/source.js';
import { outcomeToJson } from '../../src/model/call.js';
import { inferData } from '../../src/workspace/infer.js';
import { readText } from '../support/prose.js';
import { sharedPath } from '../support/shared-data.js';

const data = (name) => readFileSync(sharedPath('data', name), 'utf8');
const ORIGINAL = data('webnn/index.bs');
const CASES = data('wpt/cases.jsonl')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));

/** All that a reading decides, without the names in it. */
function summary(text, rename = (op) => op) {
  const { spec } = readText(text);
  const answers = CASES.map(({ op, args }) => outcomeToJson(inferData(spec, { op: rename(op), args })));
  return {
    steps: spec.steps,
    findings: spec.findings.map(({ rule, span }) => `${rule} ${positionOf(span).line}`).sort(),
    answers: answers.map((answer) => answer.outputs ?? Object.keys(answer)),
  };
}

const EXPECTED = summary(ORIGINAL);

function edited(pattern, replacement) {
  const text = ORIGINAL.replace(pattern, replacement);
  expect(text === ORIGINAL, 'the edit applies').toBe(false);
  return text;
}

test('every step is read, and under a tenth are ignored', () => {
  const { total, read, ignored } = EXPECTED.steps;
  expect([total, read]).toEqual([1324, 1324]);
  expect(ignored / total).toBeLessThan(0.1);
});

test('renaming every variable changes nothing', () => {
  // Steps use these four for the options of the same name, without declaring them.
  const kept = /^(?:padding|strides|dilations|axes)$/;
  const text = edited(/\|(\w+)\|/g, (whole, name) => (kept.test(name) ? whole : `|v${[...name].reverse().join('')}|`));
  expect(summary(text)).toEqual(EXPECTED);
});

test('renaming operators changes nothing', () => {
  const text = edited(/\b(?:conv2d|gatherND|matmul|lstm|argMin|prelu|logicalAnd)\b/g, 'x$&');
  const rename = (op) => (text.includes(`MLOperand> x${op}(`) || text.includes(`MLOperand x${op}(`) ? `x${op}` : op);
  expect(summary(text, rename)).toEqual(EXPECTED);
});

test.each([
  ['without "then"', /, then (?=\[=exception|let |set |return )/g, ', '],
  ['with signs', /is greater than or equal to/g, '≥'],
  ['with "of"', /(?<=If |be |to )(\|\w+\|)'s (\[=MLOperand\/(?:rank|dataType)=\])(?!'s)/g, 'the $2 of $1'],
  ['with "element"', /(?<=^ *1\. .*)\[=list\/item(s?)=\]/gm, 'element$1'],
  ['with "does not equal"', /is not equal to/g, 'does not equal'],
])('the steps reworded %s mean the same', (_, pattern, replacement) => {
  expect(summary(edited(pattern, replacement))).toEqual(EXPECTED);
});

test.each([
  ['bidirectional', /(?<=\|dimB\| is not equal to )1/, '3', 'add(int32[2], int32[3])', 'rejected', 'int32[3]'],
  [
    'unidirectional',
    /(?<=\|dimFrom\| is not equal to )1/,
    '2',
    'expand(int32[2], newShape=[3])',
    'rejected',
    'int32[3]',
  ],
  [
    'blockwise',
    /(?<=\|index\|\] is not exactly divisible )into/,
    'by',
    'dequantizeLinear(int8[2], float32[4], int8[4])',
    'rejected',
    'float32[2]',
  ],
  ['rank', /(?<=rank<\/dfn> is .*size=\])/, ' minus 1', 'softmax(float32[2], axis=0)', 'float32[2]', 'rejected'],
  [
    'zero dimension',
    /(?<=valid dimension<\/dfn> is an integer greater than )/,
    'or equal to ',
    'relu(float32[0])',
    'rejected',
    'float32[0]',
  ],
  [
    'valid dimension',
    /(?<=valid dimension<\/dfn> is an integer greater than )zero/,
    'one',
    'reshape(int32[1], newShape=[1])',
    'int32[1]',
    'rejected',
  ],
])('a change to the %s prose takes effect', (_, pattern, replacement, call, before, after) => {
  expect([readText(ORIGINAL).answer(call), readText(edited(pattern, replacement)).answer(call)]).toEqual([
    before,
    after,
  ]);
});

test('run as written, the broadcasts answer as the built-ins do', () => {
  // No built-in stands in for steps that name such a number.
  const text = edited(/(?<=\n\n)(?=1\. (?:Let \|size(?:From|A)\||If \|shapeFrom\|))/g, '1. Assert: 77 is 77.\n');
  expect(summary(text).answers).toEqual(EXPECTED.answers);
});

test('the cast to uint32 as signed is reported, and nothing else changes once it is corrected', () => {
  const corrected = summary(edited(/(?<="uint32"\}\}\s+:: .*)"signed"/, '"unsigned"'));
  expect(EXPECTED.findings.filter((finding) => !corrected.findings.includes(finding))).toEqual(['wrong-cast 11047']);
  expect(corrected.answers).toEqual(EXPECTED.answers);
});

test.each([
  ['an integer conversion', /(?<=Let \|lowerBound\| be )0/, '1', 'wrong-cast'],
  ['a float conversion', /(?<=\|upperBound\| be 2<sup>)16/, '15', 'wrong-cast'],
  ['the cast', /(?<=\(\|x\|, )8(?=, "unsigned")/, '16', 'wrong-cast'],
  ['"can build"', /(?<=can build<\/dfn> if .*)and/, 'or', 'wrong-guard'],
  ['"is lost"', /(?<=is lost<\/dfn> if .*\}\} is )/, 'not ', 'wrong-guard'],
  ['"validate operand"', /(?<=validate operand<\/dfn> .* is )(?=\|builder)/, 'not ', 'wrong-guard'],
])('a slip in %s is reported', (_, pattern, replacement, rule) => {
  const added = summary(edited(pattern, replacement)).findings.filter((each) => !EXPECTED.findings.includes(each));
  expect(new Set(added.map((finding) => finding.split(' ')[0]))).toEqual(new Set([rule]));
});

test('checking the dimensions of each new descriptor leaves every step read', () => {
  const check =
    '\n    1. If [=MLOperandDescriptor/checking dimensions=] given |descriptor| returns false, then throw a {{TypeError}}.';
  const { spec, answer } = readText(edited(/(?<=Set \|descriptor\|.* to a \[=list\/clone=\] of \|shape\|\.)/, check));
  expect([spec.steps.read, answer('add(float32[65536,1], float32[65536])')]).toEqual([spec.steps.total, 'rejected']);
});
