import { afterEach, expect, test, vi } from 'vitest';
import { tracked } from '../../src/base/progress.js';
import { codeFrame } from '../../src/cli/reporters/text.js';
import { noPaint, paintFor, print, withCount } from '../../src/cli/terminal.js';
import { checkSource } from '../../src/host/check-source.js';
import { fixSource } from '../../src/host/fix-source.js';
import { project } from '../support/cli.js';
import { CHOOSE, SPEC } from '../support/small-spec.js';

afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

test.each([
  [true, undefined, true],
  [true, '1', false],
  [false, undefined, false],
])('on a terminal: %s, with NO_COLOR=%s, there is colour: %s', (isTTY, setting, coloured) => {
  vi.stubEnv('NO_COLOR', setting);
  expect(paintFor({ isTTY, hasColors: () => true })('red', 'error')).toBe(coloured ? '\x1b[31merror\x1b[39m' : 'error');
});

const CLEAR = '\r\x1b[K';

/** Gives what `job` writes to a terminal, with a clock that moves on by `tick` ms whenever it is read. */
async function screenOf(job, { isTTY = true, tick }) {
  vi.stubEnv('TERM', 'xterm');
  let now = 0;
  let screen = '';
  const stream = { isTTY, write: (text) => (screen += text) };
  vi.spyOn(Date, 'now').mockImplementation(() => (now += tick));
  for (const name of ['stdout', 'stderr']) vi.spyOn(process, name, 'get').mockReturnValue(stream);
  await withCount(job).finally(() => vi.restoreAllMocks());
  return screen;
}

test.each([
  [true, 100, 'result\n'],
  [true, 1000, `${CLEAR}Reading: 0 of 2${CLEAR}Reading: 1 of 2${CLEAR}result\n${CLEAR}Checking: 2 of 3${CLEAR}`],
  [false, 1000, 'result\n'],
])('on a terminal: %s, at %i ms a step, a job of two loops shows %j', async (isTTY, tick, expected) => {
  const job = async () => {
    Array.from(tracked('Reading', ['a', 'b']));
    print('result');
    Array.from(tracked('Checking', ['a']));
  };
  expect(await screenOf(job, { isTTY, tick })).toBe(expected);
});

test('the count goes on through every trial of --fix', async () => {
  const folder = project({ ...SPEC, 'spec/choose.yaml': CHOOSE.replace('tensor(left.type', 'tensor(Left.type') });
  const screen = await screenOf(() => fixSource(folder.path('spec'), {}), { tick: 1000 });
  const counts = [...screen.matchAll(/(\d+) of (\d+)/g)].map(([, done, total]) => [Number(done), Number(total)]);
  expect(screen).toMatch(/Reading.*Checking.*Reading.*Checking/s);
  expect(counts.map(([done]) => done)).toEqual([...counts.keys()]);
  expect(counts.filter(([done, total]) => done >= total)).toEqual([]);
});

test('the count covers the spelling of descriptions', async () => {
  const folder = project(SPEC);
  const countOf = async (spelling) => {
    const screen = await screenOf(() => checkSource(folder.path('spec'), { spelling }), { tick: 1000 });
    return screen.match(/Checking/g).length;
  };
  expect(await countOf(true)).toBeGreaterThan(await countOf(false));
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
