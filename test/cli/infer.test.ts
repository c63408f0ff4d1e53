import { expect, test } from 'vitest';
import { project } from '../support/cli.js';
import { SPEC, STRETCH } from '../support/small-spec.js';

const stretch = (factor) => `{"op":"stretch","args":{"input":{"dataType":"float32","shape":[10]},"factor":${factor}}}`;
const vector = (length) => ({ outputs: [{ dataType: 'float32', shape: [length] }] });
const parseLines = (text) =>
  text
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));

test("gives a call's outputs", () => {
  expect(project(SPEC).run('infer', 'choose(uint8[2,1], float32[3], float32[])')).toEqual({
    status: 0,
    stdout: 'float32[2,3]\n',
    stderr: '',
  });
});

test('a rejection is an answer, with the step that decided', () => {
  const { status, stdout } = project(SPEC).run('infer', 'stretch(float32[2], factor=0)');
  expect([status, ...stdout.split('\n').slice(0, 2)]).toEqual([
    0,
    'rejected: the length is out of range',
    '  spec/stretch.yaml:17:3',
  ]);
});

test('a fault is an error in the source', () => {
  const { run } = project({ ...SPEC, 'spec/stretch.yaml': STRETCH.replace('[0] * factor', '[0] / factor') });
  expect(run('infer', 'stretch(float32[2], factor=0)')).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/^fault: division by zero/),
  });
});

test.each([
  ['strech(float32[2])', /Did you mean `stretch`/],
  ['stretch()', /needs the argument `input`/],
  ['stretch(float32[2', /\n +\| +\^/],
  ['', /./],
])('%j is wrong usage', (call, message) => {
  expect(project(SPEC).run('infer', call)).toEqual({ status: 2, stdout: '', stderr: expect.stringMatching(message) });
});

test('--trace lists each step with its line and value', () => {
  const { stdout } = project(SPEC).run('infer', 'stretch(float32[10], factor=0.7)', '--trace');
  expect(stdout).toMatch(
    /yaml:16:3 +let length = .*\n +length = 7\n.*:17:3 +require.*\n +passes\n.*:18:3 .*\n.*\nfloat32\[7\]\n$/,
  );
});

test('--jsonl answers every line with one line, and reads numbers exactly', () => {
  const deep = `${'['.repeat(100_000)}0.12345678901234567${']'.repeat(100_000)}`;
  const lines = [
    stretch('0.7'),
    stretch('0.69999999999999999999'),
    stretch('0'),
    stretch('"1"'),
    '{',
    '',
    stretch(deep),
    stretch('2'),
  ];
  const { status, stdout } = project(SPEC).runWith({ input: `\uFEFF${lines.join('\r\n')}` }, 'infer', '--jsonl');
  const invalid = { invalid: expect.any(String) };
  expect([status, parseLines(stdout)]).toEqual([
    0,
    [vector(7), vector(6), { rejected: 'the length is out of range' }, invalid, invalid, invalid, invalid, vector(20)],
  ]);
});

test('--jsonl tells of a definition that could not be read, and answers for the others', () => {
  const { runWith } = project({
    ...SPEC,
    'spec/choose.yaml': SPEC['spec/choose.yaml'].replace('mask.shape', 'musk.shape'),
  });
  const { status, stdout, stderr } = runWith(
    { input: `{"op":"choose","args":{}}\n${stretch(1)}\n` },
    'infer',
    '--jsonl',
  );
  expect([status, parseLines(stdout)]).toEqual([1, [{ fault: expect.stringContaining('musk') }, vector(10)]]);
  expect(stderr).toContain('spec/choose.yaml:18:');
});

test('--jsonl answers a line before its input ends', async () => {
  const { child, output, ended } = project(SPEC).start('infer', '--jsonl');
  child.stdin.write(`${stretch(2)}\n`);
  await expect.poll(() => output.stdout, { timeout: 60_000 }).toBe(`${JSON.stringify(vector(20))}\n`);
  child.stdin.end();
  expect(await ended).toEqual([0, null]);
});

test('a closed pipe ends it quietly', async () => {
  const { child, output, ended } = project(SPEC).start('infer', '--jsonl');
  child.stdout.once('data', () => child.stdout.destroy());
  child.stdin.write(`${stretch(2)}\n`.repeat(50_000));
  expect([await ended, output.stderr]).toEqual([[0, null], '']);
});

test('vectors agree with infer, and their coverage goes to standard error', () => {
  const { run, runWith } = project(SPEC);
  const { status, stdout, stderr } = run('vectors');
  expect([status, stderr]).toEqual([0, expect.stringMatching(/^Covered (\d+) of \1 .*\(100%\)/)]);
  const expected = parseLines(stdout).map((line) => line.expect);
  const answers = parseLines(runWith({ input: stdout }, 'infer', '--jsonl').stdout);
  expect(answers.map(({ outputs, rejected }) => outputs ?? (rejected && 'error'))).toEqual(expected);
  expect(new Set(expected.map((outcome) => outcome === 'error')).size).toBe(2);
});

test('named dimensions give a formula and its conditions, also between concrete lines', () => {
  const { run, runWith } = project(SPEC);
  expect(run('infer', 'stretch(float32[n], factor=0.5)').stdout).toBe('float32[floorDiv(n, 2)]\nprovided n >= 2\n');
  const input = [stretch(0.5).replace('10', '"n"'), stretch(1)].join('\n');
  expect(parseLines(runWith({ input }, 'infer', '--jsonl').stdout)).toEqual([
    { ...vector('floorDiv(n, 2)'), provided: ['n >= 2'] },
    vector(10),
  ]);
});
