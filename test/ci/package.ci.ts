import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { publint } from 'publint';
import { afterAll, beforeAll, expect, test } from 'vitest';

const checkout = fileURLToPath(new URL('../..', import.meta.url));
const scratch = mkdtempSync(join(tmpdir(), 'optable-package-'));
const clone = join(scratch, 'clone');

/** Without what `npm run` adds, which would lead npm back to this checkout. */
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^npm_(?!config_(registry|cafile))|^INIT_CWD/.test(name)),
);
env.PATH = env.PATH.split(':')
  .filter((folder) => !folder.includes('node_modules'))
  .join(':');

function run(cwd, command, ...args) {
  try {
    return execFileSync(command, args, { cwd, env, encoding: 'utf8', stdio: 'pipe' });
  } catch ({ message, stdout }) {
    throw new Error(`${message}\n${stdout}`);
  }
}

const CONSUMER = `
import { type Answer, check, type Finding, infer, load, render, TensorType } from 'optable';
import plugin from 'optable/remark';

const source = await load('spec');
const findings: readonly Finding[] = (await check(source, { spelling: true })).findings;
const answer: Answer<TensorType> = infer(source, { op: 'none', args: { input: TensorType.scalar('int8') } });
const { files } = await render(source);
console.log(findings.length, Object.keys(answer)[0], Boolean(files?.['playground.js']), typeof plugin);

export function misuse(): void {
  // @ts-expect-error The library has types of its own.
  render(source, { formats: ['pdf'] });
  // @ts-expect-error So has the plugin.
  plugin(7);
}
`;

let packed = { filename: '', files: [] };

beforeAll(() => {
  run(scratch, 'git', 'clone', '--quiet', checkout, clone);
  run(clone, 'npm', 'ci');
  [packed] = Object.values(JSON.parse(run(clone, 'npm', 'pack', '--json', '--pack-destination', scratch)));
});

afterAll(() => rmSync(scratch, { recursive: true, force: true }));

test('the package holds the product and its licences, and no tests, fixtures or sources', () => {
  const paths = packed.files.map(({ path }) => path);
  expect(
    paths.filter(
      (path) =>
        !/^(dictionary|dist|docs|schema|spec|templates)\/|^(LICENSE|CHANGELOG.md|README.md|package.json)$/.test(path),
    ),
  ).toEqual([]);
  expect(paths.filter((path) => /\.(test|ci)\.|fixture|(?<!\.d)\.ts$/.test(path))).toEqual([]);
  expect(paths).toEqual(
    expect.arrayContaining(['LICENSE', 'CHANGELOG.md', 'dist/THIRD-PARTY-NOTICES.md', 'dist/playground.js']),
  );
});

test('publint has nothing to say', async () => {
  const tarball = new Uint8Array(readFileSync(join(scratch, packed.filename))).buffer;
  expect((await publint({ pack: { tarball }, strict: true })).messages).toEqual([]);
});

test('a clone with nothing beside it renders what is committed', () => {
  run(clone, 'npm', 'start');
  expect(run(clone, 'git', 'status', '--porcelain')).toBe('');
});

test.each(['tarball', 'git'])('installed from a %s, the command, both imports and their types work', (kind) => {
  const folder = join(scratch, `from ${kind}`);
  mkdirSync(folder);
  writeFileSync(join(folder, 'package.json'), '{"private": true, "type": "module"}');
  run(folder, 'npm', 'install', kind === 'git' ? `git+${pathToFileURL(clone)}` : join(scratch, packed.filename));

  run(folder, 'npx', '--no', 'optable', 'init');
  run(folder, 'npx', '--no', 'optable', 'render');
  expect(existsSync(join(folder, 'out/index.html'))).toBe(true);

  writeFileSync(join(folder, 'consumer.ts'), CONSUMER);
  const flags = ['--strict', '--module', 'nodenext', '--target', 'es2022'];
  run(folder, join(checkout, 'node_modules/.bin/tsc'), ...flags, 'consumer.ts');
  expect(run(folder, 'node', 'consumer.js')).toBe('0 invalid true function\n');
  expect(run(folder, 'node', '-p', "require('optable/schema/table.json').$schema")).toContain('json-schema.org');
});
