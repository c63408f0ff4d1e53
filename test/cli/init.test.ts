import { existsSync, readFileSync, rmSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { parseTar } from 'nanotar';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { project } from '../support/cli.js';
import { DOCUMENT, edited } from '../support/document.js';
import { WORKFLOW } from '../support/workflow.js';

const REPOSITORY = { 'index.bs': DOCUMENT, '.git/HEAD': '', 'vendor/optable.tgz': 'A tarball.' };
const EXPANDED = `\${{ a }}.bs`;
const COPY = './.github/optable.tgz';

const recorded = (resolved) => ({
  'node_modules/.package-lock.json': JSON.stringify({ packages: { 'node_modules/optable': { resolved } } }),
});
const declared = (optable) => ({ 'package.json': JSON.stringify({ devDependencies: { optable } }) });

test.each([
  [recorded('file:vendor/optable.tgz'), './vendor/optable.tgz'],
  [recorded('https://example.org/optable.tgz'), 'https://example.org/optable.tgz'],
  [recorded('git+ssh://git@github.com/w/optable.git#1f'), "'git+https://github.com/w/optable.git#1f'"],
  [declared('git+https://example.org/optable.git'), 'git+https://example.org/optable.git'],
  [recorded('file:../optable.tgz'), COPY],
  [recorded('git+file:///home/editor/optable#1f'), COPY],
  [recorded('git+ssh://git@example.org/optable.git#1f'), COPY],
  [recorded('https://editor:secret@example.org/optable.tgz'), COPY],
  [recorded('https://example.org/optable.tgz?token=secret'), COPY],
  [recorded('https://example.org/optable/-/optable-0.2.0.tgz'), COPY],
  [recorded(`https://example.org/optable.tgz?token=secret${'x'.repeat(300)}`), COPY],
  [declared('^0.2.0'), COPY],
  [{ 'package.json': 'null' }, COPY],
])('with %j, the workflow installs %s', (files, origin) => {
  const { run, read, path } = project({ ...REPOSITORY, ...files });
  const { status, stdout } = run('init', path('index.bs'));
  expect(status).toBe(0);
  expect(read(WORKFLOW).match(/np[mx] .*/g)).toEqual([`npm install --prefix .optable ${origin}`]);
  expect(read(WORKFLOW) + stdout).not.toMatch(/:secret|=secret|\/home|\/tmp/);
  expect(existsSync(path(COPY))).toBe(origin === COPY);
});

test('the workflow uses nothing that GitHub withholds from a fork, and a second run changes nothing', () => {
  const { run, read, path, snapshot } = project(REPOSITORY);
  expect(run('init', 'index.bs').stdout).toContain(`git add --force baseline.json ${WORKFLOW} ${COPY}\n`);
  expect(read(WORKFLOW)).not.toMatch(/\b(vars|secrets)\./);
  expect(parse(read(WORKFLOW)).permissions).toEqual({ contents: 'read' });
  const packed = parseTar(gunzipSync(readFileSync(path(COPY)))).map(({ name }) => name);
  expect(packed).toEqual(expect.arrayContaining(['package/package.json', 'package/dist/cli.cjs']));
  const before = snapshot();
  expect(run('init', 'index.bs').status).toBe(0);
  expect(snapshot()).toEqual(before);
});

test("a person's baseline stays, and init says that the workflow would fail", () => {
  const baseline = '{"format": 1, "findings": []}';
  const wrong = edited('<td>{{ScanOptions/firstState}}', '<td>{{Options/firstState}}');
  const { run, read } = project({ ...REPOSITORY, 'index.bs': wrong, 'baseline.json': baseline });
  expect(run('init', 'index.bs').stdout).toMatch(/Kept baseline.json. The workflow fails until/);
  expect(read('baseline.json')).toBe(baseline);
});

test.each([
  ["a person's workflow", { [WORKFLOW]: 'Mine.' }, 'index.bs', 2, 'exists already'],
  ['another file named baseline.json', { 'baseline.json': '[1]' }, 'index.bs', 2, 'baseline.json'],
  ['a missing document', {}, 'lost.bs', 2, 'no such file'],
  ['a document outside the folder', {}, '../index.bs', 2, 'root of the repository'],
  ['a name that GitHub would expand', { [EXPANDED]: DOCUMENT }, EXPANDED, 2, 'Rename it'],
  ['a file that is no specification', { 'notes.bs': 'Notes.' }, 'notes.bs', 1, 'not-a-specification'],
])('with %s, nothing is written', (_, files, document, status, message) => {
  const { run, snapshot } = project({ ...REPOSITORY, ...files });
  const before = snapshot();
  expect(run('init', document)).toMatchObject({ status, stderr: expect.stringContaining(message) });
  expect(snapshot()).toEqual(before);
});

test('the workflow checks the definitions only if they are, or may later be, those of the document', () => {
  const checks = (...command) => {
    const { run, read } = project(REPOSITORY);
    run(...command);
    run('init', 'index.bs');
    return read(WORKFLOW).match(/(?<=bin\/optable )(check|sync) \S+/g);
  };
  expect(checks('--version')).toEqual(['check spec', 'sync index.bs', 'check index.bs']);
  expect(checks('import', 'index.bs', '--out', 'spec')).toEqual(['check spec', 'sync index.bs']);
  expect(checks('init')).toEqual(['check index.bs']);
});

test('new folders, and the files that an update adds, point at the installed schemas', () => {
  const { run, snapshot, path } = project({ ...REPOSITORY, 'node_modules/optable/schema/table.json': '{}' });
  run('init', 'a/new');
  run('import', 'index.bs', '--out', 'a/imported');
  rmSync(path('a/imported/ops/scan.yaml'));
  run('import', 'index.bs', '--out', 'a/imported', '--update');
  const pointers = Object.entries(snapshot('a')).map(([name, text]) => `${name} ${/\$schema=(.*)/.exec(text)?.[1]}`);
  expect(pointers).toEqual([
    'imported/ops/mix.yaml ../../../node_modules/optable/schema/table.json',
    'imported/ops/scan.yaml ../../../node_modules/optable/schema/table.json',
    'imported/optable.yaml ../../node_modules/optable/schema/optable.json',
    'new/ops/add.yaml ../../../node_modules/optable/schema/table.json',
    'new/optable.yaml ../../node_modules/optable/schema/optable.json',
  ]);
});
