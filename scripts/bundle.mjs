// Bundles the entry points into dist/. Node loads a few large files much faster than hundreds of small ones, and each
// dynamic import becomes a chunk that only the commands which need it load.
import { rmSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { noticesFor } from './notices.mjs';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
rmSync('dist/chunks', { recursive: true, force: true });

const shared = { bundle: true, metafile: true, legalComments: 'none', logLevel: 'warning', outdir: 'dist' };

const forNode = {
  ...shared,
  entryPoints: { cli: 'src/cli/main.ts', index: 'src/index.ts', remark: 'src/remark/index.ts' },
  platform: 'node',
  target: 'node20',
  format: 'esm',
  splitting: true,
  chunkNames: 'chunks/[name]-[hash]',
  mainFields: ['module', 'main'],
  // It reads its word list from beside its own file.
  external: ['dictionary-en'],
  // Bundled CommonJS packages still require Node's own modules.
  banner: {
    js: "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);",
  },
};

// A classic script, because a page opened from file:// may not load modules.
const forBrowser = {
  ...shared,
  entryPoints: { playground: 'src/playground/main.ts' },
  target: 'es2022',
  format: 'iife',
  minify: true,
};

const results = await Promise.all([build(forNode), build(forBrowser)]).catch((error) => {
  // esbuild has printed its own errors.
  if (error.errors) process.exit(1);
  throw error;
});
writeFileSync(
  'dist/THIRD-PARTY-NOTICES.md',
  noticesFor(results.flatMap(({ metafile }) => Object.keys(metafile.inputs))),
);
