import { existsSync, renameSync, rmSync, statSync, watch } from 'node:fs';
import { expect, test } from 'vitest';
import { project } from '../support/cli.js';
import { CHOOSE, SPEC, STRETCH, WRONG_CHOOSE } from '../support/small-spec.js';

const PATIENCE = { timeout: 60_000 };
const tableOf = (files, op) => Object.keys(files).find((name) => name.startsWith('tables/') && name.includes(op));

function rendered() {
  const folder = project(SPEC);
  expect(folder.run('render').status).toBe(0);
  return { ...folder, before: folder.snapshot('out') };
}

test('writes the page, the tables and the limits, and only in --out', () => {
  const { run, snapshot } = project(SPEC);
  expect(run('render', '--out', 'site/ops').status).toBe(0);
  const written = Object.keys(snapshot()).filter((name) => !(name in SPEC));
  expect(written.map((name) => name.replace(/tables\/.*(choose|stretch)/, 'tables/$1'))).toEqual(
    ['.optable-files', 'index.html', 'limits.json', 'playground.js', 'tables/choose.html', 'tables/stretch.html'].map(
      (name) => `site/ops/${name}`,
    ),
  );
});

test('--format picks the outputs', () => {
  const { run, snapshot } = project(SPEC);
  run('render', '--format', 'json');
  expect(Object.keys(snapshot('out'))).toEqual(['.optable-files', 'limits.json']);
});

test('a second run touches nothing', () => {
  const { run, path } = rendered();
  const { ino } = statSync(path('out/index.html'));
  expect(run('render').stdout).toBe('out is up to date.\n');
  expect(statSync(path('out/index.html')).ino).toBe(ino);
});

test.each([
  ['a false cell', 'spec/choose.yaml', WRONG_CHOOSE, []],
  ['invalid YAML', 'spec/choose.yaml', 'op: [', []],
  ['a broken template', 'mine/html/table.hbs', '{{#if}', ['--templates', 'mine']],
])('%s leaves the output as it was', (_what, name, text, flags) => {
  const { run, write, snapshot, before } = rendered();
  write('spec/stretch.yaml', STRETCH.replace('Lengthens', 'Extends'));
  write(name, text);
  expect(run('render', ...flags)).toMatchObject({ status: 1, stderr: expect.stringContaining(`${name}:`) });
  expect(snapshot('out')).toEqual(before);
});

test('--check names each stale file and the command to run, and writes nothing', () => {
  const { run, path, snapshot, before } = rendered();
  rmSync(path('out/playground.js'));
  expect(run('render', '--check').status).toBe(0);
  rmSync(path('spec/stretch.yaml'));
  const { status, stdout } = run('render', 'spec', '--check', '--out', 'out');
  expect(status).toBe(1);
  expect(stdout).toContain(`out/${tableOf(before, 'stretch')}: left over\nout/index.html: differs\n`);
  expect(stdout).toContain('Run `optable render spec --out out`');
  expect({ ...snapshot('out'), 'playground.js': before['playground.js'] }).toEqual(before);
});

test("a removed operator's table goes, and another's file stays", () => {
  const { run, path, write, snapshot } = rendered();
  write('out/tables/mine.html', 'mine');
  rmSync(path('spec/stretch.yaml'));
  run('render');
  expect([tableOf(snapshot('out'), 'stretch'), tableOf(snapshot('out'), 'mine')]).toEqual([
    undefined,
    'tables/mine.html',
  ]);
});

test('--templates replaces one template, and refuses a name that replaces none', () => {
  const { run, write, snapshot, before } = rendered();
  write('mine/html/table.hbs', '<p>my table</p>\n');
  expect(run('render', '--templates', 'mine').status).toBe(0);
  expect(snapshot('out')[tableOf(before, 'choose')]).toContain('<p>my table</p>');
  write('mine/html/tabel.hbs', '');
  expect(run('render', '--templates', 'mine')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('`html/table.hbs`?'),
  });
});

test('an --out that is a file is a clear error', () => {
  const { run, read } = project({ ...SPEC, out: 'mine' });
  expect(run('render')).toMatchObject({ status: 2, stderr: expect.stringContaining('where a folder is needed') });
  expect(read('out')).toBe('mine');
});

test('an interruption at the first write leaves every output whole, and no temporary file', async () => {
  const { before } = rendered();
  const { start, path, snapshot } = project({ ...SPEC, 'out/.optable-files': '' });
  const { child, ended } = start('render');
  const watcher = watch(path('out')).once('change', () => child.kill('SIGINT'));
  await ended;
  watcher.close();
  expect(snapshot('out')).toEqual(before);
});

test('--watch sees a baseline that appears, a new template and a new definition', async () => {
  const { start, write, read } = project({ ...SPEC, 'own/html/style.hbs': 'first style' });
  const { output } = start('render', '--watch', '--templates', 'own', '--baseline', 'known.json');
  await expect.poll(() => output.stderr, PATIENCE).toContain('no such baseline');
  write('known.json', '');
  await expect.poll(() => read('out/index.html'), PATIENCE).toContain('first style');
  write('own/html/table.hbs', 'own table');
  await expect.poll(() => read('out/index.html'), PATIENCE).toContain('own table');
  write('spec/more/pick.yaml', CHOOSE.replaceAll('choose', 'pick'));
  await expect.poll(() => read('out/limits.json'), PATIENCE).toContain('"pick"');
});

test('--watch survives a broken edit, a save by renaming and a folder that is replaced', async () => {
  const { start, write, read, path } = project(SPEC);
  const { output, child, ended } = start('render', '--watch');
  await expect.poll(() => output.stderr, PATIENCE).toContain('Watching spec');
  expect(existsSync(path('out/index.html'))).toBe(true);

  write('spec/choose.yaml', 'op: [');
  await expect.poll(() => output.stderr, PATIENCE).toContain('Nothing was written');
  expect(read('out/index.html')).toContain('Takes each element');

  for (const word of ['Picks', 'Draws']) {
    write('spec/.choose.tmp', CHOOSE.replace('Takes', word));
    renameSync(path('spec/.choose.tmp'), path('spec/choose.yaml'));
    await expect.poll(() => read('out/index.html'), PATIENCE).toContain(`${word} each element`);
  }

  rmSync(path('spec'), { recursive: true });
  await expect.poll(() => output.stderr, PATIENCE).toContain('no such file or folder');
  for (const [name, text] of Object.entries(SPEC)) write(name, text);
  await expect.poll(() => read('out/index.html'), PATIENCE).toContain('Takes each element');

  child.kill('SIGINT');
  expect(await ended).toEqual([null, 'SIGINT']);
});
