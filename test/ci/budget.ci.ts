// Steps that grow without measure must end in a finding, never in a pass, a crash or a hang.
import { expect, test } from 'vitest';
import { findingsOf } from '../support/operators.js';

const repeated = (first, step, times, last) => [first, ...Array(times).fill(step), last];
const SIZED = 'return tensor(x.type, [v])';

test.each([
  ['a constant that is squared', repeated('let v = 3', 'let v = v * v', 60, SIZED)],
  ['a dimension that is squared', repeated('let v = x.shape[0] + 1', 'let v = v * v', 60, SIZED)],
  ['a sum that is squared', repeated('let v = x.shape[0]', 'let v = v * v + v', 60, SIZED)],
  ['a factor that doubles', repeated('let v = x.shape[0]', 'let v = v + v', 200, SIZED)],
  ['a list that doubles', repeated('let v = x.shape', 'let v = concat(v, v)', 60, 'return tensor(x.type, v)')],
  ['a long chain of numbers', repeated('let v = x.shape[0]', 'let v = (v + 7) % (x.shape[0] + 9)', 6000, SIZED)],
  [
    'a long chain of lists',
    repeated('let v = x.shape', 'let v = reverse(v)', 9000, 'return tensor(x.type, [v[0] - 1])'),
  ],
  ['a long filter', ['let v = size([i for i in range(90000) if i < x.shape[0]]) - 1', SIZED]],
  ['a long sum of unknowns', ['let v = sum([x.shape[0] % (i + 2) for i in range(60000)])', SIZED]],
  ['nested comprehensions', ['let v = sum([sum([i - j for j in range(9000)]) for i in range(9000)])', SIZED]],
])('%s', (_, steps) => {
  const rules = findingsOf({ inputs: { x: '1' }, steps }).map(({ rule }) => rule);
  expect(rules).toEqual([expect.stringMatching(/^(step-fault|undecided|input-limit)$/)]);
});

// No list is long enough to make `v` positive, which can be proved without computing a single fraction.
test('many long fractions', () => {
  const steps = ['let v = size([k for k in range(90000) if 1e999 * k / (1e999 + k) > 5]) - 1e9', SIZED];
  const rules = findingsOf({ inputs: { x: '1' }, steps }).map(({ rule }) => rule);
  expect(rules).toEqual([expect.stringMatching(/^(step-fault|never-accepted)$/)]);
});
