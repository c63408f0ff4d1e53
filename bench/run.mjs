// Times whole processes against `node -e 0`, and fails if a target is missed. docs/performance.md has the method.
import { execFileSync } from 'node:child_process';
import { appendFileSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { measure } from './measure.mjs';
import { scaleDefinitions } from './scale-definitions.mjs';
import { scaleDocument } from './scale-document.mjs';

const BIN = 'dist/cli.cjs';
const SCALE = 10;
const { values: settings } = parseArgs({
  options: {
    document: { type: 'string', default: join(process.env.OPTABLE_SHARED ?? '../shared', 'data/webnn/index.bs') },
    rounds: { type: 'string', default: '5' },
    only: { type: 'string', default: '' },
  },
});
const scratch = mkdtempSync(join(tmpdir(), 'optable-bench-'));

function renderJob(source) {
  const out = join(scratch, 'out');
  return { args: [BIN, 'render', source, '--out', out], prepare: () => rmSync(out, { recursive: true, force: true }) };
}

/** The document has defects, so its check ends with status 1. */
const checkJob = (document) => ({ args: [BIN, 'check', document], status: 1 });

function streamJob(thousands) {
  const calls = execFileSync(process.execPath, [BIN, 'vectors'], {
    stdio: ['ignore', 'pipe', 'ignore'],
    maxBuffer: 2 ** 28,
  });
  const lines = String(calls).trimEnd().split('\n');
  const input = join(scratch, `${thousands}.jsonl`);
  for (let block = 0; block < thousands; block++) {
    appendFileSync(
      input,
      Array.from({ length: 1000 }, (_, index) => `${lines[(block * 1000 + index) % lines.length]}\n`).join(''),
    );
  }
  return { args: [BIN, 'infer', '--jsonl'], input };
}

function largeDocument() {
  const path = join(scratch, 'large.bs');
  writeFileSync(path, scaleDocument(readFileSync(settings.document, 'utf8'), SCALE));
  return path;
}

/** Every line of every table is out of date. */
function syncJob(times) {
  const [path, spec, baseline] = ['.bs', '-spec', '.json'].map((end) => join(scratch, `sync${times}${end}`));
  const text = scaleDocument(readFileSync(settings.document, 'utf8'), times);
  writeFileSync(
    path,
    text.replace(/^<table.*?^<\/table>/gms, (table) => table.replaceAll('\n  ', '\n     ')),
  );
  const run = (...args) => execFileSync(process.execPath, [BIN, ...args], { stdio: 'ignore' });
  run('import', path, '--out', spec);
  run('check', spec, '--baseline', baseline, '--update-baseline');
  return { args: [BIN, 'sync', path, '--check', '--spec', spec, '--baseline', baseline], status: 1 };
}

function vectorsJob(count) {
  const spec = mkdtempSync(join(scratch, 'requirements-'));
  const steps = Array.from({ length: count }, (_, at) => `  require x.shape[0] + ${at + 1} * n != ${3 * at + 7}\n`);
  const table = `op: f
inputs: {x: {types: any, ranks: 1 to N}}
attributes: {n: {type: uint, default: 0}}
outputs: {y: {types: same as x, ranks: same as x}}
`;
  writeFileSync(join(spec, 'optable.yaml'), 'format: 1\ndataTypes: [float32]\n');
  writeFileSync(join(spec, 'f.yaml'), `${table}steps: |\n${steps.join('')}  return x\n`);
  return { args: [BIN, 'vectors', spec] };
}

/** A group's `usual` job is held against Node's start, and its `large` one against the usual one. */
const GROUPS = {
  op: () => ({
    usual: { name: '`check --op where`', args: [BIN, 'check', '--op', 'where'], turns: 3, target: { time: 8 } },
  }),
  render: () => ({
    usual: { name: '`render` of `spec/`', ...renderJob('spec'), target: { time: 36, mib: 200 } },
    large: {
      name: '`render`, 10 times the operators',
      ...renderJob(scaleDefinitions('spec', join(scratch, 'spec'), SCALE)),
      target: { time: 12, memory: 12 },
    },
  }),
  onnx: () => ({
    usual: {
      name: '`check` of `examples/onnx`',
      args: [BIN, 'check', 'examples/onnx'],
      target: { time: 150, mib: 300 },
    },
  }),
  document: () => ({
    usual: { name: "`check` of WebNN's `index.bs`", ...checkJob(settings.document), target: { time: 72, mib: 300 } },
    large: { name: '`check`, 10 times the document', ...checkJob(largeDocument()), target: { time: 12, memory: 12 } },
  }),
  'document-sync': () => ({
    usual: { name: '`sync --check`, every table re-indented', ...syncJob(1), target: {} },
    large: { name: '`sync --check`, 4 times the document', ...syncJob(4), target: { time: 5 } },
  }),
  vectors: () => ({
    usual: { name: '`vectors`, 200 requirements', ...vectorsJob(200), target: {} },
    large: { name: '`vectors`, 600 requirements', ...vectorsJob(600), target: { time: 3.5 } },
  }),
  stream: () => ({
    usual: { name: '`infer --jsonl`, 100,000 lines', ...streamJob(100), target: {} },
    large: { name: '`infer --jsonl`, 1,000,000 lines', ...streamJob(1000), target: { memory: 1.25 } },
  }),
};

function row({ name, target }, { ms, mib }, base, baseName) {
  const found = { time: ms / base.ms, memory: mib / base.mib, mib };
  const met = Object.entries(target).every(([key, limit]) => found[key] <= limit);
  if (!met) process.exitCode = 1;
  const units = { time: '× time', memory: '× memory', mib: ' MiB' };
  const limits = Object.entries(target).map(([key, limit]) => `${limit}${units[key]}`);
  const ratio = `${found.time.toFixed(1)}× ${baseName}${target.memory ? `, ${found.memory.toFixed(1)}× its memory` : ''}`;
  return [
    name,
    `${Math.round(ms)} ms`,
    `${Math.round(mib)} MiB`,
    ratio,
    `${limits.join(', ')}${met ? '' : ': MISSED'}`,
  ];
}

try {
  const needsDocument = (name) => name.startsWith('document');
  let names = Object.keys(GROUPS).filter((name) => name.includes(settings.only));
  if (names.some(needsDocument) && !existsSync(settings.document)) {
    console.error(`Skipping the document: there is no ${settings.document}. Name WebNN's index.bs with --document.`);
    names = names.filter((name) => !needsDocument(name));
  }
  const groups = names.map((name) => GROUPS[name]());
  const node = { args: ['-e', '0'], turns: 5 };
  const results = measure([node, ...groups.flatMap(Object.values)], Number(settings.rounds));
  const start = results.get(node);
  const rows = [
    ['Job', 'Median', 'Peak memory', 'Ratio', 'At most'],
    new Array(5).fill('---'),
    ['`node -e 0`', `${start.ms.toFixed(1)} ms`, `${Math.round(start.mib)} MiB`, '', ''],
    ...groups.flatMap(({ usual, large }) => [
      row(usual, results.get(usual), start, '`node -e 0`'),
      ...(large ? [row(large, results.get(large), results.get(usual), 'the row above')] : []),
    ]),
  ];
  console.log(`Node ${process.version}, ${cpus().length} cores of ${cpus()[0]?.model}, ${settings.rounds} rounds\n`);
  for (const cells of rows) console.log(`| ${cells.join(' | ')} |`);
} finally {
  rmSync(scratch, { recursive: true });
}
