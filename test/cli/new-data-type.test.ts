import { expect, test } from 'vitest';
import { project } from '../support/cli.js';
import { method, THROW } from '../support/prose.js';

const link = (type) => `{{MLOperandDataType/"${type}"}}`;
const FLOATS = ['float32', 'float16'].map(link).join(', ');
const WIDER = `${FLOATS}, ${link('bfloat16')}`;

const section = (op, allowed, required, list) => `<script type=idl>
partial interface MLGraphBuilder { MLOperand ${op}(MLOperand input); };
</script>

<table id=limits-${op} link-for="MLGraphBuilder/${op}(input)">
  <tr><th>operand<th>allowed data types<th>allowed ranks<th>required data types<th>required ranks
  <tr><td>{{input}}<td>${allowed}<td>N<td>${required}<td>0 to 4
  <tr><td>*output*<td>same as {{input}}<td>same as {{input}}<td>same as {{input}}<td>0 to 4
</table>

${method(op, `1. If |input|'s [=MLOperand/dataType=] is not one of ${list}, then ${THROW}.\n1. Return |input|.`, '|input|')}
`;

/** Imports three operators that take floats, and any others that are given. */
function imported(list = `« ${FLOATS} »`, others = '') {
  const folder = project({
    'index.bs': `<script type=idl>
enum MLOperandDataType { "float32", "float16", "int32" };
interface MLOperand { readonly attribute MLOperandDataType dataType; };
interface MLGraphBuilder {};
</script>

${['sine', 'cosine', 'tangent'].map((op) => section(op, FLOATS, FLOATS, list)).join('')}${others}`,
  });
  expect(folder.run('import', 'index.bs', '--out', 'spec').status).toBe(0);
  const change = (name, from, to) => folder.write(name, folder.read(name).replace(from, to));
  const addType = () => {
    change('index.bs', '"float16", "int32"', '"float16", "bfloat16", "int32"');
    change('spec/optable.yaml', /(?<=(dataTypes| floats): \[float32, float16)/g, ', bfloat16');
  };
  const requiredChanges = () => {
    const { changes } = JSON.parse(folder.run('diff', 'index.bs', 'spec', '--format', 'json').stdout);
    return changes.filter(({ subject }) => subject.startsWith('required'));
  };
  return { ...folder, change, addType, requiredChanges };
}

test.each([
  [`« ${FLOATS} »`, `« ${WIDER} »`],
  ['"float32" or "float16"', '"float32", "bfloat16" or "float16"'],
])('a new type is allowed and not required, and --fix adds it to the list %s', (list, fixed) => {
  const { run, read, addType, requiredChanges } = imported(list);
  addType();
  expect(requiredChanges()).toEqual([]);
  expect(run('check', '--fix').status).toBe(0);
  expect(read('index.bs').split(`one of ${fixed}, then`)).toHaveLength(4);
  expect(run('sync', 'index.bs')).toMatchObject({ status: 0, stderr: expect.not.stringContaining('by-accident') });
});

test('a required cell that says "any" keeps its types, while the list of an operator that allows any gains one', () => {
  const { run, read, addType } = imported(undefined, section('copy', 'any', 'any', `« ${FLOATS}, ${link('int32')} »`));
  addType();
  expect(run('check', '--fix').status).toBe(0);
  expect(read('index.bs')).toContain(`« ${WIDER}, ${link('int32')} »`);
  expect(run('sync', 'index.bs').status).toBe(0);
  expect(read('index.bs').split('id=limits-copy')[1].split('</table>')[0]).not.toContain('bfloat16');
  expect(run('diff', 'index.bs', 'spec').stdout).toBe('No cell changed.\n');
});

test('a cell that may itself be the slip gives the steps no fix', () => {
  const others = [
    section('isOdd', 'any', FLOATS, `« ${FLOATS} »`),
    section('negate', `${FLOATS}, ${link('int32')}`, FLOATS, `« ${FLOATS} »`),
    section('count', link('int32'), link('int32'), `« ${link('int32')} »`),
  ];
  const { findings } = JSON.parse(imported(undefined, others.join('')).run('check', '--reporter', 'json').stdout);
  const refusals = findings.filter(({ rule }) => rule === 'never-accepted');
  expect(refusals.map(({ ops, fix }) => [ops, fix])).toEqual([
    [['isOdd'], undefined],
    [['negate'], undefined],
  ]);
});

test('an update gives each column its own set, and renames none', () => {
  const { run, read, change } = imported();
  change('index.bs', '"int32"', '"int32", "bfloat16"');
  change('index.bs', /(?<=\{\{input\}\}<td>)\{\{MLOp[^<]*/g, WIDER);
  change('index.bs', `N<td>${FLOATS}`, `N<td>${FLOATS}, ${link('int32')}`);
  expect(run('import', 'index.bs', '--out', 'spec', '--update').status).toBe(0);
  expect(read('spec/optable.yaml')).toContain(
    '  floats: [float32, float16, bfloat16]\n  requiredFloats: [float32, float16]\n',
  );
  expect(read('spec/ops/sine.yaml')).toMatch(/types: floats\n.*\n *required: \{types: \[requiredFloats, int32\]/);
});

test('a set that serves both columns keeps that meaning, and sync warns when it makes a type required', () => {
  const { run, change, addType, requiredChanges } = imported();
  for (const op of ['sine', 'cosine', 'tangent']) change(`spec/ops/${op}.yaml`, /requiredFloats/g, 'floats');
  expect(run('sync', 'index.bs').stderr).not.toContain('by-accident');
  addType();
  expect(requiredChanges()).toHaveLength(6);
  run('check', '--fix');
  expect(run('sync', 'index.bs')).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('This makes `bfloat16` required in 6 cells'),
  });
});
