// Compiles each src/**/NAME.peggy to NAME.generated.js. A first line `// start: A, B` names its start rules.
// A line `// parts: A.peggy, B.peggy` adds the rules of those files, which each begin `// part of: NAME.peggy`.
// A line `// cached: A, B` has those rules run once at each position, however often the parser backtracks.
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const source = fileURLToPath(new URL('../src', import.meta.url));
const declarations = `export function parse(
  text: string,
  options?: { startRule?: string; [key: string]: unknown },
): unknown;
`;

/** Peggy's own cache covers every rule, and costs more than it saves. A silent try records no failure, so it is kept apart. */
function withCache(parser, rule) {
  const opening = `  function peg$parse${rule}() {`;
  const cached = `${opening}
    const key = peg$currPos * 2 + Math.sign(peg$silentFails);
    peg$cache${rule} ??= new Map();
    let entry = peg$cache${rule}.get(key);
    if (!entry) {
      entry = { result: peg$uncached${rule}(), end: peg$currPos };
      peg$cache${rule}.set(key, entry);
    }
    peg$currPos = entry.end;
    return entry.result;
  }
  var peg$cache${rule};
  function peg$uncached${rule}() {`;
  if (!parser.includes(opening)) throw new Error(`The cached rule ${rule} is not in the grammar.`);
  return parser.replace(opening, () => cached);
}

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
  const cached = grammar.match(/^\/\/ cached: (.+)/m)?.[1].split(/,\s*/) ?? [];
  const parser = cached.reduce(withCache, peggy.generate(texts, { output: 'source', format: 'es', allowedStartRules }));
  // Peggy copies a piece of the input for each literal that it tries, which is most of a large grammar's work.
  const literalTest = /input\.substr\(peg\$currPos, \d+\) === (peg\$c\d+)/g;
  writeFileSync(
    target,
    parser.replace(literalTest, (_, literal) => `input.startsWith(${literal}, peg$currPos)`),
  );
  writeFileSync(path.replace(/peggy$/, 'generated.d.ts'), declarations);
}
