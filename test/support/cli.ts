import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished } from 'vitest';

/** `npm test` bundles it first. */
export const BIN = fileURLToPath(new URL('../../dist/cli.cjs', import.meta.url));

/** A temporary folder that holds `files` and lasts for one test, with a way to run optable in it. */
export function project(files = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'optable-')));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  const path = (name) => join(root, name);
  const read = (name) => readFileSync(path(name), 'utf8');
  const write = (name, content) => {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), content);
  };
  for (const [name, content] of Object.entries(files)) write(name, content);

  const runWith = ({ input = '', env = {} }, ...args) => {
    const options = { cwd: root, input, encoding: 'utf8', env: { ...process.env, ...env }, maxBuffer: 2 ** 28 };
    const { status, stdout, stderr } = spawnSync(process.execPath, [BIN, ...args], options);
    expect(stdout + stderr, 'a stack trace or an internal failure').not.toMatch(/^\s+at .*:\d+:\d+|itself failed/m);
    return { status, stdout, stderr };
  };
  /** Starts a command that goes on running. `output` grows as it prints, and `ended` gives its status and signal. */
  const start = (...args) => {
    const child = spawn(process.execPath, [BIN, ...args], { cwd: root });
    const output = { stdout: '', stderr: '' };
    for (const name of ['stdout', 'stderr']) {
      child[name].setEncoding('utf8').on('data', (text) => {
        output[name] += text;
      });
    }
    child.stdin.on('error', () => {});
    onTestFinished(() => void child.kill());
    return { child, output, ended: once(child, 'close') };
  };
  /** The text of every file under a folder, by its path there. */
  const snapshot = (folder = '.') =>
    Object.fromEntries(
      readdirSync(path(folder), { recursive: true })
        .filter((name) => statSync(path(join(folder, name))).isFile())
        .sort()
        .map((name) => [name.replaceAll('\\', '/'), read(join(folder, name))]),
    );
  return { root, path, read, write, snapshot, start, runWith, run: (...args) => runWith({}, ...args) };
}
