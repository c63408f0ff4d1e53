import { chmodSync, readFileSync, statSync } from 'node:fs';
import { applyPatch } from 'diff';
import { expect, test } from 'vitest';
import { project } from '../support/cli.js';
import { DEFINITIONS } from '../support/definitions-for-document.js';
import { DOCUMENT, edited, MIX_TABLE, SCAN_TABLE } from '../support/document.js';

const STALE = edited('1 to 3', '2 to 3');
const withDocument = (text, files = {}) => project({ ...DEFINITIONS, 'index.bs': text, ...files });

test('changes only the wrong line, and a second run writes nothing', () => {
  const { run, read, path } = withDocument(STALE);
  expect(run('sync', 'index.bs')).toMatchObject({
    status: 0,
    stdout: 'Changed 1 of 2 tables in index.bs: limits-scan.\n',
  });
  expect(read('index.bs')).toBe(DOCUMENT);
  const { ino, mtimeMs } = statSync(path('index.bs'));
  expect(run('sync', 'index.bs')).toMatchObject({ status: 0, stdout: expect.stringContaining('up to date') });
  expect(statSync(path('index.bs'))).toMatchObject({ ino, mtimeMs });
});

test('render writes the same markup', () => {
  const { run, read } = project(DEFINITIONS);
  expect(run('render', '--format', 'bikeshed').status).toBe(0);
  expect([read('out/tables/limits-mix.bs'), read('out/tables/limits-scan.bs')]).toEqual([
    `${MIX_TABLE}\n`,
    `${SCAN_TABLE}\n`,
  ]);
});

test.each([
  ['CRLF and a byte order mark', (text) => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`)],
  ['UTF-16 and no final newline', (text) => Buffer.from(`\ufeff${text.trimEnd()}`, 'utf16le')],
  ['mixed line ends', (text) => Buffer.from(text.replaceAll('</caption>\n', '</caption>\r\n'))],
  [
    'indented tables',
    (text) => Buffer.from(text.replace(/^<table.*?<\/table>/gms, (table) => table.replace(/^/gm, '\t'))),
  ],
  ['comments in tables', (text) => Buffer.from(text.replaceAll('</thead>', '</thead> <!-- Why? -->'))],
  [
    'copies in a comment and an example',
    (text) => Buffer.from(`${text}<!--\n${STALE}-->\n<div class=example>${STALE}</div>`),
  ],
])('keeps every other byte, and the mode, with %s', (_, save) => {
  const { run, path } = withDocument(save(STALE));
  chmodSync(path('index.bs'), 0o750);
  const { mode } = statSync(path('index.bs'));
  expect(run('sync', 'index.bs').status).toBe(0);
  expect(readFileSync(path('index.bs')).toString('latin1')).toBe(save(DOCUMENT).toString('latin1'));
  expect(statSync(path('index.bs')).mode).toBe(mode);
});

test('keeps a comment whose line changes', () => {
  const { run, read } = withDocument(edited('2 to 3</td>', '2 to 3<!-- ask\nagain --></td>', STALE));
  run('sync', 'index.bs');
  expect(read('index.bs')).toContain('<!-- ask\nagain -->');
  expect(read('index.bs')).not.toContain('2 to 3');
  expect(run('sync', 'index.bs', '--check').status).toBe(0);
});

test('--check writes nothing, prints a patch, and names the command to run', () => {
  const { run, read } = withDocument(STALE);
  const { status, stdout, stderr } = run('sync', 'index.bs', '--check');
  expect(status).toBe(1);
  expect(read('index.bs')).toBe(STALE);
  expect(stdout).toMatch(/^--- index.bs\n\+\+\+ index.bs\n@@/);
  expect(applyPatch(STALE, stdout)).toBe(DOCUMENT);
  expect(stderr).toContain('run `optable sync index.bs`');
  expect(stderr).toContain('run `optable import index.bs --out spec --update`');
});

test('names a table with no definition and a definition with no table, and its advice works', () => {
  const renamed = edited('id=limits-scan', 'id=other', STALE);
  const { run, read, write } = withDocument(renamed);
  const { status, stderr } = run('sync', 'index.bs');
  expect(status).toBe(0);
  expect(stderr).toContain('The table `other` has no definition');
  expect(read('index.bs')).toBe(renamed);
  write('index.bs', edited(SCAN_TABLE, /Put (<table.*?<\/table>)/.exec(stderr)[1]));
  run('sync', 'index.bs');
  expect(read('index.bs')).toBe(DOCUMENT);
});

test("takes what links need from the document's WebIDL", () => {
  const bare = Object.entries(DEFINITIONS).map(([name, text]) => [name, text.replace(/^(links|options):.*\n/gm, '')]);
  const { run, read } = withDocument(STALE, Object.fromEntries(bare));
  run('sync', 'index.bs');
  expect(read('index.bs')).toBe(DOCUMENT);
});

test('uses a template of the editor', () => {
  const { run, read } = withDocument(DOCUMENT, {
    'mine/bikeshed/table.hbs': '<table id={{id}}><caption>{{methods.[0]}}</caption></table>\n',
  });
  run('sync', 'index.bs', '--templates', 'mine');
  expect(read('index.bs')).toContain('\n<table id=limits-scan><caption>{{Net/scan()}}</caption></table>\n\n');
});

test.each([
  ['a file that is not a specification', 'Dear editor,\n', 'not-a-specification'],
  ['a document cut off in a table', STALE.slice(0, STALE.indexOf('*outputs[0]')), 'never closed'],
  ["a document cut off in a table's tag", STALE.slice(0, STALE.indexOf('<table id=limits-scan') + 15), 'never closed'],
  [
    "a table that would swallow the text up to another's end",
    edited('</table>', '', STALE.replace(/<table id=limits-scan.*/, '')),
    'never closed',
  ],
  ['a doubled id', `${STALE}\n${MIX_TABLE}`, 'Another table has the id `limits-mix`'],
])('refuses %s', (_, text, message) => {
  const { run, read } = withDocument(text);
  expect(run('sync', 'index.bs')).toMatchObject({ status: 1, stderr: expect.stringContaining(message) });
  expect(read('index.bs')).toBe(text);
});

test('an error in the definitions stops it', () => {
  const { run, read } = withDocument(STALE, {
    'spec/mix.yaml': DEFINITIONS['spec/mix.yaml'].replace('wider(left, right)', 'left.rank'),
  });
  expect(run('sync', 'index.bs')).toMatchObject({ status: 1, stderr: expect.stringContaining('output-rank') });
  expect(read('index.bs')).toBe(STALE);
});

test('refuses a missing document and a folder', () => {
  const { run } = withDocument(STALE);
  expect(run('sync', 'none.bs')).toMatchObject({ status: 2, stderr: expect.stringContaining('no such file') });
  expect(run('sync', 'spec')).toMatchObject({ status: 2, stderr: expect.stringContaining('is a folder') });
});

test.skipIf(process.getuid?.() === 0)('refuses a read-only document', () => {
  const { run, read, path } = withDocument(STALE);
  chmodSync(path('index.bs'), 0o444);
  expect(run('sync', 'index.bs')).toMatchObject({ status: 2, stderr: expect.stringContaining("can't be written") });
  expect(read('index.bs')).toBe(STALE);
});

test("refuses to remove a person's words, until it is given --force", () => {
  const text = edited('1 to 3', 'ask the group');
  const { run, read } = withDocument(text);
  expect(run('sync', 'index.bs')).toMatchObject({ status: 1, stderr: expect.stringMatching(/ask the group.*--force/) });
  expect(read('index.bs')).toBe(text);
  expect(run('sync', 'index.bs', '--force')).toMatchObject({ status: 0, stderr: expect.stringContaining('ask the') });
  expect(read('index.bs')).toBe(DOCUMENT);
});

test('refuses a template whose table would not read back', () => {
  const { run, read } = withDocument(STALE, { 'mine/bikeshed/table.hbs': '<table id={{id}}><!-- </table>\n' });
  const result = run('sync', 'index.bs', '--templates', 'mine', '--force');
  expect(result).toMatchObject({ status: 1, stderr: expect.stringContaining('never closed') });
  expect(read('index.bs')).toBe(STALE);
});
