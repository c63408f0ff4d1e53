import { expect, test } from 'vitest';
import { findingsOf, specOf } from '../support/operators.js';
import { rendered } from '../support/tensor-ir.js';

const halving = (example, result = 'tensor(x.type, [floorDiv(x.shape[0], 2)])') => ({
  inputs: { x: 2 },
  steps: ['require x.shape[0] > 1 and x.shape[1] == 4', `return ${result}`],
  more: `examples:\n  - call: f(int32[n,k])\n${example.map((line) => `    ${line}\n`).join('')}`,
});

test.each([
  [['gives: int32[floorDiv(n, 2)]']],
  [['gives: int32[floor((n - 2) / 2) + k - 3]', 'provided: n >= 2 and k == 4']],
  [['gives: int32[floorDiv(n, 2)]', 'provided: [k == 4, n != 1]']],
])('%j agrees with the steps', (example) => expect(findingsOf(halving(example))).toEqual([]));

test.each([
  [
    ['gives: int32[ceilDiv(n, 2)]'],
    'example',
    /give int32\[floorDiv\(n, 2\)\] provided .* They differ with n = 3 and k = 4/,
  ],
  [['gives: int32[min(floorDiv(n, 2), 1000)]'], 'example', /They differ with n = \d{4,}/],
  [['gives: int32[floorDiv(n, 2),1]'], 'example', /They differ/],
  [['gives: int32[floorDiv(n, 2)]', 'provided: n >= 2'], 'example', /provided n >= 2, but .* k = 3/],
  [['gives: int32[floorDiv(n, 2)]', 'provided: [n >= 3, k == 4]'], 'example', /They differ with n = 2 /],
  [['gives: error'], 'example', /is rejected, but the steps give/],
  [['gives: int32[m]'], 'unknown-name', /`m`/],
  [['gives: error', 'provided: k == 4'], 'invalid-value', /Remove it/],
])('%j is reported as %s', (example, rule, message) => {
  expect(findingsOf(halving(example))).toMatchObject([{ rule, message: expect.stringMatching(message) }]);
});

test('an example that no one formula answers is neither passed nor failed', () => {
  const findings = findingsOf(halving(['gives: int32[n,4]'], 'tensor(x.type, [d for d in x.shape if d != 7])'));
  expect(findings).toMatchObject([{ rule: 'example-undecided', severity: 'warning' }]);
});

test('the page shows the conditions that an example leaves out', () => {
  const page = rendered(specOf(halving(['gives: int32[floorDiv(n,2)]'])), ['markdown']).get('index.md');
  expect(page).toContain('`f(int32[n,k])` gives `int32[floorDiv(n, 2)]` provided `n >= 2 and k == 4`\n');
});
