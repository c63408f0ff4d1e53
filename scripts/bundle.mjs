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
  // The browser build of yaml is the same code as ES modules, so esbuild can drop the parts that we don't use.
  alias: { yaml: './node_modules/yaml/browser/index.js' },
  // dictionary-en reads its word list from its own folder, so it can't be bundled.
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

/**
 * Links a chunk to the others by plain values. esbuild's own conversion would put two getters behind every use of an
 * import, which keeps V8 from inlining calls. They matter only for an export that changes after its chunk has run.
 */
function withPlainLinks(chunk) {
  if (/^export \{[^}]*\binit_/m.test(chunk)) throw new Error('A module is initialised lazily, so its exports change.');
  return chunk
    .replace(/^import (\{[^}]*\}) from ("\.[^"]*");$/gm, (_, names, path) => {
      return `const ${names.replaceAll(' as ', ': ')} = require(${path});`;
    })
    .replace(
      /^export (\{[^}]*\});\n$/m,
      (_, names) => `module.exports = ${names.replace(/(\S+) as ([\w$]+)/g, '$2: $1')};`,
    );
}

/**
 * Builds the command as CommonJS, which Node loads faster. esbuild splits only ES modules, so each chunk is converted
 * afterwards.
 */
async function command() {
  const result = await build({
    ...forNode,
    entryPoints: { cli: 'src/cli/main.ts' },
    chunkNames: 'cli/[name]-[hash]',
    outExtension: { '.js': '.cjs' },
    define: { 'import.meta.dirname': '__dirname' },
    write: false,
  });
  const convert = async ({ path, text }) => {
    const { code } = await transform(withPlainLinks(text), {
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

/** Builds the playground as a classic script, because a page opened from file:// may not load modules. */
async function playground() {
  const entryPoints = { playground: 'src/playground/main.ts' };
  const result = await build({ ...shared, entryPoints, target: 'es2022', format: 'iife', minify: true });
  // The playground is published with a user's page, so it must carry the licence notices of what it bundles.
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
