import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe, expect, test } from 'vitest';
import { project } from '../support/cli.js';

const checkout = fileURLToPath(new URL('../..', import.meta.url));
const STORED = join(checkout, 'test/release/stored');
const storedJson = (name) => JSON.parse(readFileSync(join(STORED, name), 'utf8'));
const ANSWERS = storedJson('answers.json');
const ALL_FORMATS = ['html', 'json', 'markdown', 'bikeshed'].flatMap((format) => ['--format', format]);

function stored() {
  const folder = project();
  cpSync(STORED, folder.root, { recursive: true });
  return folder;
}

const jsonLines = (text) => JSON.parse(`[${text.trim().replaceAll('\n', ',')}]`);

/** Matches a value that has all that the old one had. Keys and findings may be added, and messages reworded. */
function keeping(old, key = '') {
  if (['message', 'invalid'].includes(key)) return expect.any(String);
  if (old === null || typeof old !== 'object') return old;
  if (key === 'findings') return expect.arrayContaining(old.map((finding) => keeping(finding)));
  if (Array.isArray(old)) return old.map((item) => keeping(item));
  const entries = Object.entries(old).map(([name, value]) => [name, keeping(value, name)]);
  return expect.objectContaining(Object.fromEntries(entries));
}

describe('programs written against the first release', () => {
  test("a typed program compiles against today's declarations, and prints what it did", () => {
    const { root, path, write } = stored();
    const node = (...args) => execFileSync(process.execPath, args, { cwd: root, encoding: 'utf8' });
    write('package.json', '{"type": "module"}');
    mkdirSync(path('node_modules'));
    symlinkSync(checkout, path('node_modules/optable'), 'junction');
    for (const name of ['vfile', '@types']) {
      symlinkSync(join(checkout, 'node_modules', name), path(`node_modules/${name}`), 'junction');
    }
    node(join(checkout, 'scripts/types.mjs'));
    const flags = ['--strict', '--skipLibCheck', '--module', 'nodenext', '--target', 'es2022'];
    node(join(checkout, 'node_modules/typescript/bin/tsc'), ...flags, 'program.ts');
    expect(JSON.parse(node('program.js'))).toEqual(storedJson('program.json'));
  });

  test.each(Object.entries(storedJson('flags.json')))('%s keeps its flags', (command, flags) => {
    const help = project().run(command, '--help').stdout;
    expect(help.match(/(?<=^ {2})--[\w-]+( <)?/gm) ?? []).toEqual(expect.arrayContaining(flags));
  });

  test.each(ANSWERS.filter(({ command }) => command !== 'vectors spec'))('$command keeps its JSON', (old) => {
    const { runWith, read } = stored();
    const { status, stdout } = runWith({ input: read('calls.jsonl') }, ...old.command.split(' '));
    const json = old.command.includes('--jsonl') ? jsonLines(stdout) : [JSON.parse(stdout)];
    expect({ status, json }).toEqual({ status: old.status, json: keeping(old.json) });
  });

  test("vectors keep their form, and the release's still hold", () => {
    const { run, runWith } = stored();
    const old = ANSWERS.find(({ command }) => command === 'vectors spec').json;
    const forms = (vectors) => new Set(vectors.map((each) => `${Object.keys(each).slice(0, 3)} ${typeof each.expect}`));
    expect(forms(jsonLines(run('vectors').stdout))).toEqual(forms(old));
    const input = old.map(({ op, args }) => JSON.stringify({ op, args })).join('\n');
    const answers = jsonLines(runWith({ input }, 'infer', '--jsonl').stdout);
    expect(answers.map(({ outputs }) => outputs ?? 'error')).toEqual(old.map((vector) => vector.expect));
  });
});

describe('what was stored with the first release', () => {
  test('its out folder is taken, and its definitions and templates give the same tables and text', () => {
    const { run, snapshot } = stored();
    const before = snapshot('out');
    const flags = ['--baseline', 'baseline.json', '--templates', 'templates', ...ALL_FORMATS];
    expect(run('render', ...flags).status).toBe(0);
    const after = snapshot('out');
    const tables = Object.entries(before).filter(([name]) => name.startsWith('tables/'));
    expect(after).toMatchObject(Object.fromEntries(tables));
    expect(JSON.parse(after['limits.json'])).toEqual(keeping(JSON.parse(before['limits.json'])));
    const words = (text) => text.replace(/<script.*?<\/script>/gs, '').match(/[A-Za-z]+/g);
    for (const page of ['index.html', 'index.md']) {
      const kept = new Set(words(after[page]));
      expect(words(before[page]).filter((word) => !kept.has(word))).toEqual([]);
    }
  });

  test.each(['index.md', 'index.html', 'limits.json', 'tables/first-table.md'])(
    "a person's own %s in it is replaced only by force",
    (name) => {
      const { run, read, write } = stored();
      const render = (...flags) => run('render', '--baseline', 'baseline.json', ...ALL_FORMATS, ...flags);
      write(`out/${name}`, '# Stored operators\n\nMy own page.\n');
      expect(render()).toMatchObject({ status: 2, stderr: expect.stringMatching(`${name}: .*--force`) });
      expect(read(`out/${name}`)).toContain('My own');
      expect(render('--force')).toMatchObject({ status: 0, stdout: expect.stringContaining(`Replaced out/${name}`) });
    },
  );

  test.each(['out', 'out-52febb3'])('%s renders from changed definitions, and an edit of its page is kept', (out) => {
    const { run, read, write } = stored();
    const page = `${read(`${out}/index.md`)}My note.\n`;
    write(`${out}/index.md`, page);
    write('spec/ops/fold.yaml', read('spec/ops/fold.yaml').replaceAll('start', 'begin'));
    const result = run('render', '--baseline', 'baseline.json', '--out', out, ...ALL_FORMATS);
    expect(result).toMatchObject({ status: 0, stdout: expect.stringContaining(`${out}/index.md.orig`) });
    expect(read(`${out}/index.md.orig`)).toBe(page);
    for (const name of ['index.html', 'index.md', 'limits.json', 'tables/limits-foldSum-foldMax.bs']) {
      expect(read(`${out}/${name}`)).toContain('begin');
    }
  });

  test('its record of files still lets a table that is gone be removed', () => {
    const { run, snapshot, read, write } = stored();
    write('spec/ops/first.yml', read('spec/ops/first.yml').replace('first-table', 'renamed'));
    expect(run('render', '--baseline', 'baseline.json').status).toBe(0);
    expect(Object.keys(snapshot('out'))).not.toContain('tables/first-table.html');
  });

  test('definitions open as UTF-16, through links, and beside backups and locks', () => {
    const { run, read, write, path } = stored();
    const utf16 = (name) => Buffer.from(read(name), 'utf16le');
    write('spec/optable.yaml', utf16('spec/optable.yaml').swap16());
    write('spec/ops/fold.yaml', utf16('spec/ops/fold.yaml'));
    write('baseline.json', Buffer.concat([Buffer.from([0xff, 0xfe]), utf16('baseline.json')]));
    write('spec/ops/first.orig.yml', read('spec/ops/first.yml'));
    write('elsewhere/last.yaml', read('spec/ops/first.yml').replaceAll('first', 'last'));
    symlinkSync('../elsewhere', path('spec/linked'));
    symlinkSync('ops', path('spec/again'));
    symlinkSync('someone@host.1', path('spec/ops/.#fold.yaml'));
    const report = JSON.parse(run('check', '--baseline', 'baseline.json', '--reporter', 'json').stdout);
    expect(report).toMatchObject({ findings: [], ops: { total: 5, passed: 4 }, baselined: 1 });
  });

  test('its imported definitions still match their document', () => {
    const { run } = stored();
    expect(run('sync', 'index.bs', '--spec', 'imported', '--check').status).toBe(0);
  });
});
