import { expect, test } from 'vitest';
import { lineAround, positionOf, textOf, verbatim } from '../../src/base/source.js';

test.each(['\n', '\r\n', '\r'])('lines end in %j', (end) => {
  const file = { path: 'a', text: ['one', '', '  three'].join(end) };
  const at = (start) => positionOf({ file, start, end: start });
  expect([at(0), at(file.text.indexOf('three')), at(file.text.length)]).toEqual([
    { line: 1, column: 1 },
    { line: 3, column: 3 },
    { line: 3, column: 8 },
  ]);
  const lines = [1, 3 + end.length, file.text.length].map((start) => textOf(lineAround({ file, start })));
  expect(lines).toEqual(['one', '', '  three']);
});

test('verbatim text leads back to its file', () => {
  expect(textOf(verbatim({ path: 'a', text: 'key: some value' }).spanOf(10, 15))).toBe('value');
});
