// Compiles each src/**/NAME.peggy to NAME.generated.js. A first line `// start: A, B` names its start rules.
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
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
  if (statSync(target, { throwIfNoEntry: false })?.mtimeMs > statSync(path).ctimeMs) continue;
  const { default: peggy } = await import('peggy');
  const grammar = readFileSync(path, 'utf8');
  const allowedStartRules = grammar.match(/^\/\/ start: (.+)/)?.[1].split(/,\s*/);
  const parser = peggy.generate(grammar, { output: 'source', format: 'es', grammarSource: path, allowedStartRules });
  writeFileSync(target, parser);
  writeFileSync(path.replace(/peggy$/, 'generated.d.ts'), declarations);
}
