import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { diffLines } from 'diff';
import { expect, test } from 'vitest';
import { parseDocument } from 'yaml';
import { project } from '../support/cli.js';
import { sharedPath } from '../support/shared-data.js';

const data = (name) => sharedPath('data/webnn', name);
const ORIGINAL = readFileSync(data('index.bs'), 'utf8');
const TABLE = /<table id=tensor-limits-(\S+).*?<\/table>/gs;

/** For each table that differs, how many lines it lost and gained. Nothing else may differ. */
function changedLines(old, now) {
  expect(now.replace(TABLE, '$1') === old.replace(TABLE, '$1'), 'the text between the tables is the same').toBe(true);
  const tables = [...now.matchAll(TABLE)];
  const changed = [...old.matchAll(TABLE)].flatMap(([markup, id], index) => {
    const parts = diffLines(markup, tables[index][0]);
    const count = (key) => parts.reduce((sum, part) => sum + (part[key] ? part.count : 0), 0);
    return markup === tables[index][0] ? [] : [[id, [count('removed'), count('added')]]];
  });
  return Object.fromEntries(changed);
}

const CORRECTIONS = {
  convTranspose2d: [1, 1],
  'elementwise-logical-isnan-isinfinite': [1, 1],
  dequantizelinear: [1, 1],
  gather: [2, 2],
  prelu: [0, 1],
};

test.each([
  ['as published', ORIGINAL],
  ['with CRLF and a byte order mark', `\ufeff${ORIGINAL.replaceAll('\n', '\r\n')}`],
])('sync changes the wrong lines of five tables in the document %s', (_, text) => {
  const { run, read } = project({ 'index.bs': text });
  expect(run('sync', 'index.bs', '--spec', resolve('spec'))).toMatchObject({
    status: 0,
    stderr: expect.not.stringContaining('warning'),
  });
  const synced = read('index.bs');
  expect(changedLines(text, synced)).toEqual(CORRECTIONS);
  expect(new Set(synced.match(/\r?\n/g)).size).toBe(1);
  expect(run('sync', 'index.bs', '--spec', resolve('spec')).stdout).toContain('up to date, with 62 tables');
  expect(read('index.bs') === synced).toBe(true);
});

test('check --against names the cells that the definitions correct', () => {
  const { stdout } = project().run('check', resolve('spec'), '--against', data('index.bs'), '--reporter', 'json');
  const differing = JSON.parse(stdout).findings.filter(({ rule }) => rule === 'table-differs');
  expect(differing.map(({ ops, operand }) => `${ops} ${operand}`).sort()).toEqual([
    'convTranspose2d bias',
    'dequantizeLinear zeroPoint',
    'gather output',
    'gather output',
    'isNaN,isInfinite a',
  ]);
});

test("an editor's first hour changes the same five tables", () => {
  const { run, read, write } = project({ 'index.bs': ORIGINAL });
  expect(run('import', 'index.bs', '--out', 'spec').status).toBe(0);
  const namedFiles = () => {
    const { findings } = JSON.parse(run('check', '--reporter', 'json').stdout);
    const inCells = findings.filter(({ file, severity }) => file.endsWith('.yaml') && severity === 'error');
    return [...new Set(inCells.map(({ file }) => file))].sort();
  };
  expect(namedFiles()).toEqual(['spec/ops/dequantizeLinear.yaml', 'spec/ops/gather.yaml', 'spec/ops/isNaN.yaml']);

  const correct = (op, path, value) => {
    const yaml = parseDocument(read(`spec/ops/${op}.yaml`));
    yaml.setIn(path.split('.'), value);
    write(`spec/ops/${op}.yaml`, yaml.toString());
  };
  correct('gather', 'outputs.output.ranks', 'N');
  correct('gather', 'outputs.output.required.ranks', '0 to 5');
  correct('isNaN', 'inputs.a.types', ['float32', 'float16']);
  correct('dequantizeLinear', 'inputs.zeroPoint.required.types', ['uint8', 'int8']);
  expect(namedFiles()).toEqual([]);

  expect(run('check', '--baseline', 'known.json', '--update-baseline').status).toBe(0);
  expect(run('sync', 'index.bs', '--baseline', 'known.json').status).toBe(0);
  expect(changedLines(ORIGINAL, read('index.bs'))).toEqual(CORRECTIONS);
  expect(run('check', '--baseline', 'known.json', '--strict').status).toBe(0);
});

/** The fixes that changed a cell, with that cell. The others changed steps, WebIDL or markup. */
const FIXED_CELLS = {
  'argminmax-required-output-misses-0': 'output, required ranks',
  'prelu-output-same-as-input': 'output, allowed ranks',
  'matmul-2-or-n': 'b, allowed ranks',
  'where-output-omits-condition': 'output, allowed ranks',
  'axis-ops-allow-rank-0': 'input, allowed ranks',
  'scatterelements-rank-cell-names-shape': 'output, allowed ranks',
  'grucell-missing-hiddenstate-row': 'hiddenState, row',
  'rows-short-of-cells': 'input, required data types',
  'logicalnot-any-type': 'a, allowed data types',
  'logical-output-same-as-a': 'output, allowed data types',
  'qdq-uint4-not-in-enum': 'input, allowed data types',
};

test('diff runs on each pair of versions, and names the cell that a fix changed', { timeout: 600_000 }, () => {
  const { run, root } = project();
  execFileSync('tar', ['-xf', data('history.tar.xz'), '-C', root]);
  for (const { id, ops, buggy, fixed } of JSON.parse(readFileSync(data('history.json'), 'utf8'))) {
    const { status, stdout } = run('diff', `${buggy}.bs`, `${fixed}.bs`, '--format', 'json');
    expect(status, id).toBe(0);
    const own = JSON.parse(stdout).changes.filter((change) => change.ops.some((op) => ops.includes(op)));
    if (FIXED_CELLS[id])
      expect
        .soft(
          own.map(({ operand, subject }) => `${operand}, ${subject}`),
          id,
        )
        .toContain(FIXED_CELLS[id]);
  }
});
