import { expect, test } from 'vitest';
import { failsRun, newFinding, verdictFrom } from '../../src/findings/finding.js';
import { mergeFindings } from '../../src/findings/merge.js';

const file = { path: 'a.bs', text: '0123456789' };
const at = (start) => ({ file, start, end: start + 1 });
const found = (rule, details = {}) => newFinding(rule, at(details.start ?? 0), details.text ?? 'Wrong.', details);

test.each([
  ['passed', ['doc-missing', 'loose-cell']],
  ['undecided', ['undecided']],
  ['unread', ['undecided', 'unread-step']],
  ['failed', ['unread-step', 'output-rank']],
])('an operator is %s', (verdict, rules) => expect(verdictFrom(rules.map((rule) => found(rule)))).toBe(verdict));

test.each([
  ['output-rank', true, true],
  ['undecided', false, true],
  ['unread-step', false, false],
  ['loose-cell', false, false],
])('%s fails a run: %s, and a strict one: %s', (rule, plain, strict) => {
  expect([failsRun(found(rule)), failsRun(found(rule), true)]).toEqual([plain, strict]);
});

test('one message at one place is one finding, with all its operators', () => {
  const merged = mergeFindings([
    found('signature', { ops: ['f'], start: 5 }),
    found('signature', { ops: ['g'], start: 5 }),
    found('signature', { ops: ['h'], start: 2 }),
    found('signature', { ops: ['i'], start: 5, text: 'Also wrong.' }),
  ]);
  expect(merged.map(({ ops }) => ops)).toEqual([['h'], ['f', 'g'], ['i']]);
});

test('a stated cause joins findings at several places, and merging again changes nothing', () => {
  const merged = mergeFindings([3, 7, 7].map((start) => found('unknown-name', { cause: 'x', start })));
  expect(merged).toMatchObject([{ span: { start: 3 }, related: [{ span: { start: 7 }, message: 'also here' }] }]);
  expect(mergeFindings([...merged, ...merged])).toMatchObject([{ related: { length: 1 } }]);
});
