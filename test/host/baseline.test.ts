import { expect, test } from 'vitest';
import { entryOf, formatBaseline, matchBaseline, parseBaseline } from '../../src/host/baseline.js';

function finding({ text = 'the step', ...rest } = {}) {
  const span = { file: { path: 'a.bs', text }, start: 0, end: text.length };
  return { rule: 'step-fault', severity: 'error', message: 'It breaks.', ops: ['f', 'g'], span, ...rest };
}

test.each([
  [{ text: 'the\r\n  step ', message: 'Reworded.' }, true],
  [{ text: 'a reworded step' }, true],
  [{ ops: ['g'] }, true],
  [{ text: 'another step', message: 'Another fault.' }, false],
  [{ ops: ['f', 'h'] }, false],
  [{ rule: 'unenforced' }, false],
  [{ operand: 'input' }, false],
])('after the change %j, the entry matches: %s', (change, matches) => {
  expect(matchBaseline([entryOf(finding())], [finding(change)]).known.size).toBe(Number(matches));
});

test('an entry excuses one finding, the closest', () => {
  const [added, old] = [finding({ text: 'a new step' }), finding()];
  expect([...matchBaseline([entryOf(old)], [added, old]).known.keys()]).toEqual([old]);
});

test('format 1 reads as it was first written', () => {
  const text = `{
  "format": 1,
  "findings": [
    {"rule":"step-fault","ops":["f","g"],"text":"the step","message":"It breaks."}
  ]
}
`;
  expect(formatBaseline([entryOf(finding())])).toBe(text);
  expect(parseBaseline({ path: 'b.json', text }).entries).toEqual([entryOf(finding())]);
});

test.each([
  ['{', /not JSON/],
  ['{\r\n<<<<<<< HEAD\r\n', /merge conflict at line 2/],
  ['null', /is not a baseline/],
  ['{"format": 1, "findings": [null]}', /is not a baseline/],
  ['{"format": 2}', /needs a later release/],
])('refuses %s', (text, message) => expect(() => parseBaseline({ path: 'b.json', text })).toThrow(message));
