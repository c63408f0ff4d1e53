import { describe, expect, test } from 'vitest';
import { textOf } from '../../src/base/source.js';
import { loadTemplates } from '../../src/host/load-templates.js';
import { readDefinitions } from '../../src/workspace/definitions.js';
import { readDocument } from '../../src/workspace/document.js';
import { checkSpecification } from '../support/check.js';
import { draftFrom, roundTrips } from '../support/drafts.js';
import { definition } from '../support/operators.js';

const CONFIG = `format: 1
links: {interface: NNBuilder, tensorInterface: NNEdge, dataTypeEnum: NNType}
options: NNOptions
dataTypes: [float32, int32]
functions:
  width: {parameters: [], steps: return 3}
  isAxis: {parameters: [axis, rank], steps: return axis < rank}
  withItem:
    parameters: [list, item]
    steps: return concat(list, [item])
`;

const specOf = (...descriptions) =>
  readDefinitions(
    { path: 'optable.yaml', text: CONFIG },
    descriptions.map((each, at) => ({ path: `${at}.yaml`, text: definition(each) })),
  );

/** The numbered steps as a reader sees them, without the builder's tests and the graph's connections. */
function stepsOf(description) {
  const { text, findings } = draftFrom(specOf(description), ['f']);
  expect(findings).toEqual([]);
  return text
    .replace(/^.*Make graph connections[\s\S]*?<\/details>/m, '')
    .replace(/\[=(?:\w*\/)?(.*?)=\]|\{\{(?:\w+\/)?(.*?)\}\}/g, '$1$2')
    .split('\n')
    .filter((line) => /^ +1\. |To <dfn>/.test(line) && !/can not build|validating operand/.test(line))
    .map((line) => line.slice(4).replace('1. ', '').replace(', then throw a TypeError.', ' THROW'));
}

describe('the steps', () => {
  test('a comprehension is a loop over the definition’s own names, and each requirement is a step', () => {
    const steps = [
      'require size(times) == x.rank and all([n > 0 for n in times])',
      'let shape = [x.shape[axis] * times[axis] for axis in range(x.rank) if axis != 1]',
      'return tensor(x.type, shape)',
    ];
    expect(stepsOf({ inputs: { x: '1 to N' }, attributes: { times: 'list of uint' }, steps })).toEqual([
      "If |x|'s rank is not one of its allowed ranks (according to [this table](#tensor-limits-f)) THROW",
      "If |times|'s size is not equal to |x|'s rank THROW",
      'For each |n| of |times|:',
      '    If |n| is less than or equal to 0 THROW',
      'Let |shape| be a new list.',
      "For each |axis| in the range 0 to |x|'s rank, exclusive:",
      "    If |axis| is not 1, then append |x|'s shape[|axis|] * |times|[|axis|] to |shape|.",
      "Let |desc| be the result of creating an NNEdgeDescriptor given |x|'s dataType and |shape|.",
    ]);
  });

  test('a shared function is an algorithm, and runs only where the definition calls it', () => {
    const steps = ['require not given(axis) or isAxis(axis, x.rank)', 'return tensor(x.type, withItem(x.shape, 1))'];
    expect(stepsOf({ attributes: { axis: 'uint?' }, steps })).toEqual([
      'If |options|.axis exists, then:',
      "    If checking axis given |options|.axis and |x|'s rank returns false THROW",
      "Let |outputShape| be the result of calculating list with item given |x|'s shape and 1.",
      "Let |desc| be the result of creating an NNEdgeDescriptor given |x|'s dataType and |outputShape|.",
      'To <dfn>check axis</dfn> given integer |axis| and integer |rank|, run the following steps:',
      'If |axis| is greater than or equal to |rank|, then return false.',
      'Return true.',
      'To <dfn>calculate list with item</dfn> given list of integers |list| and integer |item|, run the following steps:',
      'Return the concatenation of |list| and « |item| ».',
    ]);
  });

  test('a list gets its default in a step, and an argument that the graph keeps is not overwritten', () => {
    const steps = ['let n = if n < 0 then n + size(pads) else n', 'require pads[n] == 0', 'return x'];
    expect(stepsOf({ attributes: { n: 'int', pads: 'list of uint = [0, 1]' }, steps })).toEqual([
      'If |options|.pads does not exist, then set it to « 0, 1 ».',
      "Let |newN| be |n| + |options|.pads's size if |n| is less than 0; otherwise |n|.",
      'If |options|.pads[|newN|] is not 0 THROW',
    ]);
  });

  test('an operator may take no operand, and a function no argument', () => {
    const steps = 'return tensor(int32, [width()])';
    expect(stepsOf({ inputs: {}, output: ['[int32]', '1'], steps })[0]).toBe(
      'Let |width| be the result of calculating width.',
    );
  });

  test('a draft has no difference from a definition whose words need care', () => {
    const spec = specOf({
      inputs: { x: 'N', y: 'N', z: ['any', 'N', 'optional: true'] },
      attributes: { extra: 'list of uint = [1]', parts: 'uint or list of uint = 1' },
      output: ['same as x', 'size(extra) + 1'],
      steps: [
        'require x == y',
        'require not isList(parts) or sum(concat(parts, [1])) < 9',
        'return tensor(x.type, concat([indexOf(x.shape, 2) + 1], repeat(1, size(extra))))',
      ],
    });
    const { text } = draftFrom(spec);
    expect(text).toContain("If |x|'s [=NNEdge/shape=] is not equal to |y|'s [=NNEdge/shape=]");
    const against = readDocument({ path: 'draft.bs', text });
    const { findings } = checkSpecification(spec, { against, maxRank: 2 });
    expect(
      [...against.findings, ...findings].filter(({ rule }) => !rule.startsWith('doc-')).map(({ message }) => message),
    ).toEqual([]);
  });

  test('random definitions answer calls as their drafts do', () => {
    const { counts, failures } = roundTrips(5, 30);
    expect(failures).toEqual([]);
    expect(Math.min(counts.accepted, counts.rejected)).toBeGreaterThan(10);
  }, 60_000);
});

describe('the section', () => {
  const withAxis = (op, more = '') => ({ op, attributes: { axis: 'uint = 0' }, steps: 'return x', more });

  test('options of its own go in a dictionary of its own', () => {
    const { text } = draftFrom(specOf(withAxis('f')), ['f']);
    expect(text).toContain('dictionary NNFOptions : NNOptions {\n  [EnforceRange] unsigned long axis = 0;\n};');
    expect(text).toContain('dictionary NNFSupportLimits {\n  NNTensorLimits x;\n  NNTensorLimits output;\n};');
  });

  test('a shared dictionary is declared with the operator that it is named after', () => {
    const spec = specOf(withAxis('f', 'options: NNGOptions'), withAxis('g', 'options: NNGOptions'));
    const declarations = (ops) => draftFrom(spec, ops).text.match(/dictionary NNGOptions/g)?.length;
    expect([['f'], ['g'], ['f', 'g']].map(declarations)).toEqual([undefined, 1, 1]);
    expect(draftFrom(spec, ['f']).undeclared).toEqual(['NNGOptions']);
  });

  test('a description stays text', () => {
    const { text } = draftFrom(specOf(withAxis('f', "summary: '1\\. Cuts `x` at `axis`: <b> {{y}} [=z=] |v|'")), ['f']);
    expect(text.split('\n')[1]).toBe(
      '<span>1</span>. Cuts {{NNBuilder/f(x, options)/x}} at {{NNFOptions/axis}}: &lt;b&gt; &#123;&#123;y&#125;&#125; &#91;=z=] &#124;v&#124;',
    );
  });

  test('a template replaces the house style', () => {
    const own = (path, text) => [path, { path, text }];
    const templates = new Map([
      ...loadTemplates(),
      own('draft/rejection.hbs', 'throw a {{idl "RangeError"}}\n'),
      own('draft/builder-tests.hbs', '1. Assert: all is well.\n'),
    ]);
    const { text } = draftFrom(specOf({ steps: ['require x.rank != 1', 'return x'] }), ['f'], templates);
    expect(text).toContain(
      "    1. Assert: all is well.\n    1. If |x|'s [=NNEdge/rank=] is 1, then throw a {{RangeError}}.\n",
    );
  });
});

test.each([
  ['between(1, 2)', { steps: 'return tensor(x.type, [between(1, 2)])' }],
  ['k', { inputs: { x: 'N', k: ['[int32]', '1', 'constant: true'] }, steps: 'return tensor(x.type, k.value)' }],
  ['"a|b"', { attributes: { name: 'string' }, steps: ['require name != "a|b"', 'return x'] }],
])('%s has no words, so nothing is drafted', (place, description) => {
  const { text, findings } = draftFrom(specOf({ op: 'g', steps: 'return x' }, description));
  expect(text).toBeUndefined();
  expect(findings.map(({ rule, span, ops }) => [rule, textOf(span), ops])).toEqual([['not-drafted', place, ['f']]]);
});

test('a bound on dimensions past 2^53 is written whole, and read back', () => {
  const config = { path: 'optable.yaml', text: `${CONFIG}limits: {maxDimension: 9223372036854775807}\n` };
  const steps = ['require validDimension(x.size)', 'return x'];
  const { text } = draftFrom(readDefinitions(config, [{ path: 'f.yaml', text: definition({ steps }) }]));
  expect(text).toContain('less than or equal to 9223372036854775807.');
});

test('an unknown operator is a usage error', () => {
  expect(() => draftFrom(specOf({ op: 'gather', steps: 'return x' }), ['gathr'])).toThrow('Did you mean `gather`?');
});

test.each([
  ['require axis % x.rank < 3', true],
  ['require axis % x.rank == 0', false],
])('a section says what a type variable means, and the sign of a remainder where it matters: %s', (step, saysSign) => {
  const text = `op: f
typeVariables: {T: any, U: any}
inputs:
  x: {types: T, ranks: 1 to N}
  y: {types: U, ranks: N}
attributes:
  axis: {type: int}
outputs:
  output: {types: T, ranks: N}
steps: |
  ${step}
  return x
`;
  const spec = readDefinitions({ path: 'optable.yaml', text: CONFIG }, [{ path: 'f.yaml', text }]);
  const section = draftFrom(spec, ['f']).text;
  expect(section.match(/the table marks <em>\w+/g)).toEqual(['the table marks <em>T']);
  expect(section.includes('the sign of its divisor')).toBe(saysSign);
});

test.each(['cast(k / 2, int32) > 1', 'cast(-k, x.type) < 0', 'size(broadcast(drop(x.shape, 1), [k + 1])) > 0'])(
  'an argument in brackets is read back: %s',
  (test) => {
    const spec = specOf({ inputs: { x: '1 to N' }, attributes: { k: 'uint' }, steps: [`require ${test}`, 'return x'] });
    expect(draftFrom(spec, ['f'])).toMatchObject({ findings: [], text: expect.stringContaining('the result of') });
  },
);
