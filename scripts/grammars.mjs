// Compiles each src/**/NAME.peggy to NAME.generated.js. A first line `// start: A, B` names its start rules.
// A line `// parts: A.peggy, B.peggy` adds the rules of those files, which each begin `// part of: NAME.peggy`.
// A line `// cached: A, B` gives a syntax tree in place of a parser, and has those rules run once at each position.
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { grammarTree, TREE_DECLARATIONS } from './grammar-tree.mjs';

const source = fileURLToPath(new URL('../src', import.meta.url));
const treeWriter = new URL('grammar-tree.mjs', import.meta.url);
const declarations = `export function parse(
  text: string,
  options?: { startRule?: string; [key: string]: unknown },
): unknown;
`;

/** This plugin skips Peggy's code generation, and keeps its checks of the grammar. */
const withoutCode = { use: ({ passes }) => passes.generate.splice(0) };

for (const name of readdirSync(source, { recursive: true }).filter((file) => file.endsWith('.peggy'))) {
  const path = join(source, name);
  const target = path.replace(/peggy$/, 'generated.js');
  const grammar = readFileSync(path, 'utf8');
  if (grammar.startsWith('// part of:')) continue;
  const parts = grammar.match(/^\/\/ parts: (.+)/m)?.[1].split(/,\s*/) ?? [];
  const paths = [path, ...parts.map((part) => join(dirname(path), part))];
  const built = statSync(target, { throwIfNoEntry: false })?.mtimeMs;
  if ([...paths, treeWriter].every((each) => built > statSync(each).ctimeMs)) continue;
  const { default: peggy } = await import('peggy');
  const allowedStartRules = grammar.match(/^\/\/ start: (.+)/)?.[1].split(/,\s*/);
  const texts = paths.map((each) => ({ source: each, text: readFileSync(each, 'utf8') }));
  const cached = grammar.match(/^\/\/ cached: (.+)/m)?.[1].split(/,\s*/);
  const code = cached
    ? grammarTree(peggy.generate(texts, { output: 'ast', allowedStartRules, plugins: [withoutCode] }), cached)
    : peggy.generate(texts, { output: 'source', format: 'es', allowedStartRules });
  writeFileSync(target, code);
  writeFileSync(path.replace(/peggy$/, 'generated.d.ts'), cached ? TREE_DECLARATIONS : declarations);
}
