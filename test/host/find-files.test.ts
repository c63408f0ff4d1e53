import { symlinkSync } from 'node:fs';
import { relative } from 'node:path';
import { expect, test } from 'vitest';
import { findFiles } from '../../src/host/find-files.js';
import { project } from '../support/cli.js';

const withFiles = (...names) => project(Object.fromEntries(names.map((name) => [name, ''])));
const found = (root) => findFiles(root, /\.yaml$/).map((path) => relative(root, path));

test('finds files at any depth, in an order that no locale changes', () => {
  const { root } = withFiles('b.yaml', 'é.yaml', 'Z.yaml', 'a/deep/er.yaml', 'notes.txt');
  expect(found(root)).toEqual(['Z.yaml', 'a/deep/er.yaml', 'b.yaml', 'é.yaml']);
});

test('ignores packages, hidden folders and backups', () => {
  const backups = [
    'a.yaml~',
    '#a.yaml#',
    '.#a.yaml',
    '._a.yaml',
    '~$a.yaml',
    'a.yaml.bak',
    'a.orig.yaml',
    'a_BASE_12.yaml',
  ];
  expect(found(withFiles('a.yaml', 'node_modules/x/a.yaml', '.git/a.yaml', ...backups).root)).toEqual(['a.yaml']);
});

test('tells of each file and folder that it skips, but for those of tools', () => {
  const { root } = withFiles('a.yaml', 'a.orig.yaml', 'ops/.b.yaml', 'old.bak/c.yaml', '.DS_Store', '.git/d.yaml');
  const skipped = [];
  findFiles(root, /\.yaml$/, (path) => skipped.push(relative(root, path)));
  expect(skipped.sort()).toEqual(['a.orig.yaml', 'old.bak', 'ops/.b.yaml']);
});

test('names a skipped folder only if it holds a matching file, at any depth', () => {
  const { root } = withFiles('.schema/table.json', '.venv/node_modules/a.yaml', '.old/a.txt', '.old/deep/er/b.yaml');
  const skipped = [];
  findFiles(root, /\.yaml$/, (path) => skipped.push(relative(root, path)));
  expect(skipped).toEqual(['.old']);
});

test('follows links, and lists each file once', () => {
  const { path } = withFiles('spec/a.yaml', 'elsewhere/b.yaml');
  symlinkSync('../elsewhere', path('spec/one'));
  symlinkSync('../elsewhere', path('spec/two'));
  symlinkSync('a.yaml', path('spec/same.yaml'));
  symlinkSync('gone', path('spec/broken'));
  expect(found(path('spec'))).toEqual(['a.yaml', 'one/b.yaml']);
});

test.each(['.', '..', '../..', 'loop'])('refuses a cycle through a link to %s', (target) => {
  const { path } = withFiles('spec/ops/a.yaml');
  symlinkSync(target, path('spec/ops/loop'));
  expect(() => found(path('spec'))).toThrow(/ops\/loop: .*cycle/);
});
