import { expect, test } from 'vitest';
import { checked, expectProof, VALUED } from '../../support/valued-operators.js';

// test/ci/values.ci.ts has the slower ones too.
test.each(['top', 'steps', 'flatten', 'where'])('%s passes for all ranks, and fails after a slip', expectProof);

test.each([
  ['2,1..4]', '2,1..5]'],
  ['1..3 * n]', '1..4 * n]'],
  ['1..3 * n]', '1]'],
])('an example with %s does not hold with %s', (from, to) => {
  const { faults } = checked({ where: { ...VALUED.where, more: VALUED.where.more.replace(from, to) } });
  expect(faults).toEqual([expect.stringMatching(/^example: /)]);
});

test('a fault that needs more elements than the bound is found', () => {
  const steps = ['require shape.size != 20 or shape.value[20] > 0', 'return x'];
  const { faults } = checked({ f: { inputs: VALUED.reshape.inputs, steps } });
  expect(faults).toEqual([expect.stringContaining('step-fault: f(float[], int64[20]=[0,0,')]);
});
