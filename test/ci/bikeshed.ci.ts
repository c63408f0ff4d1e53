import { execFile } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { promisify } from 'node:util';
import { diffLines } from 'diff';
import { parse } from 'parse5';
import { expect, test } from 'vitest';
import { project } from '../support/cli.js';
import { draftedDocument, withNewOperator } from '../support/drafts.js';
import { nodesIn } from '../support/html.js';
import { sharedPath } from '../support/shared-data.js';

const BIKESHED = resolve('.cache/bikeshed/bin/bikeshed');
const ORIGINAL = readFileSync(sharedPath('data/webnn/index.bs'), 'utf8');
const TEN_MINUTES = 600_000;

/** Builds a document offline. Gives its messages, without the line numbers that an edit moves. */
async function build({ root }, name) {
  expect(existsSync(BIKESHED), 'Run .ci/install-bikeshed first.').toBe(true);
  const args = ['--no-update', '--print=json', '--die-on=nothing', 'spec', `${name}.bs`, `${name}.html`];
  const { stdout } = await promisify(execFile)(BIKESHED, args, {
    cwd: root,
    env: { ...process.env, PYTHONHASHSEED: '0' },
  });
  expect(existsSync(resolve(root, `${name}.html`))).toBe(true);
  return JSON.parse(stdout).map(({ messageType, text }) => `${messageType}: ${text.replace(/\b\d+:\d+\b/g, '')}`);
}

let originalMessages: string[] | undefined;

async function newMessages(folder, name) {
  originalMessages ??= await build(project({ 'index.bs': ORIGINAL }), 'index');
  return (await build(folder, name)).filter((message) => !originalMessages.includes(message));
}

const shown = (node) => [...nodesIn(node)].map(({ value = '' }) => value).join('');

test('the synced document builds with no new message, and one with a broken link does not', {
  timeout: TEN_MINUTES,
}, async () => {
  const folder = project({ 'index.bs': ORIGINAL });
  expect(folder.run('sync', 'index.bs', '--spec', resolve('spec')).status).toBe(0);
  const synced = folder.read('index.bs');
  expect(synced).not.toBe(ORIGINAL);
  expect(await newMessages(folder, 'index')).toEqual([]);

  folder.write('broken.bs', synced.replace('<td>{{slope}}</td>', '<td>{{slopes}}</td>'));
  expect(await newMessages(folder, 'broken')).toContainEqual(expect.stringContaining('slopes'));
});

test("a formula's links resolve, and a caption stays text", { timeout: TEN_MINUTES }, async () => {
  const caption = `<b>x</b> {{x}} [=y=] [[Z]] [TITLE] |v| *e* \`c\` 'p' ''q'' [a](javascript:b) <<n>> &amp; \\* \\ <!-- -->`;
  const folder = project({
    'index.bs': ORIGINAL,
    'spec/optable.yaml': 'format: 1\ndataTypes: [float32, uint8]\n',
    'spec/expand.yaml': `op: expand
caption: ${JSON.stringify(caption)}
inputs:
  input: {types: any, ranks: N}
attributes:
  newShape: {type: list of uint}
outputs:
  output:
    types: same as input
    ranks: if input.type == uint8 and input.size > 1 then input.rank else max(input.rank, size([d for d in input.shape]), size(take(newShape, 0)))
steps: |
  return input
`,
  });
  expect(folder.run('sync', 'index.bs').status).toBe(0);
  expect(await newMessages(folder, 'index')).toEqual([]);
  const table = [...nodesIn(parse(folder.read('index.html')))].find(({ attrs }) =>
    attrs?.some(({ name, value }) => name === 'id' && value === 'tensor-limits-expand'),
  );
  const written = table.childNodes.find(({ nodeName }) => nodeName === 'caption');
  expect(written.childNodes.map(({ nodeName }) => nodeName)).toEqual(['#text']);
  expect(shown(written)).toBe(caption);
  expect(shown(table).replaceAll('’', "'")).toContain(
    "input's rank if input's dataType equals \"uint8\" and input's element count",
  );
});

test("--fix mends WebNN's errors in few lines, once, and the result still answers its calls and builds", {
  timeout: TEN_MINUTES,
}, async () => {
  const asWindows = (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`;
  const folder = project({ 'index.bs': ORIGINAL, 'windows.bs': asWindows(ORIGINAL) });
  const errors = (...args) =>
    JSON.parse(folder.run('check', '--reporter', 'json', ...args).stdout).findings.filter(
      ({ severity }) => severity === 'error',
    ).length;
  const mended = errors('index.bs') - errors('index.bs', '--fix');
  const fixed = folder.read('index.bs');
  const lines = diffLines(ORIGINAL, fixed).reduce((sum, { added, count }) => sum + (added ? count : 0), 0);
  console.log(`--fix mended ${mended} errors in ${lines} lines`);
  expect(mended).toBeGreaterThanOrEqual(16);
  expect(lines).toBeLessThanOrEqual(60);

  errors('windows.bs', '--fix');
  expect(folder.read('windows.bs') === asWindows(fixed), 'the same with CRLF and a byte order mark').toBe(true);
  for (const name of ['index.bs', 'windows.bs']) {
    const { stdout, stderr } = folder.run('check', name, '--fix');
    expect(stderr).toMatch(/its fix would add another finding\.\nNothing was fixed\./);
    expect(stdout, 'a refused fix is not offered again').not.toContain('tries the fix');
  }

  const scorer = sharedPath('score.mjs');
  await promisify(execFile)(process.execPath, [scorer, 'calls', folder.path('index.bs')]);
  expect(await newMessages(folder, 'index')).toEqual([]);
});

test.each(['spec', 'examples/tensor-ir'])(
  'the drafted document of %s builds with no warning',
  { timeout: TEN_MINUTES },
  async (source) => {
    const messages = await build(draftedDocument(source), 'draft');
    expect(messages.filter((message) => !message.startsWith('success'))).toEqual([]);
  },
);

test('a drafted section builds in the real document with no new message', { timeout: TEN_MINUTES }, async () => {
  const folder = project();
  folder.write('index.bs', withNewOperator(folder, ORIGINAL));
  expect(await newMessages(folder, 'index')).toEqual([]);
});
