// The rules that need a call, on steps that a document states in prose.
import { expect, test } from 'vitest';
import { textOf } from '../../src/base/source.js';
import { checkSpecification } from '../support/check.js';
import { option, output, readSteps, THROW } from '../support/prose.js';

const FLOAT = '{{MLOperandDataType/"float32"}}';
const allowed = (operand, property, cell) =>
  `1. If ${operand}'s [=MLOperand/${property}=] is not ${cell}, then ${THROW}.`;
const types = (operand) => allowed(operand, 'dataType', 'one of its [=/allowed data types=]');
const rank = (operand) => allowed(operand, 'rank', 'its [=/allowed rank=]');
const EXTRA = [
  `1. If ${option('extra')} [=map/exists=], then:`,
  `    ${types(option('extra'))}`,
  `    ${rank(option('extra'))}`,
];
const CHECKS = [types('|input|'), rank('|input|'), ...EXTRA];

function findings(...steps) {
  const { spec } = readSteps(steps.flat().join('\n'));
  return checkSpecification(spec, { ops: ['fold'] }).findings.filter(({ ops }) => ops.includes('fold'));
}

const summary = (...steps) =>
  findings(...steps).map(({ rule, callText, span }) => `${rule}: ${callText ?? textOf(span)}`);
const SCALAR = output('« »', FLOAT);

test('steps that enforce their table pass', () => {
  expect(summary(CHECKS, SCALAR)).toEqual([]);
});

test('unenforced: a call that breaks just the cell that no step checks', () => {
  expect(summary(CHECKS.slice(1), SCALAR)).toEqual(['unenforced: fold(uint8[1]) gives float32[]']);
  expect(summary(CHECKS.slice(0, -1), SCALAR)).toEqual([
    'unenforced: fold(float32[1], extra=float32[]) gives float32[]',
  ]);
});

test('an output cell is held against the step that builds the output', () => {
  const [finding, ...others] = findings(CHECKS, output('« »'));
  expect(others).toEqual([]);
  expect(finding).toMatchObject({ rule: 'output-type', callText: 'fold(int32[1]) gives int32[]' });
  expect(textOf(finding.related[0].span)).toContain('creating an MLOperandDescriptor');
});

test('a loop is followed for each length, with its jumps', () => {
  const keepUntilAxis = (test) => [
    '1. Let |shape| be an empty [=/list=].',
    "1. [=list/For each=] |size| of |input|'s [=MLOperand/shape=]:",
    `    1. If |shape|'s [=list/size=] is ${test}, then [=iteration/break=].`,
    '    1. [=list/Append=] |size| to |shape|.',
    output('|shape|', FLOAT),
  ];
  expect(summary(CHECKS, keepUntilAxis('2'))).toEqual([]);
  expect(summary(CHECKS, keepUntilAxis(option('axis')))).toEqual([
    'output-rank: fold(float32[1,1,1], axis=3) gives float32[1,1,1]',
  ]);
});

test('a loop that never ends is a step-fault', () => {
  const loop = ['1. Let |count| be 0.', '1. While |count| is less than 1:', '    1. Set |count| to |count| - 1.'];
  expect(findings(CHECKS, loop, SCALAR)).toMatchObject([
    { rule: 'step-fault', message: expect.stringContaining('do not end') },
  ]);
});

test('a loop as long as an argument passes if it plainly ends, and is otherwise undecided', () => {
  const rulesOf = (comparison) => {
    const loop = [
      '1. Let |count| be 0.',
      `1. While |count| is ${comparison} ${option('axis')}:`,
      '    1. Increment |count| by one.',
    ];
    return findings(CHECKS, loop, SCALAR).map(({ rule }) => rule);
  };
  expect(rulesOf('less than')).toEqual([]);
  expect(rulesOf('not equal to')).toEqual(['undecided']);
});

test('an unread step causes no follow-on finding', () => {
  expect(
    findings('1. Ponder the validity of |input|.', output("|input|'s [=MLOperand/shape=]")).map(({ rule }) => rule),
  ).toEqual(['unread-step']);
});
