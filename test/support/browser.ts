import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { afterAll, beforeAll, expect } from 'vitest';
import { BIN } from './cli.js';

export const WIDE = { width: 1280, height: 800 };
export const CHROMIUM_FLAGS = [
  '--disable-gpu',
  '--disable-quic',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];

export function programNamed(name) {
  const path = process.env.PATH.split(delimiter)
    .map((folder) => join(folder, name))
    .find(existsSync);
  expect(path, `${name} on PATH`).toBeDefined();
  return path;
}

/** Renders each source once for the test file, and gives the path of its page by its name. */
export function renderedPages(sources) {
  const out = mkdtempSync(join(tmpdir(), 'optable-'));
  beforeAll(() => {
    for (const [name, source] of Object.entries(sources)) {
      execFileSync(process.execPath, [BIN, 'render', source, '--out', join(out, name)]);
    }
  });
  afterAll(() => rmSync(out, { recursive: true, force: true }));
  return (name) => join(out, name, 'index.html');
}
