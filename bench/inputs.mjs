// Makes the benchmark's inputs, each at its usual size and at a multiple of that.
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scaleDefinitions } from './scale-definitions.mjs';
import { scaleDocument } from './scale-document.mjs';

export const BIN = 'dist/cli.cjs';

function optable(...args) {
  return execFileSync(process.execPath, [BIN, ...args], { stdio: ['ignore', 'pipe', 'ignore'], maxBuffer: 2 ** 30 });
}

/** Gives the same pronounceable words on each run. Few of them are English. */
function madeUpWords(count) {
  let seed = 7;
  const below = (limit) => {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed % limit;
  };
  const syllable = () => 'bdfghklmnprstwz'[below(15)] + 'aeiou'[below(5)];
  return Array.from({ length: count }, () => Array.from({ length: 2 + below(4) }, syllable).join(''));
}

/** Each input is a function that returns its path, and makes it when it is first needed. */
export function inputsIn(scratch, documentPath, times) {
  const made = (name, make) => () => {
    const path = join(scratch, `${times}-${name}`);
    if (!existsSync(path)) make(path);
    return path;
  };
  const text = () => scaleDocument(readFileSync(documentPath, 'utf8'), times);
  const spec = made('spec', (path) => scaleDefinitions('spec', path, times));
  const document = made('index.bs', (path) => writeFileSync(path, text()));
  const imported = made('imported', (path) => optable('import', document(), '--out', path));
  const lines = (path, count) => {
    const calls = String(optable('vectors')).trimEnd().split('\n');
    writeFileSync(path, Array.from({ length: count * times }, (_, at) => `${calls[at % calls.length]}\n`).join(''));
  };
  return {
    scratch: (name) => join(scratch, `${times}-${name}`),
    spec,
    document,
    imported,
    onnx: made('onnx', (path) => scaleDefinitions('examples/onnx', path, times)),
    baseline: made('baseline.json', (path) => optable('check', imported(), '--baseline', path, '--update-baseline')),
    /** Every line of every table is out of date. */
    indented: made('indented.bs', (path) => {
      const indent = (table) => table.replaceAll('\n  ', '\n     ');
      writeFileSync(path, text().replace(/^<table.*?^<\/table>/gms, indent));
    }),
    /** Each step that compares with "greater than or equal to" has lost its second half. */
    edited: made('edited.bs', (path) =>
      writeFileSync(path, text().replace(/(1\. If \|axis\| is greater than) or equal to/g, '$1')),
    ),
    misspelt: made('misspelt', (path) => {
      cpSync(spec(), path, { recursive: true });
      const files = readdirSync(join(path, 'ops')).map((name) => join(path, 'ops', name));
      const words = madeUpWords(1000 * times);
      for (const [at, file] of files.entries()) {
        const own = words.filter((_, index) => index % files.length === at).join(' ');
        writeFileSync(file, readFileSync(file, 'utf8').replace(/^summary: (>\s+|")?/m, `$&${own} `));
      }
    }),
    limits: made('limits', (path) => optable('render', spec(), '--format', 'json', '--out', path)),
    suite: made('suite.jsonl', (path) => lines(path, 3000)),
    stream: made('stream.jsonl', (path) => lines(path, 100_000)),
  };
}
