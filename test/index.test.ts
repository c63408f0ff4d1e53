import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import * as optable from '../src/index.js';
import { project } from './support/cli.js';
import { SPEC, WRONG_SPEC } from './support/small-spec.js';

const { load, check, render, infer, TensorType } = optable;
const loaded = (files) => load(project(files).path('spec'));

test('the exports are these, as each must work in every later release', () => {
  expect(Object.keys(optable).sort()).toEqual(['TensorType', 'check', 'infer', 'load', 'parseNamedType', 'render']);
});

test('load gives plain data', async () => {
  expect(await loaded(SPEC)).toEqual({ kind: 'definitions', operators: ['choose', 'stretch'], findings: [] });
});

test('a fault in the text is a finding, and a missing folder an error', async () => {
  expect((await loaded({ ...SPEC, 'spec/choose.yaml': '[' })).findings[0]).toMatchObject({
    severity: 'error',
    line: 1,
  });
  await expect(loaded({})).rejects.toMatchObject({ name: 'FileError' });
});

test('check gives what the JSON reporter prints', async () => {
  const { path, run } = project(WRONG_SPEC);
  const printed = JSON.parse(run('check', path('spec'), '--reporter', 'json').stdout);
  expect(await check(await load(path('spec')))).toStrictEqual(printed);
  expect(printed.findings).toHaveLength(1);
});

test('render gives the files and writes none, or gives the errors that stop it', async () => {
  const { path, snapshot } = project(SPEC);
  const { files } = await render(await load(path('spec')), { formats: ['json'] });
  expect(Object.keys(JSON.parse(files['limits.json']))).toEqual(['choose', 'stretch']);
  expect(snapshot()).toEqual(SPEC);
  expect(await render(await loaded(WRONG_SPEC))).toEqual({
    findings: [expect.objectContaining({ rule: 'output-rank' })],
  });
});

test('infer takes call notation or data, and gives tensor types', async () => {
  const source = await loaded(SPEC);
  const answer = { outputs: [TensorType.parse('float32[7]')] };
  expect(infer(source, 'stretch(float32[10], factor=0.7)')).toStrictEqual(answer);
  expect(infer(source, { op: 'stretch', args: { input: new TensorType('float32', [10]), factor: 0.7 } })).toStrictEqual(
    answer,
  );
  expect(infer(source, 'stretch(float32[2], factor=0)')).toEqual({ rejected: 'the length is out of range' });
  expect(infer(source, 'stretch(')).toEqual({ invalid: expect.any(String) });
});

test('wrong usage is explained', async () => {
  const source = await loaded(SPEC);
  await expect(check('spec')).rejects.toThrow(/await load/);
  await expect(check(source, { maxRank: -1 })).rejects.toThrow(/whole number from 0 to 32/);
  await expect(check(source, { ops: ['chose'] })).rejects.toThrow(/Did you mean `choose`/);
  await expect(render(source, { formats: ['pdf'] })).rejects.toThrow(/no format `pdf`/);
});

test.each([
  [check, { ops: 'choose' }, '`ops` must be an array of one name or more'],
  [check, { ops: [] }, '`ops` must be an array of one name or more'],
  [check, { maxRank: '3' }, '`maxRank` must be a number'],
  [check, { spelling: 'false' }, '`spelling` must be `true` or `false`'],
  [check, { against: 3 }, '`against` must be a path'],
  [check, null, 'must be an object with any of the keys ops,'],
  [render, { formats: 'json' }, '`formats` must be an array'],
  [render, 'json', 'must be an object with any of the keys formats,'],
])('wrong options say what to pass (%#)', async (run, options, message) => {
  await expect(run(await loaded(SPEC), options)).rejects.toMatchObject({
    name: 'UsageError',
    message: expect.stringContaining(message),
  });
});

test('a file URL is a path', async () => {
  const { path } = project({ ...SPEC, 'my known.json': '' });
  const source = await load(pathToFileURL(path('spec')));
  const result = await check(source, { baseline: pathToFileURL(path('my known.json')).href });
  expect(result.ops.passed).toBe(2);
});

test('an output with named dimensions prints, parses and counts its elements', async () => {
  const input = new TensorType('float32', ['n']);
  const { outputs, provided } = infer(await loaded(SPEC), { op: 'stretch', args: { input, factor: 0.5 } });
  expect([`${outputs[0]}`, outputs[0].elementCount, provided]).toEqual([
    'float32[floorDiv(n, 2)]',
    'floorDiv(n, 2)',
    ['n >= 2'],
  ]);
  expect(optable.parseNamedType(`${outputs[0]}`)).toStrictEqual(outputs[0]);
});
