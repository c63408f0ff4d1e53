import { cpSync, readFileSync, rmSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { describe, expect, test } from 'vitest';
import { parseBaseline } from '../../src/host/baseline.js';
import { checkSource } from '../../src/host/check-source.js';
import { project } from '../support/cli.js';
import { withoutCaches } from '../support/every-way.js';
import { option, output, proseDocument, THROW } from '../support/prose.js';

const CONFIG = 'format: 1\ndataTypes: [float32, int32, int8]\n';

const definition = (steps, { op = 'f', x = 'types: any, ranks: N', y = 'types: any, ranks: N' } = {}) => `op: ${op}
summary: Does a thing.
inputs: {x: {${x}}}
attributes: {p: {type: uint}, q: {type: uint}}
outputs: {y: {${y}}}
steps: |
${steps.replace(/^/gm, '  ')}
`;

/** Baselines `before`, and gives the findings that count in `after`. Each is a document, or the files of a folder. */
async function countedAfter(before, after, settings = {}) {
  const filesOf = (side, source) =>
    typeof source === 'string'
      ? [[`${side}.bs`, source]]
      : Object.entries({ 'optable.yaml': CONFIG, ...source }).map(([name, text]) => [`${side}/${name}`, text]);
  const { path } = project(Object.fromEntries([...filesOf('old', before), ...filesOf('new', after)]));
  const check = (side, more) =>
    checkSource(path(typeof before === 'string' ? `${side}.bs` : side), { baseline: path('b.json'), ...more });
  const errorsOf = (findings) => findings.filter(({ severity }) => severity === 'error');
  const { report } = await check('old', { updateBaseline: true });
  expect(errorsOf(report.findings)).not.toEqual([]);
  expect((await check('old')).findings).toEqual([]);
  const checked = await check('new', settings);
  expect(errorsOf(checked.report.findings)).not.toEqual([]);
  return errorsOf(checked.findings).map(({ rule }) => rule);
}

const SAME_RANK = { y: 'types: any, ranks: same as x' };
const ONLY_FLOAT = { y: 'types: [float32], ranks: N' };
const DIVIDES = 'let _a = 1 / p\nreturn x';
const INDEXES = 'let _a = x.shape[p]\nreturn x';
const cutsIf = (test) => `let shape = if ${test} then [1] else x.shape\nreturn tensor(x.type, shape)`;

test('a baseline is the same whether or not the lines of its files are cached', async () => {
  const written = async () => {
    const { path } = project({
      'spec/optable.yaml': CONFIG,
      'spec/f.yaml': definition('let _a = 1 / p\nlet _b = 1 / q\nreturn x'),
      'spec/g.yaml': definition(INDEXES, { op: 'g' }),
    });
    await checkSource(path('spec'), { baseline: path('b.json'), updateBaseline: true });
    return JSON.parse(readFileSync(path('b.json'), 'utf8')).findings;
  };
  const entries = await written();
  expect(entries.flatMap(({ steps = [] }) => steps)).toEqual([
    'let _a = 1 / p',
    'let _b = 1 / q',
    'let _a = x.shape[p]',
  ]);
  expect(await withoutCaches(written)).toEqual(entries);
});

describe('in definitions', () => {
  test.each([
    [
      'another step',
      'step-fault',
      'require q > 0\nlet _a = 1 / p\nlet _b = 1 / q\nreturn x',
      'require p > 0\nlet _a = 1 / p\nlet _b = 1 / q\nreturn x',
    ],
    ['the same words in another step', 'step-fault', DIVIDES, 'let _b = 2 / p\nreturn x'],
    [
      'another part of the step',
      'step-fault',
      'require q > 0\nlet _a = 1 / p + 1 / q\nreturn x',
      'require p > 0\nlet _a = 1 / p + 1 / q\nreturn x',
    ],
    ['more types refused', 'never-accepted', 'require x.type != int8\nreturn x', 'require x.type == float32\nreturn x'],
    [
      'more ranks refused',
      'never-accepted',
      'require x.rank != 2\nreturn x',
      'require x.rank != 2 and x.rank != 3\nreturn x',
    ],
    ['more types outside a cell', 'output-type', 'require x.type != int8\nreturn x', 'return x', ONLY_FLOAT],
    [
      'more ranks outside a cell',
      'output-rank',
      'require x.rank != 3\nreturn x',
      'return x',
      { y: 'types: any, ranks: 0 to 1' },
    ],
    ['a cell that another step breaks', 'output-rank', cutsIf('x.rank == 0'), 'return tensor(x.type, [1])', SAME_RANK],
    [
      'a high rank outside a broken cell',
      'output-rank',
      `let n = x.rank\n${cutsIf('x.rank == 0').replace('x.shape', 'take(x.shape, n)')}`,
      `let n = 8\n${cutsIf('x.rank == 0').replace('x.shape', 'take(x.shape, n)')}`,
      SAME_RANK,
    ],
    [
      'another rank of the input, with the same rank of the output',
      'output-rank',
      ...['s', 'if x.rank == 3 then [1] else s'].map(
        (shape) => `let s = if x.rank == 0 then [1] else x.shape\nlet t = ${shape}\nreturn tensor(x.type, t)`,
      ),
      SAME_RANK,
    ],
    [
      'another type of the input, with the same type of the output',
      'output-type',
      ...['require x.type != int8\n', ''].map((guard) => `${guard}return tensor(float32, x.shape)`),
      { y: 'types: same as x, ranks: N' },
    ],
    ...[
      ['another dimension', 'step-fault', 'q > 0 and q < 9', 'return tensor(x.type, [p, q])'],
      ['a dimension that is also too high', 'step-fault', 'p < 9', 'return tensor(x.type, [2 * p])'],
      ['an index that is also negative', 'step-fault', 'p >= q', 'let _a = x.shape[p - q]\nreturn x'],
      ['too many outputs as well as too few', 'output-count', 'p < 2', 'require p < 3\nreturn [x for i in range(p)]'],
    ].map(([name, rule, guard, steps]) => [name, rule, `require ${guard}\n${steps}`, steps]),
  ])('a new fault counts: %s', async (_, rule, before, after, cells) => {
    const [old, now] = [before, after].map((steps) => ({ 'f.yaml': definition(steps, cells) }));
    expect(await countedAfter(old, now)).toEqual([rule]);
  });

  test.each([
    [
      'moved, commented and wrapped',
      'let _a = max(1 / p, 2)\nreturn x',
      '# First.\nlet _z = q\nlet _a = max(1 / p, # Why.\n  2)\nreturn x',
    ],
    ['respaced', 'let _a = max(1/p,2)\nreturn x', 'let _a = max(\n  1 / p, 2\n)\nreturn x'],
    ['commented inside', 'return tensor(x.type,[p])', 'return tensor(x.type, [\n# Why.\np\n])'],
    ['respaced past the excerpt', ...[',', ', '].map((comma) => `return tensor(x.type, [p${`${comma}1`.repeat(40)}])`)],
    ['with another smallest call', INDEXES, `require p != 0 and p != 1\nrequire x.rank != 1 or p != 2\n${INDEXES}`],
    [
      'with another smallest call for a cell',
      'return tensor(x.type, [1])',
      'require x.rank != 0 or p > 7\nreturn tensor(x.type, [1])',
      SAME_RANK,
    ],
    ['mended in one dimension', ...['', 'require q > 0\n'].map((guard) => `${guard}return tensor(x.type, [p, q])`)],
    ['mended in part', 'require x.type == float32\nreturn x', 'require x.type != int8\nreturn x'],
  ])('a known fault stays excused: %s', async (_, before, after, cells) => {
    const moved = { 'ops/g.yaml': `# A note.\n\n${definition(after, cells)}`.replaceAll('\n', '\r\n') };
    expect(await countedAfter({ 'f.yaml': definition(before, cells) }, moved)).toEqual([]);
  });

  test.each([[{}], [{ ops: ['g'] }]])('a copy of the fault in another operator counts, with %j', async (settings) => {
    const old = { 'f.yaml': definition(DIVIDES) };
    const now = { ...old, 'g.yaml': definition(DIVIDES, { op: 'g' }) };
    expect(await countedAfter(old, now, settings)).toEqual(['step-fault']);
  });

  describe('a shared function', () => {
    const CALLS = 'let _a = inverse(p)\nreturn x';
    const old = {
      'optable.yaml': `${CONFIG}functions:\n  inverse:\n    parameters: [n]\n    steps: |\n      return 1 / n\n`,
      'f.yaml': definition(CALLS),
      'g.yaml': definition(`require p > 0\n${CALLS}`, { op: 'g' }),
    };

    test.each([[{}], [{ ops: ['a'] }]])('may gain a caller, with %j', async (settings) => {
      expect(await countedAfter(old, { ...old, 'a.yaml': definition(CALLS, { op: 'a' }) }, settings)).toEqual([]);
    });

    test('may gain a caller that breaks it in fewer ways', async () => {
      const indexing = { ...old, 'optable.yaml': old['optable.yaml'].replace('1 / n', '1 + [1, 2][n]') };
      const before = {
        ...indexing,
        'f.yaml': definition(CALLS.replace('(p)', '(p - q)')),
        'g.yaml': definition('return x', { op: 'g' }),
      };
      expect(await countedAfter(before, { ...before, 'a.yaml': definition(CALLS, { op: 'a' }) })).toEqual([]);
    });

    test('does not excuse a caller that loses its guard', async () => {
      expect(await countedAfter(old, { ...old, 'g.yaml': definition(CALLS, { op: 'g' }) })).toEqual(['step-fault']);
    });
  });
});

describe('in a document', () => {
  const AXIS = option('axis');
  const DIVIDE = `Let |share| be 8 / ${AXIS}.`;
  const document = (steps) => proseDocument(`${steps}\n${output('« 1 »')}`);
  const guarded = (rank) => `1. If |input|'s [=MLOperand/rank=] is ${rank}, then:\n    1. ${DIVIDE}`;

  test('a step may be moved, renumbered, wrapped and commented', async () => {
    const after = `1. If ${AXIS} is 7, then ${THROW}.\n2. ${DIVIDE.replace(' be ', ' <!-- why --> be\n    ')}`;
    expect(await countedAfter(document(`1. ${DIVIDE}`), document(after))).toEqual([]);
  });

  test('the same words in another branch are another step', async () => {
    expect(await countedAfter(document(guarded(1)), document(guarded(2)))).toEqual(['step-fault']);
  });

  test('an undeclared name counts in a further step', async () => {
    const [first, second] = [1, 2].map((size) => `1. If |lost| is ${size}, then ${THROW}.`);
    expect(await countedAfter(document(first), document(`${first}\n${second}`))).toEqual(['unknown-name']);
  });
});

test('an entry whose fault has grown is not called stale', async () => {
  const { path, write } = project({ 'optable.yaml': CONFIG, 'f.yaml': definition('require x.type != int8\nreturn x') });
  await checkSource(path('.'), { baseline: path('b.json'), updateBaseline: true });
  write('f.yaml', definition('require x.type == float32\nreturn x'));
  expect((await checkSource(path('.'), { baseline: path('b.json') })).findings).toMatchObject([
    { rule: 'never-accepted' },
  ]);
});

describe('an update', () => {
  const sources = () => {
    const folder = project({
      'one/optable.yaml': CONFIG,
      'one/f.yaml': definition(DIVIDES),
      'two/optable.yaml': CONFIG,
      'two/f.yaml': definition(INDEXES),
    });
    const update = (source) =>
      checkSource(folder.path(source), { baseline: folder.path('b.json'), updateBaseline: true });
    return { ...folder, update };
  };

  test('from a second source is refused', async () => {
    const { update, read } = sources();
    await update('one');
    const before = read('b.json');
    await expect(update('two')).rejects.toThrow(/holds findings of .*one\/optable\.yaml/);
    expect(read('b.json')).toBe(before);
  });

  test('follows a source that has moved', async () => {
    const { update, read, path } = sources();
    await update('one');
    rmSync(path('one'), { recursive: true });
    await update('two');
    expect(JSON.parse(read('b.json'))).toMatchObject({
      source: 'two/optable.yaml',
      findings: [{ rule: 'doc-missing' }, { text: 'x.shape[p]' }],
    });
  });
});

describe('a baseline of an earlier release', () => {
  async function counted(edit, settings) {
    const { path, read, write } = project();
    cpSync(new URL('../release/stored/baselined', import.meta.url), path('.'), { recursive: true });
    for (const [name, from, to] of edit) write(name, read(name).replace(from, to));
    const { findings } = await checkSource(path('spec'), { baseline: path('baseline.json'), ...settings });
    return findings.map(({ rule, ops }) => `${rule} ${ops}`).filter((text) => !text.startsWith('stale'));
  }

  test('excuses its findings, and leaves none stale', async () => {
    const stored = (name) => fileURLToPath(new URL(`../release/stored/baselined/${name}`, import.meta.url));
    const { findings, baselined } = await checkSource(stored('spec'), { baseline: stored('baseline.json') });
    expect({ findings, baselined }).toEqual({ findings: [], baselined: 8 });
  });

  test('excuses a fault whose words have changed since, as that release did', async () => {
    expect(await counted([['spec/divide.yaml', /\bwidth\b/g, 'columns']])).toEqual([]);
  });

  test.each([
    ['spec/divide.yaml', 'require height > 0', 'require width > 0', 'step-fault divide'],
    ['spec/refuse.yaml', '!= int8', '== float32', 'never-accepted refuse'],
  ])('excuses no new fault in %s', async (name, from, to, finding) => {
    expect(await counted([[name, from, to]])).toEqual([finding]);
  });

  test('is not replaced by that of other operators', async () => {
    const renamed = ['divide', 'refuse', 'flatten', 'narrow'].map((op) => [
      `spec/${op}.yaml`,
      `op: ${op}`,
      `op: ${op}2`,
    ]);
    await expect(counted(renamed, { updateBaseline: true })).rejects.toThrow(/other operators/);
  });
});

test.each([
  ['{', /not JSON/],
  ['{\r\n<<<<<<< HEAD\r\n', /merge conflict at line 2/],
  ['null', /is not a baseline/],
  ['{"format": 1, "findings": [null]}', /is not a baseline/],
  ['{"format": 2}', /needs a later release/],
])('refuses %s', (text, message) => expect(() => parseBaseline({ path: 'b.json', text })).toThrow(message));

describe("a person's keys in a baseline", () => {
  async function annotated() {
    const folder = project({ 'spec/optable.yaml': CONFIG, 'spec/f.yaml': definition(DIVIDES) });
    const update = () => checkSource(folder.path('spec'), { baseline: folder.path('b.json'), updateBaseline: true });
    await update();
    const text = folder
      .read('b.json')
      .replace('{"rule":"step', '{"why":"Agreed","rule":"step')
      .replace(/\n}/, ',\n  "owner": ["Editors"]\n}');
    folder.write('b.json', text);
    return { ...folder, update, text };
  }

  test('stay in an update', async () => {
    const { update, read } = await annotated();
    const before = read('b.json');
    await update();
    expect(JSON.parse(read('b.json'))).toEqual(JSON.parse(before));
    expect(before).toMatch(/Agreed.*Editors/s);
  });

  test.each([
    ['their finding is gone', 'spec/f.yaml', () => definition('return x'), 'Agreed'],
    ['there is a conflict', 'b.json', (text) => `<<<<<<< a\n${text}=======\n>>>>>>> b\n`, 'Editors'],
  ])('are named if %s', async (_, name, change, note) => {
    const { update, write, read, text } = await annotated();
    write(name, change(text));
    await expect(update()).rejects.toThrow(note);
    expect(read('b.json')).toContain(note);
  });
});
