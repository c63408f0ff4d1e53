import fc from 'fast-check';
import { expect, test } from 'vitest';
import { check, infer, load, render } from '../../src/index.js';
import { project } from '../support/cli.js';
import { DOCUMENT, edited } from '../support/document.js';
import { FUZZ } from '../support/fuzz.js';
import { CHOOSE, CONFIG, SPEC, STRETCH } from '../support/small-spec.js';

const withStep = (step) => STRETCH.replace('steps: |\n', `$&  ${step}\n`);
const aliases = Array.from({ length: 12 }, (_, n) => `x-${n + 1}: &a${n + 1} [${`*a${n}, `.repeat(9)}]\n`).join('');
const brackets = `${'['.repeat(20_000)}1${']'.repeat(20_000)}`;

test.each([
  ['an alias bomb', `x-0: &a0 x\n${aliases}${STRETCH}`],
  ['20,000 brackets in YAML', `x-deep: ${brackets}\n${STRETCH}`],
  ['20,000 brackets in a step', withStep(`require size(${brackets}) > 0`)],
])('%s is refused with its place and the limit, and nothing is written', (_what, text) => {
  const files = { ...SPEC, 'spec/stretch.yaml': text };
  const { run, snapshot } = project(files);
  expect(run('render')).toMatchObject({ status: 1, stderr: expect.stringMatching(/stretch.yaml:\d+:\d+.*\n.*limit/) });
  expect(run('infer', 'stretch(float32[2])').status).toBe(1);
  expect(snapshot()).toEqual(files);
});

test('a range of 4 billion is undecided, with its place and the limit', () => {
  const { run } = project({ ...SPEC, 'spec/stretch.yaml': withStep('require sum(range(4000000000)) > 0') });
  expect(run('check', '--complete')).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/stretch.yaml:.*undecided/),
  });
  expect(run('infer', 'stretch(float32[2])').stdout).toMatch(/^undecided: .*limit.*\n.*stretch.yaml:\d+:\d+/);
});

test('20,000 brackets in a call are wrong usage', () => {
  const result = project(SPEC).run('infer', `stretch(${brackets})`);
  expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining('limit') });
});

test("a table's id can't lead out of --out", () => {
  const files = { ...SPEC, 'spec/stretch.yaml': `id: ../../escaped\n${STRETCH}` };
  const { run, snapshot } = project(files);
  expect(run('render').status).toBe(1);
  expect(snapshot()).toEqual(files);
});

test('__proto__ and constructor are ordinary names to every command', () => {
  const text = STRETCH.replaceAll('stretch', 'constructor').replaceAll('factor', '__proto__');
  const { run, runWith, read } = project({ 'spec/optable.yaml': CONFIG, 'spec/a.yaml': text });
  expect(run('render').status).toBe(0);
  expect(Object.keys(JSON.parse(read('out/limits.json')))).toEqual(['constructor']);
  const input = '{"op":"constructor","args":{"input":{"dataType":"float32","shape":[2]},"__proto__":3}}';
  expect(runWith({ input }, 'infer', '--jsonl').stdout).toContain('"shape":[6]');
  expect(run('vectors').stdout).toContain('"__proto__":');
  expect(run('check', '--op', 'toString').status).toBe(2);
});

test('a loop without end in prose fails check and infer, but stops neither render nor sync', () => {
  const steps = `
<div algorithm>
    The <dfn method for=Net>mix(|left|, |right|, |options|)</dfn> method steps are:
    1. Let |count| be 0.
    1. While 1 is 1:
        1. Set |count| to |count| - 1.
    1. Return |left|.
</div>
`;
  const { run, read, write } = project({ 'index.bs': DOCUMENT + steps });
  run('import', 'index.bs', '--out', 'spec');
  write('index.bs', edited('<td>1 to 3</td>', '<td>1 to 2</td>') + steps);

  expect(run('check')).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/^index.bs:.*step-fault\n.*do not end/m),
  });
  expect(run('infer', 'mix(f32[], f32[])')).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/^fault: .*do not end/),
  });
  expect(run('render')).toMatchObject({ status: 0, stderr: expect.stringContaining('Passing over') });
  expect(read('out/index.html')).toContain('limits-mix');
  expect(run('render', 'index.bs', '--out', 'direct').status).toBe(0);
  expect(run('sync', 'index.bs').status).toBe(0);
  expect(read('index.bs')).toBe(DOCUMENT + steps);
});

test('no edit of a definition makes checking, rendering or a call throw', async () => {
  const { path, write } = project(SPEC);
  const words = CHOOSE.match(/\s+|\w+|./g);
  const replacement = fc.constantFrom('', ...words, ...STRETCH.match(/\s+|\w+|./g), '__proto__', '\0', '-', '{{x}}');
  const edits = fc.array(fc.tuple(fc.nat(words.length - 1), replacement), { minLength: 1, maxLength: 2 });
  const survives = fc.asyncProperty(edits, async (changes) => {
    write('spec/choose.yaml', Object.assign([...words], Object.fromEntries(changes)).join(''));
    const source = await load(path('spec'));
    const { findings } = await check(source, { hints: true });
    const { files } = await render(source, { formats: ['html', 'markdown', 'bikeshed', 'json'] });
    expect(files === undefined).toBe(findings.some(({ severity }) => severity === 'error'));
    expect(Object.keys(infer(source, 'choose(uint8[2], float32[], float32[1])'))).toHaveLength(1);
  });
  await fc.assert(survives, FUZZ);
}, 3_600_000);

test('a merge conflict in a definition is named, at its line', () => {
  const text = CHOOSE.replace('steps:', '<<<<<<< HEAD\ncategory: A\n=======\ncategory: B\n>>>>>>> other\nsteps:');
  const line = text.split('\n').indexOf('<<<<<<< HEAD') + 1;
  const { stdout } = project({ ...SPEC, 'spec/choose.yaml': text }).run('check', '--reporter', 'json');
  expect(JSON.parse(stdout).findings).toMatchObject([{ line, message: expect.stringContaining('merge conflict') }]);
});

test.each(['text', 'github'])('a key that holds a new line starts no line of the %s report', (reporter) => {
  const folder = project({ ...SPEC, 'spec/choose.yaml': `${CHOOSE}"a\\n::error::b": 1\n` });
  const { stdout } = folder.run('check', '--reporter', reporter);
  expect(stdout).toContain('a\uFFFD::error::b');
  expect(stdout).not.toMatch(/^\s*::error::b/m);
});

test('an escape character in a summary reaches no output', () => {
  const folder = project({
    ...SPEC,
    'spec/choose.yaml': CHOOSE.replace(/summary: .*/, 'summary: "Picks \\e[31mone."'),
  });
  const { stdout, stderr } = folder.run('render', '--format', 'html', '--format', 'markdown');
  expect(folder.read('out/index.md')).toContain('Picks \uFFFD');
  expect([stdout, stderr, ...Object.values(folder.snapshot('out'))].join()).not.toContain('\x1b');
});
