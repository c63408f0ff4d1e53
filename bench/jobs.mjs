// The benchmark's jobs. `time` is a limit as a multiple of `node -e 0`, or of the job that `of` names, and `mib` one on
// memory. `args` gives the arguments for Node from the inputs of one size.
import { cpSync, mkdirSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { BIN } from './inputs.mjs';

const command = (name, args, more) => ({ name, args: (inputs) => [resolve(BIN), ...args(inputs)], ...more });
const script = (name, code) => ({
  name,
  args: ({ spec }) => ['--input-type=module', '-e', `const spec = ${JSON.stringify(spec())}; ${code}`],
});

const remove = (path) => rmSync(path, { recursive: true, force: true });
const writing = (name, args, more) =>
  command(name, (inputs) => [...args(inputs), '--out', inputs.scratch('out')], {
    prepare: ({ scratch }) => remove(scratch('out')),
    ...more,
  });
/** The job gets a new copy of an input each time, since it changes that input. */
const copying =
  (input, name) =>
  ({ scratch, ...inputs }) => {
    remove(scratch('copy'));
    mkdirSync(scratch('copy'));
    cpSync(inputs[input](), join(scratch('copy'), name), { recursive: true });
  };
const inCopy = ({ scratch }, name) => join(scratch('copy'), name);

/** WebNN's document has defects, so its check ends with status 1. */
const FAILS = { status: 1 };
const oneOperator = (op) =>
  command(`\`check --op ${op}\` of the document`, (i) => ['check', i.document(), '--op', op], {
    status: [0, 1],
    time: 35,
  });

const LIBRARY = `const { check, load } = await import('optable'); await check(await load(spec));`;
const PLUGIN = `const { default: plugin } = await import('optable/remark');
const { unified } = await import('unified');
const code = { type: 'code', lang: 'optable', meta: 'table attributes constraints', value: 'conv2d' };
await unified().use(plugin, { spec }).run({ type: 'root', children: [code] });`;
const PARTS = ['table', 'attributes', 'constraints'].flatMap((part) => ['--part', part]);

export const JOBS = {
  render: writing('`render` of `spec/`', (i) => ['render', i.spec()], { time: 22, mib: 120 }),
  parts: writing('The same with every `--part`', (i) => ['render', i.spec(), ...PARTS]),
  spec: command('`check` of `spec/`', (i) => ['check', i.spec()]),
  op: command('`check --op where` of `spec/`', (i) => ['check', i.spec(), '--op', 'where'], { time: 7, turns: 3 }),
  spelling: command('`check --spelling` of `spec/`', (i) => ['check', i.spec(), '--spelling']),
  misspelt: command('The same with 1,000 unknown words', (i) => ['check', i.misspelt(), '--spelling'], {
    of: 'spelling',
    time: 2,
  }),
  support: command('`check --support`', (i) => ['check', i.spec(), '--support', join(i.limits(), 'limits.json')]),
  onnx: command('`check` of `examples/onnx`', (i) => ['check', i.onnx()], { time: 75, mib: 300 }),
  document: command('`check` of the document', (i) => ['check', i.document()], { ...FAILS, time: 52, mib: 200 }),
  'document-op': oneOperator('where'),
  'document-slow-op': oneOperator('lstm'),
  fix: command('`check --fix` of the document', (i) => ['check', inCopy(i, 'index.bs'), '--fix'], {
    ...FAILS,
    prepare: copying('document', 'index.bs'),
    time: 110,
  }),
  against: command('`check spec --against` the document', (i) => ['check', i.spec(), '--against', i.document()], {
    ...FAILS,
    time: 80,
  }),
  diff: command('`diff --steps` of an edited document', (i) => ['diff', i.document(), i.edited(), '--steps'], {
    status: [0, 1],
  }),
  init: command('`init` for the document', () => ['init', 'index.bs'], {
    prepare: copying('document', 'index.bs'),
    cwd: ({ scratch }) => scratch('copy'),
  }),
  import: writing('`import` of the document', (i) => ['import', i.document()]),
  update: command('`import --update`', (i) => ['import', i.indented(), '--update', '--out', inCopy(i, 'spec')], {
    prepare: copying('imported', 'spec'),
  }),
  sync: command(
    '`sync --check` of outdated tables',
    (i) => ['sync', i.indented(), '--check', '--spec', i.imported(), '--baseline', i.baseline()],
    FAILS,
  ),
  draft: command('`draft --document` of `spec/`', (i) => ['draft', '--document', '--spec', i.spec()]),
  vectors: command('`vectors` of `examples/onnx`', (i) => ['vectors', i.onnx()], { time: 220 }),
  wpt: writing('`vectors --format wpt` of `spec/`', (i) => ['vectors', i.spec(), '--format', 'wpt']),
  coverage: command('`vectors --coverage` of 3,000 calls', (i) => ['vectors', '--coverage', i.suite()]),
  infer: command('`infer` of one call', (i) => ['infer', '--spec', i.spec(), 'relu(float32[2])'], { turns: 3 }),
  stream: command('`infer --jsonl` of 100,000 calls', () => ['infer', '--jsonl'], { input: (i) => i.stream() }),
  library: script("The library's `check` of `spec/`", LIBRARY),
  remark: script('The remark plugin, for one block', PLUGIN),
};
