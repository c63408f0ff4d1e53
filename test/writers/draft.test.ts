import { describe, expect, test } from 'vitest';
import { textOf } from '../../src/base/source.js';
import { loadSource } from '../../src/host/load-source.js';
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
      'If any item of |times| is 0 THROW',
      'Let |shape| be a new list.',
      "For each |axis| in the range 0 to |x|'s rank, exclusive:",
      "    If |axis| is not 1, then append |x|'s shape[|axis|] * |times|[|axis|] to |shape|.",
      "Let |desc| be the result of creating an NNEdgeDescriptor given |x|'s dataType and |shape|.",
    ]);
  });

  test('a shared function is an algorithm, unless it is only a test', () => {
    const steps = ['require not given(axis) or isAxis(axis, x.rank)', 'return tensor(x.type, withItem(x.shape, 1))'];
    expect(stepsOf({ attributes: { axis: 'uint?' }, steps })).toEqual([
      "If |options|.axis exists and |options|.axis is greater than or equal to |x|'s rank THROW",
      "Let |outputShape| be the result of calculating list with new item given |x|'s shape and 1.",
      "Let |desc| be the result of creating an NNEdgeDescriptor given |x|'s dataType and |outputShape|.",
      'To <dfn>calculate list with new item</dfn> given list of integers |list| and integer |item|, run the following steps:',
      'Return the concatenation of |list| and « |item| ».',
    ]);
  });

  test('a list gets its default in a step, and an argument that the graph keeps is not overwritten', () => {
    const steps = ['let n = if n < 0 then n + size(pads) else n', 'require pads[n] == 0', 'return x'];
    expect(stepsOf({ attributes: { n: 'int', pads: 'list of uint = [0, 1]' }, steps })).toEqual([
      'If |options|.pads does not exist, then set it to « 0, 1 ».',
      "Let |effectiveN| be |n| + |options|.pads's size if |n| is less than 0; otherwise |n|.",
      'If |options|.pads[|effectiveN|] is not 0 THROW',
    ]);
  });

  test.each([
    ['0 < k <= x.rank', ['If |k| is 0 THROW', "If |k| is greater than |x|'s rank THROW"]],
    ['0 <= k and 0 < n', ['If |n| is less than or equal to 0 THROW']],
    ['k <= n < 9', ['If |n| is less than |k| THROW', 'If |n| is greater than or equal to 9 THROW']],
    ['3 != n', ['If |n| is 3 THROW']],
    ['k < 9 and n < 9', ['If any of |k| or |n| is greater than or equal to 9 THROW']],
    ['k < 9 and n < 8', ['If |k| is greater than or equal to 9 THROW', 'If |n| is greater than or equal to 8 THROW']],
    ['k + 1 != 9 and n != 9', ['If |k| + 1 is 9 THROW', 'If |n| is 9 THROW']],
    ['pads[0] != 1 and pads[1] != 1', ['If any of |pads|[0] or |pads|[1] is 1 THROW']],
    [
      'x.rank == 2 and (not given(y) or y.rank == 2)',
      ['If the rank of any of |x| or |options|.y (if it exists) is not 2 THROW'],
    ],
    ['not given(y) or x.rank == 2', ["If |options|.y exists and |x|'s rank is not 2 THROW"]],
    ['all([k >= 0 for k in [n, 1]])', ['If any item of « |n|, 1 » is less than 0 THROW']],
    [
      'all([pad != pad * k for pad in pads])',
      ['For each |pad| of |pads|:', '    If |pad| is equal to |pad| * |k| THROW'],
    ],
    [
      'x.shape == concat(pads, [k])',
      [
        'Let |expectedShape| be the concatenation of |pads| and « |k| ».',
        "If |x|'s shape is not equal to |expectedShape| THROW",
      ],
    ],
    [
      'all([0 in each for each in [pads]])',
      ['For each |each| of « |pads| »:', '    If |each| does not contain 0 THROW'],
    ],
    ['distinct(concat(pads, [k]))', ['If (the concatenation of |pads| and « |k| ») contains duplicates THROW']],
  ])('the requirement %s is worded as an editor would', (requirement, expected) => {
    const inputs = { x: 'N', y: ['any', 'N', 'optional: true'] };
    const attributes = { k: 'uint', n: 'int', pads: 'list of uint' };
    expect(stepsOf({ inputs, attributes, steps: [`require ${requirement}`, 'return x'] })).toEqual(expected);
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

  test('a limits dictionary that fits is used, unless a template of the user’s expects a new one', () => {
    const spec = specOf({ inputs: { input: 'N' }, steps: 'return input' });
    const { text } = draftFrom(spec, ['f']);
    expect(text).toContain('  NNSingleInputSupportLimits f;');
    expect(text).not.toContain('NNFSupportLimits');
    const path = 'draft/section.hbs';
    const templates = new Map([...loadTemplates(), [path, { path, text: '{{> idl}}' }]]);
    expect(draftFrom(spec, ['f'], templates).text).toContain('dictionary NNFSupportLimits {');
  });

  test('with a linked document, only its own limits dictionaries are used', () => {
    const spec = specOf({ steps: 'return x' }, { op: 'g', inputs: { input: 'N' }, steps: 'return input' });
    const text = '<script type=idl>\ndictionary NNUnary { NNTensorLimits output; NNTensorLimits x; };\n</script>';
    const drafted = draftFrom({ ...spec, linked: readDocument({ path: 'index.bs', text }) }, ['f', 'g']).text;
    expect(drafted.match(/^ {2}\w+ [fg];/gm)).toEqual(['  NNUnary f;', '  NNGSupportLimits g;']);
  });

  test('each missing description is marked as to do', () => {
    expect(draftFrom(specOf(withAxis('f')), ['f']).text.match(/TODO.*/g)).toEqual(
      ['what f computes', 'axis', 'x', 'the result'].map((what) => `TODO: Describe ${what}.`),
    );
  });

  test.each(['`g`', '[g]()'])('a description links to an operator outside the draft with %s', (link) => {
    const { text, findings } = draftFrom(specOf(withAxis('f', `summary: Is like ${link}.`), withAxis('g')), ['f']);
    expect([findings, text.split('\n')[1]]).toEqual([[], 'Is like {{NNBuilder/g()}}.']);
  });

  test.each(['_g', 'interface'])('an operator named %s does not stop the draft of another', (name) => {
    expect(draftFrom(specOf(withAxis('f'), withAxis(name)), ['f']).findings).toEqual([]);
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

/** What WebNN's editors refuse in a document's source. Each has a text that breaks it, so that none can go dead. */
const REFUSED = [
  ['“the term of x”', /the \[=.*?=\] of \|.*?\|[^,]/, 'the [=rank=] of |x| is'],
  ['a phrase', /1\. Else|not the same as|not greater|\bthe \S+ argument\b/, 'the x argument'],
  ['a sign', /[×÷∗−]/, '2 × 3'],
  ['a named entity', /&(?!amp;|lt;|gt;|quot;)[a-z]+;/, '&laquo;'],
  [
    'a long line of WebIDL',
    /<script type=idl>(?:(?!<\/script>).)*?^[^\n]{89}/ms,
    `<script type=idl>\n${'x'.repeat(89)}`,
  ],
  ['a step with no end', /^ +1\. .*(?<![.:]|:\*)$/m, '  1. Return |x|'],
  ['“If” with no “then”', /^ +1\. (?:Otherwise, i|I)f (?!.*, then\b)/m, '  1. If |x| is 0, return.'],
  ['an object with no realm', /be a new \{\{(?!\w+Descriptor)\w+\}\}(?! in \|realm\|)/, 'be a new {{MLOperand}}.'],
  ['a number as the subject', /\b[Ii]f -?[\d.]+ is/, 'If 0 is greater than |k|'],
  ['an invented name', /\|(?:joined|newDesc|holds|terms|leading|trailing|part|copies)\d*\|/, '|newDesc|'],
  ['like tests in two steps', /If \|\w+\|('s \S+ is .*)\n +1\. If \|\w+\|\1/, "If |a|'s x is 1\n 1. If |b|'s x is 1"],
];

describe.each(['spec', 'test/fixtures/new-operators'])('the drafted document of %s', async (source) => {
  const { text } = draftFrom(await loadSource(source));

  test.each(REFUSED)('is free of %s', (_, pattern, example) => {
    expect(example).toMatch(pattern);
    expect(pattern.exec(text)?.[0].slice(-200)).toBeUndefined();
  });

  test('defines each member of each dictionary, and has no variable outside an algorithm', () => {
    const members = [...text.matchAll(/dictionary (\w+)[^{\n]*\{\n(.*?)\n\};/gs)].flatMap(([, name, body]) =>
      body.split('\n').map((line) => `${name}/${/(\w+)(?: = .*)?;$/.exec(line)[1]}`),
    );
    const defined = [...text.matchAll(/<dl dfn-type=dict-member dfn-for=(\w+)>(.*?)<\/dl>/gs)].flatMap(
      ([, name, body]) => [...body.matchAll(/<dfn>(\w+)/g)].map(([, member]) => `${name}/${member}`),
    );
    expect(members.length).toBeGreaterThan(30);
    expect(defined.toSorted()).toEqual(members.toSorted());
    expect(text.replace(/<(details open|div) algorithm>.*?<\/(?:details|div)>/gs, '').match(/\|\w+\|/)).toBeNull();
  });
});
