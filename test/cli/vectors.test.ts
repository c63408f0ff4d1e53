import { rmSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { printExactJson } from '../../src/base/exact-json.js';
import { vectorToJson } from '../../src/engine/vectors/test-vector.js';
import { vectorsOf } from '../../src/engine/vectors/vectors.js';
import { loadSource } from '../../src/host/load-source.js';
import { boundsFor, DEFAULT_MAX_RANK } from '../../src/model/report.js';
import { project } from '../support/cli.js';
import { CONFIG, SPEC, STRETCH } from '../support/small-spec.js';
import { runTests, withStatus } from '../support/testharness.js';

const WPT = ['vectors', '--format', 'wpt', '--out', 'tests'];

async function generated(files) {
  const folder = project(files);
  expect(folder.run(...WPT)).toMatchObject({ status: 0 });
  const spec = await loadSource(folder.path('spec'));
  return { ...folder, results: (settings) => runTests(folder.path('tests'), spec, settings) };
}

const definition = ({ inputs = '', attributes, outputs = 'output: {types: same as x, ranks: N}', steps }) => ({
  'spec/optable.yaml': 'format: 1\ndataTypes: [float32, int64]\n',
  'spec/f.yaml': `op: f
inputs:
  x: {types: any, ranks: N, required: {types: [float32], ranks: 0 to 2}}
  ${inputs}
${attributes ? `attributes:\n  ${attributes}` : ''}
outputs:
  ${outputs}
steps: |
  ${steps.join('\n  ')}
`,
});

describe('--format wpt', () => {
  test.each([
    [
      'a list of operands, an operand in the options and several results',
      {
        inputs: 'rest: {variadic: true, types: any, ranks: N}\n  bias: {optional: true, types: any, ranks: N}',
        outputs: 'outputs: {variadic: true, types: any, ranks: N}',
        steps: ['require size(rest) > 1', 'return if given(bias) then [x, bias] else rest'],
      },
      /rest: \[\{dataType.*\}, \{dataType/,
    ],
    [
      'a 64-bit number',
      { attributes: 'n: {type: int64}', steps: ['require n == 9223372036854775807', 'return x'] },
      /n: 9223372036854775807n,/,
    ],
    [
      'a constant input',
      {
        inputs: 'sizes: {constant: true, types: [int64], ranks: 1}',
        steps: ['require size(sizes.value) == 1 and sizes.value[0] == 7', 'return tensor(x.type, sizes.value)'],
      },
      /sizes: \{dataType: 'int64', shape: \[1\], value: \[7\]\}/,
    ],
    ['a size that depends on the data', { steps: ['return tensor(x.type, [between(1, 4)])'] }, /\{min: 1, max: 4\}/],
    [
      'names that every object has',
      {
        attributes: '__proto__: {type: uint}\n  toString: {type: uint, default: 1}',
        steps: ['require __proto__ == 3 and toString < 2', 'return x'],
      },
      /\['__proto__'\]: 3,/,
    ],
  ])('handles %s', async (_, parts, pattern) => {
    const { read, results } = await generated(definition(parts));
    expect(read('tests/f.https.any.js')).toMatch(pattern);
    expect(new Set((await results()).map(({ status }) => status))).toEqual(new Set(['pass']));
  });

  test("users' text stays text", async () => {
    const text = "it's */ </script> <!-- `a` {{b}} \u2028 é";
    const steps = [`require x.rank > 0 else "${text}"`, 'return x'];
    const { read, results } = await generated(definition({ steps }));
    expect(read('tests/f.https.any.js')).not.toMatch(/\*\/|<\/|<!|\u2028/);
    const failed = withStatus(await results({ alter: (_, { args }) => ({ outputs: [args.x] }) }), 'fail');
    expect(failed[0].message).toContain(text);
  });

  test('a call that the limits rule out is skipped, unless it is required or must be rejected', async () => {
    const { results } = await generated(definition({ steps: ['require x.rank != 1', 'return x'] }));
    const nothing = { dataTypes: [], rankRange: { min: 0, max: 8 } };
    const isRequired = (name) => /float32\[(\d+(,\d+)?)?\]/.test(name);
    const expected = (name) => (isRequired(name) || name.includes('rejects') ? 'pass' : 'skipped');
    for (const operand of ['x', 'output']) {
      const all = await results({ limits: { f: { [operand]: nothing } } });
      expect(all.map(({ status }) => status)).toEqual(all.map(({ name }) => expected(name)));
      expect(withStatus(all, 'skipped')).not.toEqual([]);
    }
    for (const { name, status } of await results({ limits: { input: nothing } })) {
      expect(status).toBe(isRequired(name) ? 'pass' : 'skipped');
    }
  });

  test('a refused input is never a rejection, and skips the test if it is above the stated limit', async () => {
    const steps = [
      'require x.rank == 1 and x.type == float32',
      'require x.shape[0] < 1000 else "too long"',
      'return x',
    ];
    const { results } = await generated(definition({ steps }));
    const statusWith = async (limits) =>
      (await results({ limits, maxElements: 999 })).find(({ name }) => name.includes('(float32[1000])')).status;
    expect(await statusWith({ maxTensorByteLength: 3999 })).toBe('skipped');
    expect(await statusWith({ maxTensorByteLength: 4000 })).toBe('fail');
  });

  test('steps that can break are named, and keep the coverage below 100%', () => {
    const files = definition({ attributes: 'axis: {type: uint}', steps: ['require x.shape[axis] > 1', 'return x'] });
    const { stderr } = project(files).run(...WPT);
    expect(stderr).toContain('missed  f: a call on which this breaks');
    expect(stderr).toContain('so their tests may be wrong: f.');
    expect(stderr).not.toContain('100%');
  });

  test('no test passes if the method is missing', async () => {
    const { path } = await generated(SPEC);
    const results = await runTests(path('tests'), { operators: new Map() });
    expect(new Set(results.map(({ status }) => status))).toEqual(new Set(['fail']));
  });

  test('replaces an edited file only with --force, and removes only its own stale files', () => {
    const { run, write, read, path, snapshot } = project({ ...SPEC, 'tests/mine.https.any.js': 'mine' });
    run(...WPT);
    expect(run(...WPT, '--check')).toMatchObject({ status: 0, stdout: 'tests is up to date.\n' });
    write('tests/choose.https.any.js', 'edited');
    rmSync(path('spec/stretch.yaml'));
    const before = snapshot('tests');
    expect(run(...WPT, '--check').status).toBe(1);
    expect(run(...WPT)).toMatchObject({ status: 2, stderr: expect.stringContaining('choose.https.any.js: was not') });
    expect(snapshot('tests')).toEqual(before);
    expect(run(...WPT, '--force').stdout).toContain('Wrote 1 file to tests, and removed 1.');
    expect(read('tests/mine.https.any.js')).toBe('mine');
  });

  test('shares a folder with render', () => {
    const { run } = project(SPEC);
    run(...WPT);
    run('render', '--out', 'tests');
    expect(run(...WPT, '--check').status).toBe(0);
    expect(run('render', '--out', 'tests', '--check').status).toBe(0);
  });

  test('takes templates, and places an error in one', () => {
    const { run, read, write } = project({ ...SPEC, 'own/wpt/test.hbs': 'run({{js operator}});\n' });
    run(...WPT, '--templates', 'own');
    expect(read('tests/choose.https.any.js')).toBe("run('choose');\n");
    write('own/wpt/test.hbs', '\n{{js operator}} {{oprator}}');
    expect(run(...WPT, '--templates', 'own')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('test.hbs:2'),
    });
  });

  test.each([
    [['--format', 'wpt'], '--format wpt needs --out'],
    [['--out', 'tests'], '--out needs --format wpt'],
    [['--coverage', 'calls.jsonl', '--format', 'wpt'], 'cannot be used with'],
    [['--coverage', 'calls.jsonl'], "calls.jsonl: can't be read"],
  ])('refuses %j', (args, message) => {
    expect(project(SPEC).run('vectors', ...args)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(message),
    });
  });
});

describe('--coverage', () => {
  const tensor = (...shape) => ({ dataType: 'float32', shape });
  const line = (factor, answer) =>
    JSON.stringify({ op: 'stretch', args: { input: tensor(10), factor }, expect: answer });
  const coverage = (text, files = { 'spec/optable.yaml': CONFIG, 'spec/stretch.yaml': STRETCH }) =>
    project({ ...files, 'calls.jsonl': text }).run('vectors', '--coverage', 'calls.jsonl');

  test('the vectors themselves leave nothing untested', () => {
    const { status, stdout } = coverage(project(SPEC).run('vectors').stdout, SPEC);
    expect(status).toBe(0);
    expect(stdout).toMatch(/^Covered (\d+) of \1 requirements and branches, and (\d+) of \2 data types and ranks/);
  });

  test('names what is untested, with a call that covers it', () => {
    const { status, stdout } = coverage(line(2, [tensor(20)]));
    expect(status).toBe(0);
    expect(stdout).toMatch(
      /stretch.yaml:17:3 {2}untested {2}stretch: a call that this rejects\n {2}stretch\(.* is rejected/,
    );
    expect(stdout).toContain('Covered 0 of 3 requirements and branches, and 3 of 3 data types and ranks of cells.');
    expect(coverage(line(0, 'error')).stdout).toMatch(/where input is float32\n {2}stretch\(.*\) gives float32/);
  });

  test.each([
    ['error'],
    [[tensor(21)]],
    [[tensor(20, 1)]],
    [[tensor({ min: 1, max: 20 })]],
    [[{ dataType: 'uint8', shape: [20] }]],
    [[tensor(20), tensor(20)]],
    [[tensor(20), null]],
    [[]],
  ])('a line that wrongly expects %j is listed, and covers nothing', (answer) => {
    const { status, stdout } = coverage(line(2, answer));
    expect(status).toBe(1);
    const [first] = stdout.split('\n');
    expect(first).toContain('calls.jsonl:1:1  contradicted  stretch(float32[10], factor=2) gives float32[20]');
    expect(stdout).toContain('0 of 3 data types');
  });

  test('a line may leave out `expect`, or an output', () => {
    expect(coverage(`${line(2)}\n${line(3, [null])}`).stdout).toContain('Counted 2 calls, 1 of them with no "expect".');
  });

  test('a second file is refused, and not dropped', () => {
    const { status, stderr } = project(SPEC).run('vectors', '--coverage', 'a.jsonl', '--coverage', 'b.jsonl');
    expect([status, stderr]).toEqual([2, expect.stringContaining('Give this option once')]);
  });

  test('a call on which the steps go wrong is listed, and covers nothing', () => {
    const files = definition({ steps: ['return tensor(x.type, [x.shape[1]])'] });
    const { status, stdout } = coverage(JSON.stringify({ op: 'f', args: { x: tensor(2) }, expect: 'error' }), files);
    expect([status, stdout]).toEqual([
      1,
      expect.stringContaining('calls.jsonl:1:1  fault  f(float32[2]) has no answer'),
    ]);
  });

  test('places each malformed line, and counts the others', () => {
    const named = JSON.stringify({ op: 'stretch', args: { input: tensor('n') } });
    const bad = ['{', '[]', '{"op":"strech","args":{}}', line('2'), line(2, 'eror'), line(2, [{}]), named];
    const { status, stdout } = coverage([line(2), '', ...bad].join('\n'));
    expect(status).toBe(2);
    expect(stdout.match(/^calls.jsonl:\d+:1 {2}invalid/gm)).toEqual(
      bad.map((_, at) => `calls.jsonl:${at + 3}:1  invalid`),
    );
    expect(stdout).toContain('Counted 1 call, 1 of them with no "expect". Lines left out: 7 invalid.');
  });

  test('reads UTF-16 and CRLF', () => {
    const lines = [line(2, [tensor(20)]), line(0, [tensor(1)])];
    expect(coverage(Buffer.from(`\uFEFF${lines.join('\r\n')}\r\n`, 'utf16le'))).toEqual(coverage(lines.join('\n')));
  });
});

test('the bundled command prints the calls that the unbundled source gives', async () => {
  const source = `${import.meta.dirname}/../../spec`;
  const { vectors } = vectorsOf(await loadSource(source), boundsFor(DEFAULT_MAX_RANK));
  const lines = vectors.map((vector) => `${printExactJson(vectorToJson(vector))}\n`);
  expect(project({}).run('vectors', source).stdout).toBe(lines.join(''));
});
