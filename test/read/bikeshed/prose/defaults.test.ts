import { expect, test } from 'vitest';
import { option, output, readSteps } from '../../../support/prose.js';

const FIRST = `${option('sizes')}[0]`;
const [SIZES, AXIS] = ['sizes', 'axis'].map(option);

/** The step before the value gives the result 3, which a pronoun must not be taken for. */
function read(value, shape = '« |n| »') {
  const { spec, fold } = readSteps(`1. Let |rank| be |input|'s rank.\n1. Let |n| be ${value}.\n${output(shape)}`);
  return {
    fold,
    findings: spec.findings.filter(({ rule }) => !rule.startsWith('unused')).map(({ message }) => message),
  };
}

test.each([
  `${SIZES}, defaulting to « |rank| » when it is absent`,
  `${SIZES}, defaulting to « |rank| » if it does not exist`,
  `${SIZES}, defaulting to « |rank| », if not given`,
  `${SIZES} (defaulting to « |rank| » if ${SIZES} is missing)`,
  `${SIZES} with default « |rank| » when it is not provided`,
  `${SIZES}, or « |rank| » when it is absent`,
  `the reverse of ${SIZES} if it exists, or « |rank| » otherwise`,
  `« |rank| » if ${SIZES} is absent, or it otherwise`,
])('the default applies in “%s”', (value) => {
  const { fold, findings } = read(value, '|n|');
  expect([findings, fold(), fold('sizes=[7]')]).toEqual([[], 'float32[3]', 'float32[7]']);
});

test.each([
  [`${AXIS}, defaulting to |rank| when it is 0`, 3, 5],
  [`${AXIS}, defaulting to |rank| - 1 if it is 0`, 2, 5],
  [`${AXIS}, or it plus 2 if it is 0`, 2, 5],
  [`${AXIS} if it is positive, or it plus 2 otherwise`, 2, 5],
  [`1 if ${AXIS} is 0, or 2 if it is 5, or 4 otherwise`, 1, 2],
  [`the product of ${SIZES} + |rank| if it exists, or 1 otherwise`, 1, 10],
  [`${FIRST}, defaulting to |rank| - 1 if ${SIZES} is absent`, 2, 7],
  [`the product of the first ${AXIS} items of « 2, 4 », or 6 if there are none`, 6, 8],
])('“%s” is %d in the special case, and otherwise %d', (value, special, usual) => {
  const { fold, findings } = read(value);
  expect([findings, fold(), fold('axis=5, sizes=[7]')]).toEqual([[], `float32[${special}]`, `float32[${usual}]`]);
});

test.each([
  [`${AXIS} - 2, or 1 if it is negative`, 'Here “it” may be'],
  [`max(${AXIS} - 2, 0), or 1 if it is 0`, 'Here “it” may be'],
])('“%s” is run on the whole value, with a warning', (value, warning) => {
  const { fold, findings } = read(value);
  expect([findings, fold('axis=1'), fold('axis=5')]).toEqual([
    [expect.stringContaining(warning)],
    'float32[1]',
    'float32[3]',
  ]);
});

test('arithmetic after a default belongs to it, or gets a warning', () => {
  expect(read(`${FIRST}, defaulting to |rank| - 1`).fold('sizes=[7]')).toBe('float32[7]');
  expect(read(`${FIRST} with default |rank| - 1`).findings).toEqual([expect.stringContaining('Add brackets')]);
});
