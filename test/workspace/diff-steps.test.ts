import { expect, test } from 'vitest';
import { DIFF_FORMATS } from '../../src/cli/reporters/diff.js';
import { diffSources } from '../../src/workspace/diff.js';
import { diffSteps } from '../../src/workspace/diff-steps.js';
import { edit, read } from '../support/definitions.js';
import { readSteps, THROW } from '../support/prose.js';

const TAKE = `op: take
inputs:
  input: {types: float32, ranks: 1}
attributes:
  count: {type: uint}
outputs:
  output: {types: float32, ranks: 1}
steps: |
  require count >= 1 and count < input.shape[0]
  return tensor(input.type, [count])
`;
const changed = (from, to) => diffSteps(read(TAKE), read(edit(TAKE, from, to)));

test.each([
  ['count <', 'count <=', 'newly accepted', 'take(float32[1], count=1)'],
  ['count >= 1', 'count >= 2', 'newly rejected', 'take(float32[2], count=1)'],
  ['[count]', '[count + 1]', 'answered differently', 'take(float32[2], count=1)'],
  ['count >= 1 and ', '', 'newly broken', 'take(float32[1], count=0)'],
])('%s to %s gives the smallest call that is %s', (from, to, effect, text) => {
  expect(changed(from, to)).toMatchObject({ calls: [{ effect, text }], undecided: [] });
});

test('other words for the same steps change no answer', () => {
  expect(changed('count >= 1', '0 < count')).toMatchObject({ calls: [], undecided: [] });
});

test('an operator that only one side has is named', () => {
  expect(changed('op: take', 'op: [take, grab]').undecided).toEqual([
    { op: 'grab', reason: 'only the new source has it' },
  ]);
});

test('an unread step is undecided only if it changed', () => {
  const version = (mood) => readSteps(`1. If |input| is feeling ${mood}, then ${THROW}.\n1. Return |input|.`).spec;
  expect(diffSteps(version('blue'), version('blue')).undecided).toEqual([]);
  expect(diffSteps(version('blue'), version('low')).undecided).toMatchObject([{ op: 'fold' }]);
});

test('each form says before and after', () => {
  const [old, now] = [read(TAKE), read(edit(TAKE, '[count]', '[count + 1]'))];
  const printed = (format) => DIFF_FORMATS[format](diffSources(old, now), diffSteps(old, now));
  expect(printed('text')).toContain(
    'take: answered differently\n  call:   take(float32[2], count=1)\n  before: float32[1]\n  after:  float32[2]\n',
  );
  expect(printed('markdown')).toContain('| `take(float32[2], count=1)` | `float32[1]` | `float32[2]` |');
  expect(JSON.parse(printed('json')).calls).toMatchObject([
    {
      call: { op: 'take', args: { input: { dataType: 'float32', shape: [2] }, count: 1 } },
      before: { outputs: [{ dataType: 'float32', shape: [1] }] },
      after: { outputs: [{ dataType: 'float32', shape: [2] }] },
    },
  ]);
});
