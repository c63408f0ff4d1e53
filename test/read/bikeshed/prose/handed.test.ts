import { expect, test } from 'vitest';
import { option, output, readSteps, THROW } from '../../../support/prose.js';

const SHAPE = "|input|'s [=MLOperand/shape=]";
const ONE_BRANCH = `1. If ${option('flag')} is true, then let |n| be 1.`;
const BROADCAST = `1. Let |n| be the result of [=bidirectionally broadcasting=] ${SHAPE} and « 2 ».`;

const giving = (before, given) =>
  readSteps(`${before}
1. Let |node| be an [=operator=] for the "fold" operation, given ${given} and |options|.
${output('« 1 »')}`);

test.each([
  ['an index outside its list', '', `${SHAPE}[1]`, 'float32[2]', 'float32[2,2]'],
  ['a variable of one branch', ONE_BRANCH, '|n|', '', 'flag=true'],
  ['such a variable in a list', ONE_BRANCH, '« |n|, 1 »', '', 'flag=true'],
  ['an untested failure', BROADCAST, '|n|', 'float32[3]', 'float32[2]'],
  ['a part of an absent option', '', `${option('sizes')}[0]`, '', 'sizes=[1]'],
])('giving an operator %s is a fault', (_, before, given, bad, good) => {
  const { fold } = giving(before, given);
  expect([fold(bad), fold(good)]).toEqual(['fault', 'float32[1]']);
});

test.each([
  ['an absent option', '', option('sizes')],
  ['an absent operand', '', option('extra')],
  ['a variable where it is set', ONE_BRANCH, `|n| (if ${option('flag')} is true)`],
  ['a tested result', `${BROADCAST}\n1. If |n| is failure, then ${THROW}.`, '|n|'],
  ['a value that is not exact', '1. Let |n| be the square root of 2.', '|n|'],
])('giving an operator %s is none', (_, before, given) => {
  expect(giving(before, given).fold('float32[2]')).toBe('float32[1]');
});

test('what a slot is set to is evaluated too', () => {
  const { fold } = readSteps(`1. If ${option('flag')} is true, then let |source| be |input|.
1. Let |node| be an [=operator=] for the "fold" operation.
1. Set |node|'s [=operator/input=] to |source|.
${output('« 1 »')}`);
  expect([fold(), fold('flag=true')]).toEqual(['fault', 'float32[1]']);
});
