// Bundles the entry points into dist/. Node loads a few large files much faster than hundreds of small ones, and each
// dynamic import becomes a chunk that only the commands which need it load.
import { appendFileSync, chmodSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build, transform } from 'esbuild';
import { noticesFor } from './notices.mjs';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
mkdirSync('dist', { recursive: true });
for (const name of readdirSync('dist')) if (name !== 'types') rmSync(`dist/${name}`, { recursive: true });

const shared = { bundle: true, metafile: true, legalComments: 'none', logLevel: 'warning', outdir: 'dist' };

const forNode = {
  ...shared,
  platform: 'node',
  target: 'node20',
  format: 'esm',
  splitting: true,
  mainFields: ['module', 'main'],
  // The same code as ES modules, so what we don't use is left out.
  alias: { yaml: './node_modules/yaml/browser/index.js' },
  // It reads its word list from beside its own file.
  external: ['dictionary-en'],
};

function library() {
  return build({
    ...forNode,
    entryPoints: { index: 'src/index.ts', remark: 'src/remark/index.ts' },
    chunkNames: 'library/[name]-[hash]',
    // Bundled CommonJS packages still require Node's own modules.
    banner: { js: "import { createRequire as from } from 'node:module'; const require = from(import.meta.url);" },
  });
}

/** CommonJS, as Node's loader for ES modules slows a short run. esbuild splits only those, so each chunk is converted. */
async function command() {
  const result = await build({
    ...forNode,
    entryPoints: { cli: 'src/cli/main.ts' },
    chunkNames: 'cli/[name]-[hash]',
    outExtension: { '.js': '.cjs' },
    // fdir looks from its own address for an optional glob matcher, which is slow to load and which we don't use.
    define: { 'import.meta.dirname': '__dirname', 'import.meta.url': 'process.execPath' },
    write: false,
  });
  const convert = async ({ path, text }) => {
    const { code } = await transform(text, {
      platform: 'node',
      format: 'cjs',
      banner: '"use strict";',
      // Names stay, so that a stack trace or a profile can be read.
      minifySyntax: true,
      minifyWhitespace: true,
      lineLimit: 120,
      // The dictionary is an ES module, which can't be required.
      supported: { 'dynamic-import': text.includes('import("dictionary-en")') },
    });
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, code);
  };
  await Promise.all(result.outputFiles.map(convert));
  chmodSync('dist/cli.cjs', 0o755);
  return result;
}

/** A classic script, because a page opened from file:// may not load modules. */
async function playground() {
  const entryPoints = { playground: 'src/playground/main.ts' };
  const result = await build({ ...shared, entryPoints, target: 'es2022', format: 'iife', minify: true });
  // It is published apart from the package, and so carries its own notices.
  const bundled = Object.keys(result.metafile.outputs['dist/playground.js'].inputs);
  const notices = `# optable\n\n${readFileSync('LICENSE', 'utf8')}\n${noticesFor(bundled)}`;
  appendFileSync('dist/playground.js', `/*!\n${notices.replaceAll('*/', '* /')}*/\n`);
  return result;
}

const results = await Promise.all([library(), command(), playground()]).catch((error) => {
  if (!error.errors) throw error;
  console.error(error.message);
  process.exit(1);
});
const inputs = results.flatMap(({ metafile }) => Object.keys(metafile.inputs));
writeFileSync('dist/THIRD-PARTY-NOTICES.md', noticesFor(inputs));
