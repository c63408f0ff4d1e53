import { afterEach, expect, test, vi } from 'vitest';
import { codeFrame } from '../../src/cli/reporters/text.js';
import { noPaint, paintFor, withProgress } from '../../src/cli/terminal.js';

afterEach(() => {
  vi.unstubAllEnvs();
  vi.useRealTimers();
});

test.each([
  [true, undefined, true],
  [true, '1', false],
  [false, undefined, false],
])('on a terminal: %s, with NO_COLOR=%s, there is colour: %s', (isTTY, setting, coloured) => {
  vi.stubEnv('NO_COLOR', setting);
  expect(paintFor({ isTTY, hasColors: () => true })('red', 'error')).toBe(coloured ? '\x1b[31merror\x1b[39m' : 'error');
});

test.each([
  [true, 999, ''],
  [true, 1001, '\r\x1b[K1 of 2 operators done\r\x1b[K'],
  [false, 5000, ''],
])('on a terminal: %s, after %i ms, progress prints %j', async (isTTY, elapsed, expected) => {
  vi.stubEnv('TERM', 'xterm');
  vi.useFakeTimers({ toFake: ['Date'] });
  const written = [];
  const job = async (onProgress) => {
    vi.advanceTimersByTime(elapsed);
    onProgress(1, 2, 'operators done');
  };
  await withProgress(job, { isTTY, write: (text) => written.push(text) });
  expect(written.join('')).toBe(expected);
});

function frameOf(text) {
  const start = text.indexOf('here');
  return codeFrame({ file: { path: 'a', text }, start, end: start + 4 }, noPaint, 'red');
}

test('marks line up after tabs and wide characters', () => {
  expect(frameOf('\t形 e\u0301 here')[1]).toBe('  | \t     ^^^^');
});

test("a file's control characters don't reach the terminal", () => {
  expect(frameOf('\x1b[2J here')).toEqual(['1 | \uFFFD[2J here', '  |      ^^^^']);
});

test('a long line is cut around the place', () => {
  const [line, marks] = frameOf(`${'a'.repeat(5000)}here${'b'.repeat(5000)}`);
  expect([line.length < 200, line.indexOf('here')]).toEqual([true, marks.indexOf('^^^^')]);
});
