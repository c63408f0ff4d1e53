import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';

/** A folder may import those above it. Entry points come last, and only the command imports another. */
const LAYERS = 'base findings model language english read engine rules render workspace diff writers host'.split(' ');

/** These differ from what their place allows. */
const ONLY = {
  cli: [...LAYERS, 'lsp'],
  engine: ['base', 'model'],
  render: ['base', 'findings', 'model', 'language', 'english', 'read'],
  playground: ['base', 'model', 'language', 'engine'],
};

/** Only these touch the system. All else also runs in a browser. */
const WITH_NODE = ['host', 'cli', 'lsp'];

const root = fileURLToPath(new URL('../src', import.meta.url));
const folderOf = (path) => relative(root, path).split(sep)[0];
const sources = readdirSync(root, { recursive: true })
  .filter((name) => /\.(ts|peggy)$/.test(name))
  .map((name) => ({ name, path: join(root, name), text: readFileSync(join(root, name), 'utf8') }));

function mayImport(path, specifier) {
  const from = folderOf(path);
  if (!specifier.startsWith('.')) return !specifier.startsWith('node:') || WITH_NODE.includes(from);
  const to = folderOf(join(dirname(path), specifier));
  const above = LAYERS.includes(from) ? LAYERS.slice(0, LAYERS.indexOf(from)) : LAYERS;
  return to === from || to === '..' || (ONLY[from] ?? above).includes(to);
}

test('imports run one way', () => {
  const wrong = sources.flatMap(({ name, path, text }) =>
    [...text.matchAll(/(?:^(?:import|export|\})[^'\n]* from |\bimport\()'([^']+)'/gm)]
      .filter(([, specifier]) => !mayImport(path, specifier))
      .map(([, specifier]) => `${name}: ${specifier}`),
  );
  expect(wrong).toEqual([]);
});
