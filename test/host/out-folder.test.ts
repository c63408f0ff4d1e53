import { symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { applyChanges, isStale, planChanges, withDigest } from '../../src/host/out-folder.js';
import { project } from '../support/cli.js';

const FIRST = { 'index.html': 'all\n', 'tables/a.html': 'a\n', 'tables/b.html': 'b\n' };
const SECOND = { 'index.html': 'all\n', 'tables/a.html': 'a\n' };

function rendered(files = {}) {
  const folder = project(files);
  const plan = (outputs) => planChanges(folder.path('out'), new Map(Object.entries(outputs)));
  const render = (outputs, force) => applyChanges(folder.path('out'), plan(outputs), force);
  render(FIRST);
  return {
    ...folder,
    plan,
    render,
    names: () => Object.keys(folder.snapshot('out')).filter((name) => name[0] !== '.'),
  };
}

test("removes its own stale file, and not another's", () => {
  const { render, names } = rendered({ 'out/tables/mine.html': 'b\n', 'out/notes.txt': '' });
  render(SECOND);
  expect(names()).toEqual(['index.html', 'notes.txt', 'tables/a.html', 'tables/mine.html']);
});

test('keeps a stale file that someone has edited since', () => {
  const { plan, render, write, read } = rendered();
  write('out/tables/b.html', 'by hand');
  expect(plan(SECOND).filter(isStale)).toEqual([{ name: 'tables/b.html', state: 'left over', kept: true }]);
  render(SECOND);
  expect(read('out/tables/b.html')).toBe('by hand');
});

test('leaves the files of another format alone, and remembers them', () => {
  const { render, names } = rendered();
  render({ 'tables/a.md': 'a' });
  expect(names()).toContain('tables/b.html');
  render(SECOND);
  expect(names()).toEqual(['index.html', 'tables/a.html', 'tables/a.md']);
});

test('a checkout with CRLF and no playground is not stale', () => {
  const { plan, write, snapshot } = rendered();
  for (const [name, text] of Object.entries(snapshot('out'))) write(`out/${name}`, text.replaceAll('\n', '\r\n'));
  expect(plan({ ...FIRST, 'playground.js': '' }).filter(isStale)).toEqual([]);
});

test('a record that names a path outside the folder removes nothing', () => {
  const { render, write, read } = rendered({ 'b.html': 'b\n' });
  write('out/.optable-files', read('out/.optable-files').replace('tables/b', 'tables/../../b'));
  render(SECOND);
  expect(read('b.html')).toBe('b\n');
});

test.each([
  ['out/tables', '../elsewhere'],
  ['out/index.html', '../elsewhere/file'],
  ['out/index.html', '../elsewhere/new'],
])('refuses to write through the link %s to %s', (link, target) => {
  const { path } = project({ 'out/notes.txt': '', 'elsewhere/file': 'mine' });
  symlinkSync(target, path(link));
  expect(() => planChanges(path('out'), new Map(Object.entries(FIRST)))).toThrow(/leads out of/);
});

test('refuses a name that climbs out of the folder', () => {
  const { path } = project();
  expect(() => planChanges(path('out'), new Map([['tables/../../a.html', '']]))).toThrow(/leads out of/);
});

const PAGE = '<meta name="generator" content="optable">\n';
const LIMITS = '{\n  "f": {\n    "x": {"dataTypes":[]}\n  }\n}\n';
const ALL = { ...FIRST, 'index.html': PAGE, 'index.md': 'all', 'limits.json': LIMITS, 'playground.js': 'run()' };

test.each(Object.keys(ALL))("refuses to replace someone's own %s, and writes nothing", (name) => {
  const { path, snapshot } = project({ [`out/${name}`]: 'mine' });
  const changes = planChanges(path('out'), new Map(Object.entries(ALL)));
  expect(() => applyChanges(path('out'), changes)).toThrow(`${name}: was not written by optable`);
  expect(snapshot('out')).toEqual({ [name]: 'mine' });
});

test.each([
  ['index.md', { 'index.md': 'all', 'tables/a.md': 'a' }],
  ['tables/c.html', { ...FIRST, 'tables/c.html': 'c' }],
  ['index.html', { ...FIRST, 'index.html': PAGE }],
])("an earlier run does not make someone's own %s optable's", (name, outputs) => {
  const { render, write } = rendered();
  write(`out/${name}`, 'mine');
  expect(() => render(outputs)).toThrow(name);
});

test.each(Object.keys(ALL))('an edit of %s stays until it is forced out, but other line ends are no edit', (name) => {
  const { render, write, read, snapshot } = rendered();
  const first = { ...ALL, 'playground.js': withDigest('run();\n') };
  const next = Object.fromEntries(Object.entries(first).map(([each, text]) => [each, `${text}\n\n`]));
  render(first);
  write(`out/${name}`, `${first[name]}mine`);
  const before = snapshot('out');
  expect(() => render(next)).toThrow(new RegExp(`${name}: .*--force`));
  expect(snapshot('out')).toEqual(before);
  render(next, true);
  for (const lineEnd of ['\r\n', '\r']) {
    write(`out/${name}`, `\ufeff${next[name].replaceAll('\n', lineEnd)}`);
    render(first);
    expect(read(`out/${name}`)).toBe(first[name]);
    render(next);
  }
});

test('a refusal names every edited file', () => {
  const { render, write } = rendered();
  for (const name of ['a', 'b']) write(`out/tables/${name}.html`, 'mine');
  expect(() => render(FIRST)).toThrow(/a\.html.*\.optable-files.*b\.html/);
});

test('a run that is killed after any of its writes leaves a folder that renders', () => {
  const version = (number) => ({ 'index.html': `all ${number}`, 'tables/a.html': `a ${number}` });
  for (let done = 0; done <= 5; done++) {
    const { plan, path, render, read, names } = rendered();
    applyChanges(path('out'), plan(version(2)).slice(0, done));
    render(version(3));
    expect([names(), read('out/tables/a.html')]).toEqual([['index.html', 'tables/a.html'], 'a 3']);
  }
});

/** The first releases recorded tables alone. */
function withUnrecorded(page) {
  const folder = rendered();
  folder.write('out/.optable-files', folder.read('out/.optable-files').replace(/.* index.html\n/, ''));
  folder.write('out/index.html', page);
  return folder;
}

test.each([
  ['the default template', `${PAGE}a note\n`, `${PAGE}new\n`],
  ["a user's template", 'title\none\ntwo\na note\n', 'title\none\ntwo\nnew\n'],
])('an unrecorded page from %s is replaced, and its text is kept beside it', (_, old, page) => {
  const { render, snapshot, write } = withUnrecorded(old);
  write('out/index.html.orig', 'mine');
  render({ ...FIRST, 'index.html': page });
  expect(snapshot('out')).toMatchObject({ 'index.html': page, 'index.html.orig': 'mine', 'index.html.orig.orig': old });
});

test("recorded tables don't vouch for a person's page", () => {
  const { render } = withUnrecorded('title\nmy\nown\npage\n');
  expect(() => render({ ...FIRST, 'index.html': `${PAGE}title\n` })).toThrow(/index.html: .*--force/);
});

test('an edit in the middle of the playground is seen, and an earlier release’s playground is copied', () => {
  const { render, write, read } = rendered();
  const script = (body) => `"use strict";(()=>{"playground-data";${body}})();\n`;
  const outputs = { ...FIRST, 'playground.js': withDigest(script('next')) };
  write('out/playground.js', withDigest(script('old')).replace('old', 'mine'));
  expect(() => render(outputs)).toThrow(/playground.js: .*--force/);
  write('out/playground.js', script('mine'));
  render(outputs);
  expect(read('out/playground.js.orig')).toBe(script('mine'));
});

test('leaves the folder of a part that is not rendered', () => {
  const { render, names } = rendered();
  render({ 'index.html': 'all\n', 'constraints/a.html': 'a\n', 'constraints/b.html': 'b\n' });
  render(SECOND);
  expect(names().sort()).toEqual(['constraints/a.html', 'constraints/b.html', 'index.html', 'tables/a.html']);
  render({ 'index.html': 'all\n', 'constraints/a.html': 'a\n' });
  expect(names().sort()).toEqual(['constraints/a.html', 'index.html', 'tables/a.html']);
});
