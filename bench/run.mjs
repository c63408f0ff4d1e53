// Times whole processes against `node -e 0`, and fails if a target is missed. docs/results.md has the method.
import { execFileSync } from 'node:child_process';
import { appendFileSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { measureEditing, placesInDocument, placesInFolder } from './editing.mjs';
import { measure, median } from './measure.mjs';
import { scaleDefinitions } from './scale-definitions.mjs';
import { scaleDocument } from './scale-document.mjs';

const BIN = 'dist/cli.cjs';
const SCALE = 10;
const { values: settings } = parseArgs({
  options: {
    document: { type: 'string', default: join(process.env.OPTABLE_SHARED ?? '../shared', 'data/webnn/index.bs') },
    rounds: { type: 'string', default: '5' },
    edits: { type: 'string', default: '1000' },
    node: { type: 'string', default: process.execPath },
    only: { type: 'string' },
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

/** Makes a `sync` job for a document in which every line of every table is out of date. */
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

/**
 * A group's `usual` job is measured relative to Node's start-up, and its `large` and `editing` jobs relative to the
 * `usual` one.
 */
const GROUPS = {
  op: () => ({
    usual: {
      name: '`check --op where`, of `spec/`',
      args: [BIN, 'check', '--op', 'where'],
      turns: 3,
      target: { time: 7 },
    },
  }),
  'document-op': () => ({
    usual: {
      name: '`check --op where`, of the document',
      args: [BIN, 'check', settings.document, '--op', 'where'],
      status: [0, 1],
      turns: 2,
      target: { time: 35 },
    },
  }),
  render: () => ({
    usual: { name: '`render` of `spec/`', ...renderJob('spec'), target: { time: 24, mib: 120 } },
    large: {
      name: '`render`, 10 times the operators',
      ...renderJob(scaleDefinitions('spec', join(scratch, 'spec'), SCALE)),
      target: { time: 10, memory: 10 },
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
    usual: { name: "`check` of WebNN's `index.bs`", ...checkJob(settings.document), target: { time: 45, mib: 160 } },
    large: { name: '`check`, 10 times the document', ...checkJob(largeDocument()), target: { time: 10, memory: 10 } },
  }),
  edits: () => ({
    usual: { name: '`check` of `spec/`', args: [BIN, 'check'], target: {} },
    editing: placesInFolder('spec'),
  }),
  'document-edits': () => ({
    usual: { name: '`check` of the document', ...checkJob(settings.document), target: {} },
    editing: placesInDocument(settings.document),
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

/** An edit may take this share of a cold check, and the server's memory may grow by this factor. */
const EDIT_TARGETS = { time: 1 / 8, memory: 1.25 };

function atMost(limits, met) {
  if (!met) process.exitCode = 1;
  return `${limits}${met ? '' : ': MISSED'}`;
}

function row({ name, target }, { ms, mib }, base, baseName) {
  const found = { time: ms / base.ms, memory: mib / base.mib, mib };
  const met = Object.entries(target).every(([key, limit]) => found[key] <= limit);
  const units = { time: '× time', memory: '× memory', mib: ' MiB' };
  const limits = Object.entries(target).map(([key, limit]) => `${limit}${units[key]}`);
  const ratio = `${found.time.toFixed(1)}× ${baseName}${target.memory ? `, ${found.memory.toFixed(1)}× its memory` : ''}`;
  return [name, `${Math.round(ms)} ms`, `${Math.round(mib)} MiB`, ratio, atMost(limits.join(', '), met)];
}

async function editingRows(places, cold) {
  const count = Number(settings.edits);
  const { times, early, late } = await measureEditing([settings.node, BIN], places, count);
  const ms = median(times);
  const slow = times.toSorted((a, b) => a - b)[Math.floor(0.9 * times.length)];
  const [resident, heap] = [late.resident / early.resident, late.heap / early.heap];
  return [
    [
      'From an edit in one operator to its diagnostic',
      `${Math.round(ms)} ms, and 9 in 10 within ${Math.round(slow)} ms`,
      '',
      `${(ms / cold.ms).toFixed(3)}× the row above`,
      atMost(`${EDIT_TARGETS.time}× time`, ms / cold.ms <= EDIT_TARGETS.time),
    ],
    [
      `The server after ${count.toLocaleString('en')} edits`,
      '',
      `${Math.round(late.resident)} MiB, with a live heap of ${Math.round(late.heap)} MiB`,
      `${resident.toFixed(2)}× its memory after 10, ${heap.toFixed(2)}× its live heap`,
      atMost(`${EDIT_TARGETS.memory}× each`, Math.max(resident, heap) <= EDIT_TARGETS.memory),
    ],
  ];
}

function chosenGroups() {
  const all = Object.keys(GROUPS);
  const names = settings.only?.split(',') ?? all;
  const unknown = names.find((name) => !all.includes(name));
  if (unknown !== undefined) throw new Error(`There is no group "${unknown}". The groups are ${all.join(', ')}.`);
  const needsDocument = (name) => name.startsWith('document');
  if (!names.some(needsDocument) || existsSync(settings.document)) return names;
  console.error(`Skipping the document: there is no ${settings.document}. Name WebNN's index.bs with --document.`);
  return names.filter((name) => !needsDocument(name));
}

try {
  const groups = chosenGroups().map((name) => GROUPS[name]());
  const jobs = groups.flatMap(({ usual, large }) => (large ? [usual, large] : [usual]));
  for (const job of jobs) job.node = settings.node;
  const node = { args: ['-e', '0'], turns: 5 };
  const results = measure([node, ...jobs], Number(settings.rounds));
  const start = results.get(node);
  const rows = [
    ['Job', 'Median', 'Peak memory', 'Ratio', 'At most'],
    new Array(5).fill('---'),
    ['`node -e 0`', `${start.ms.toFixed(1)} ms`, `${Math.round(start.mib)} MiB`, '', ''],
  ];
  for (const { usual, large, editing } of groups) {
    rows.push(row(usual, results.get(usual), start, '`node -e 0`'));
    if (large) rows.push(row(large, results.get(large), results.get(usual), 'the row above'));
    if (editing) rows.push(...(await editingRows(editing, results.get(usual))));
  }
  const version = String(execFileSync(settings.node, ['--version'])).trim();
  const machine = `${cpus().length} cores of ${cpus()[0]?.model}, ${settings.rounds} rounds`;
  console.log(`Node ${version} against the start of Node ${process.version}, ${machine}\n`);
  for (const cells of rows) console.log(`| ${cells.join(' | ')} |`);
} finally {
  rmSync(scratch, { recursive: true });
}
