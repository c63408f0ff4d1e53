// Compiles each src/**/NAME.peggy to NAME.generated.js. A first line `// start: A, B` names its start rules.
// A line `// parts: A.peggy, B.peggy` adds the rules of those files, which each begin `// part of: NAME.peggy`.
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const source = fileURLToPath(new URL('../src', import.meta.url));
const declarations = `export function parse(
  text: string,
  options?: { startRule?: string; [key: string]: unknown },
): unknown;
`;

for (const name of readdirSync(source, { recursive: true }).filter((file) => file.endsWith('.peggy'))) {
  const path = join(source, name);
  const target = path.replace(/peggy$/, 'generated.js');
  const grammar = readFileSync(path, 'utf8');
  if (grammar.startsWith('// part of:')) continue;
  const parts = grammar.match(/^\/\/ parts: (.+)/m)?.[1].split(/,\s*/) ?? [];
  const paths = [path, ...parts.map((part) => join(dirname(path), part))];
  const built = statSync(target, { throwIfNoEntry: false })?.mtimeMs;
  if (paths.every((each) => built > statSync(each).ctimeMs)) continue;
  const { default: peggy } = await import('peggy');
  const allowedStartRules = grammar.match(/^\/\/ start: (.+)/)?.[1].split(/,\s*/);
  const texts = paths.map((each) => ({ source: each, text: readFileSync(each, 'utf8') }));
  const parser = peggy.generate(texts, { output: 'source', format: 'es', allowedStartRules });
  // Peggy copies a piece of the input for each literal that it tries, which is most of a large grammar's work.
  const literalTest = /input\.substr\(peg\$currPos, \d+\) === (peg\$c\d+)/g;
  writeFileSync(
    target,
    parser.replace(literalTest, (_, literal) => `input.startsWith(${literal}, peg$currPos)`),
  );
  writeFileSync(path.replace(/peggy$/, 'generated.d.ts'), declarations);
}
