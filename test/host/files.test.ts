import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readTextFile } from '../../src/host/files.js';
import { createFiles, writeFiles } from '../../src/host/write-files.js';
import { project } from '../support/cli.js';

const TEXT = 'op: é 😀 \uFFFD\r\nlast';
const writeText = (path, text, file = { path }) => writeFiles([{ file, text }]);
const utf16 = (text) => Buffer.from(text, 'utf16le');

test.each([
  ['UTF-8', Buffer.from(TEXT)],
  ['UTF-8 with a mark', Buffer.from(`\uFEFF${TEXT}`)],
  ['UTF-16LE', utf16(TEXT)],
  ['UTF-16LE with a mark', utf16(`\uFEFF${TEXT}`)],
  ['UTF-16BE', utf16(TEXT).swap16()],
  ['UTF-16BE with a mark', utf16(`\uFEFF${TEXT}`).swap16()],
])('%s is read, and written back byte for byte', (_name, bytes) => {
  const { path } = project({ a: bytes });
  const file = readTextFile(path('a'));
  expect(file.text).toBe(TEXT);
  writeText(path('a'), 'other', file);
  writeText(path('a'), TEXT, readTextFile(path('a')));
  expect(readFileSync(path('a'))).toEqual(bytes);
});

test('a file that was saved since it was read is not replaced', () => {
  const { path, write, snapshot } = project({ 'docs/a': 'one' });
  const file = readTextFile(path('docs/a'));
  write('docs/a', 'two');
  expect(() => writeText(path('docs/a'), 'three', file)).toThrow(/was changed while optable worked on it/);
  expect(snapshot('docs')).toEqual({ a: 'two' });
});

test('a file that was missing when it was read is made, unless someone has made it since', () => {
  const { path, snapshot } = project({ mine: 'mine' });
  const create = (name) => writeFiles([{ file: { path: path(name), text: '' }, text: 'new' }]);
  create('a');
  expect(() => create('mine')).toThrow(/was changed while optable worked on it/);
  expect(snapshot()).toEqual({ a: 'new', mine: 'mine' });
});

test('new files are taken back if one of them cannot be written', () => {
  const { path } = project({ 'spec/notes.txt': '' });
  const files = new Map(['a.yaml', 'ops/b.yaml', 'ops/b.yaml/c.yaml'].map((name) => [name, 'text']));
  expect(() => createFiles(path('spec'), files)).toThrow(/can't be written/);
  expect(readdirSync(path('spec'))).toEqual(['notes.txt']);
});

test('another encoding is refused with its line', () => {
  const { path } = project({ a: Buffer.from('one\ncafé', 'latin1') });
  expect(() => readTextFile(path('a'))).toThrow(/line 2 is not valid UTF-8. Save the file as UTF-8/);
});

test('a file may be as large as the limit, and no larger', () => {
  const { path } = project({ at: 'x'.repeat(2 ** 20), past: 'x'.repeat(2 ** 20 + 1) });
  expect(readTextFile(path('at'), 2 ** 20).text).toHaveLength(2 ** 20);
  expect(() => readTextFile(path('past'), 2 ** 20)).toThrow(/larger than the limit of 1 MiB/);
});

test('a write replaces the file, keeps its mode and its link, and leaves nothing else', () => {
  const { root, path, read } = project({ real: 'old' });
  chmodSync(path('real'), 0o751);
  symlinkSync('real', path('link'));
  const { ino } = statSync(path('real'));
  writeText(path('link'), 'new');
  expect([read('real'), statSync(path('real')).mode & 0o777, lstatSync(path('link')).isSymbolicLink()]).toEqual([
    'new',
    0o751,
    true,
  ]);
  expect(statSync(path('real')).ino).not.toBe(ino);
  expect(readdirSync(root).sort()).toEqual(['link', 'real']);
});

test.skipIf(process.getuid?.() === 0)('a read-only file is not replaced', () => {
  const { path, read } = project({ a: 'old' });
  chmodSync(path('a'), 0o444);
  expect(() => writeText(path('a'), 'new')).toThrow(/permission is denied/);
  expect(read('a')).toBe('old');
});

test('a path through a file is explained', () => {
  const { path } = project({ a: '' });
  expect(() => writeText(path('a/b/c'), '')).toThrow(/can't be written: a part of the path is a file/);
});

test('createFiles writes nothing if one file exists', () => {
  const { root, snapshot } = project({ b: 'mine' });
  expect(() => createFiles(root, new Map(Object.entries({ a: '1', b: '2' })))).toThrow(/exists already/);
  expect(snapshot()).toEqual({ b: 'mine' });
});
