// The first related place of a bad output is the step that computed the bad value.
import { expect, test } from 'vitest';
import { textOf } from '../../src/base/source.js';
import { readDocument } from '../../src/workspace/document.js';
import { checkSpecification } from '../support/check.js';
import { findingsOf } from '../support/operators.js';
import { output, proseDocument } from '../support/prose.js';

const FUNCTIONS = `functions:
  shrunk:
    parameters: [d]
    steps: |
      let smaller = d - 1
      return smaller
  pair:
    parameters: [a, b]
    steps: |
      return [a, b - 1]
`;
const RETURN = 'return tensor(x.type, shape)';

function causeOf(operator) {
  const findings = findingsOf({ inputs: { x: '2' }, ...operator }, {}, FUNCTIONS);
  expect(findings).toHaveLength(1);
  const [first] = findings[0].related ?? [];
  return first?.message === 'cause' ? textOf(first.span) : undefined;
}

test.each([
  ['let w = x.shape[1] - 1', ['let zero = 0', 'let h = x.shape[0] + zero', '*', 'let shape = [h, w]']],
  ['let less = [d - 1 for d in x.shape]', ['*', 'let [h, w] = less', 'let shape = concat([1], reverse([h, w]))']],
  ['let less = [d - 1 for d in x.shape]', ['*', 'let shape = slice(less, 0, 1)']],
  ['let w = x.shape[0] - 1', ['*', 'let shape = repeat(w, 2)']],
  ['let w = x.shape[1] / 2', ['*', 'let shape = [if i == 1 then w else x.shape[i] for i in range(2)]']],
  ['let smaller = d - 1', ['let w = shrunk(x.shape[0])', 'let shape = [w]']],
  ['let w = x.shape[0] - 1', ['*', 'let shape = pair(w, 2)']],
  ['return [a, b - 1]', ['let shape = pair(x.rank + 1, x.shape[0])']],
])('an invalid dimension comes from %s', (cause, steps) => {
  expect(causeOf({ steps: [...steps.map((step) => step.replace('*', cause)), RETURN] })).toBe(cause);
});

test('a wrong rank comes from the step that set the length', () => {
  const steps = ['let rest = drop(x.shape, 1)', 'let shape = [d for d in rest]', RETURN];
  expect(causeOf({ output: '2', steps })).toBe(steps[0]);
});

test('a wrong type comes from the step that chose it', () => {
  const steps = ['let kind = if x.shape[0] > 1 then int32 else x.type', 'let y = tensor(kind, [1])', 'return y'];
  expect(causeOf({ steps })).toBe(steps[0]);
});

test('no step is named twice', () => {
  expect(causeOf({ steps: 'return tensor(x.type, [x.shape[0] - 1])' })).toBeUndefined();
  expect(causeOf({ output: '2', steps: 'return tensor(x.type, [1])' })).toBeUndefined();
});

test('in prose, the steps that set other items are passed over', () => {
  const text = proseDocument(`1. Let |shape| be « 1, 1 ».
1. Let |size| be |input|'s [=MLOperand/rank=] - 1.
1. Set |shape|[0] to |size|.
1. Set |shape|[1] to 2.
${output('|shape|')}`);
  const { findings } = checkSpecification(readDocument({ path: 'index.bs', text }));
  const { related } = findings.find(({ rule }) => rule === 'step-fault');
  expect(textOf(related[0].span)).toContain('[=MLOperand/rank=] - 1');
});
