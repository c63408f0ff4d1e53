// Packs the extension, and the command that the checkout has bundled, into optable.vsix at the checkout's root.
import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { createVSIX } from '@vscode/vsce';
import { build } from 'esbuild';
import { noticesFor } from '../../scripts/notices.mjs';

const ROOT = '../..';

/** The command finds its data from its package.json, so these keep their places. */
const SERVER = [
  'package.json',
  'dist/cli.cjs',
  'dist/cli',
  'dist/THIRD-PARTY-NOTICES.md',
  'dictionary',
  'templates',
  'node_modules/dictionary-en',
];

process.chdir(import.meta.dirname);
rmSync('dist', { recursive: true, force: true });

const { metafile } = await build({
  absWorkingDir: process.cwd(),
  entryPoints: ['src/extension.ts'],
  outfile: 'dist/extension.cjs',
  external: ['vscode'],
  platform: 'node',
  target: 'node22',
  bundle: true,
  minify: true,
  legalComments: 'none',
  metafile: true,
});
writeFileSync('dist/THIRD-PARTY-NOTICES.md', noticesFor(Object.keys(metafile.inputs)));
cpSync(`${ROOT}/LICENSE`, 'dist/LICENSE');
cpSync('README.md', 'dist/README.md');
for (const name of SERVER) cpSync(`${ROOT}/${name}`, `dist/server/${name}`, { recursive: true });

const { devDependencies: _, ...manifest } = JSON.parse(readFileSync('package.json', 'utf8'));
const { version } = JSON.parse(readFileSync(`${ROOT}/package.json`, 'utf8'));
writeFileSync('dist/package.json', JSON.stringify({ ...manifest, version }, null, 2));

await createVSIX({
  cwd: resolve('dist'),
  packagePath: `${ROOT}/optable.vsix`,
  dependencies: false,
  allowMissingRepository: true,
});
