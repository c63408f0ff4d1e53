// A rule that no input can trigger has gone dead, so each id in the registry has an input here that triggers it.
import { expect, test } from 'vitest';
import { RULES } from '../../src/findings/registry.js';
import { checkSpecification } from '../support/check.js';
import { project } from '../support/cli.js';
import { example as codeExample, emulating } from '../support/code-document.js';
import { CONFIG, edit, read, TABLE } from '../support/definitions.js';
import { DEFINITIONS } from '../support/definitions-for-document.js';
import { DOCUMENT, edited, read as readTables, SCAN_TABLE } from '../support/document.js';
import { graphDocument, without } from '../support/graph-document.js';
import { definition, specOf } from '../support/operators.js';
import { algorithm, option, readSteps, THROW } from '../support/prose.js';
import { CHOOSE, WRONG_SPEC } from '../support/small-spec.js';

const ids = ({ findings }) => findings.map(({ rule }) => rule);
const checked = (spec, options) => ids(checkSpecification(spec, { maxRank: 2, hints: true, ...options }));

// Each of these gives a function that returns the ids which its input triggers.
const operator = (description) => () => checked(specOf({ steps: 'return x', ...description }));
const yaml = (from, to, options) => () => checked(read(edit(TABLE, from, to)), options);
const config = (text) => () => ids(read(TABLE, text));
const against = (from, to) => () => checked(read(edit(TABLE, from, to)), { against: read(TABLE) });
const document = (from, to) => () => ids(readTables(edited(from, to)));
const graph = (slip) => () => ids(graphDocument([slip]));
const prose = (steps, more) => () => {
  const numbered = [steps, 'Return |input|.'].flat().map((step) => `1. ${step}`);
  return checked(readSteps(numbered.join('\n'), more).spec, { ops: ['fold'] });
};
const command = (line, files) => () => {
  const { stdout, stderr } = project({ ...DEFINITIONS, 'index.bs': DOCUMENT, ...files }).run(...line.split(' '));
  return (stdout + stderr).match(/(?<= (?:error|warning) {2}|"rule": ?")[a-z-]+/g) ?? [];
};

const example = (call, gives) => `examples:\n  - call: ${call}\n    gives: ${gives}`;
const SUMMARY = 'Mixes two tensors.';
const SPEC_CONFIG = DEFINITIONS['spec/optable.yaml'];
const PICK = algorithm(
  'To <dfn>pick</dfn> given an optional [=/list=] |list|, and {{MLOperand}} |from|, run these steps:',
  "1. If |list| is given, then return 1.\n1. Return |from|'s rank.",
);

const CASES = {
  'output-rank': operator({ output: '1' }),
  'output-type': operator({ output: ['[int32]', 'N'] }),
  'output-count': operator({ outputs: { first: 'N', second: 'N' }, steps: 'return [x]' }),
  'never-accepted': operator({ steps: ['require x.rank > 0', 'return x'] }),
  unenforced: prose([]),
  'step-fault': operator({ steps: 'return tensor(x.type, [x.shape[0]])' }),
  decomposition: operator({ more: 'decomposition: return tensor(x.type, [])' }),
  'required-output': operator({
    inputs: { x: ['any', 'N', 'required: {ranks: 0 to 2}'] },
    output: ['same as x', 'N', 'required: {ranks: 1 to 2}'],
  }),
  undecided: operator({ attributes: { k: 'unrestricted float' }, steps: ['require k * 2 < x.rank', 'return x'] }),
  'loose-cell': operator({ inputs: { x: '1' } }),
  'large-output': operator({ inputs: { x: '1' }, steps: 'return tensor(x.type, concat(x.shape, x.shape))' }),
  'idle-requirement': operator({ steps: ['require x.rank >= 0', 'return x'] }),

  'unused-argument': operator({ attributes: { to: 'dataType' }, output: ['any', 'N'] }),
  'unused-attribute': operator({ attributes: { step: 'uint' } }),
  'not-supported': command('check spec --support limits.json', { 'limits.json': '{}' }),
  'required-limits': operator({ inputs: { x: ['any', '1', 'required: {ranks: 2}'] } }),
  example: operator({ more: example('f(int32[1])', 'int32[2]') }),
  'example-undecided': operator({
    steps: 'return tensor(x.type, [d for d in x.shape if d != 7])',
    more: example('f(int32[n])', 'int32[n]'),
  }),

  'table-differs': against('[float32, int32]', '[float32]'),
  'steps-differ': against('axis < a.rank', 'axis <= a.rank'),
  'data-types-differ': command('check spec', {
    'spec/optable.yaml': `${edit(SPEC_CONFIG, ', u8', '')}document: ../index.bs\n`,
  }),

  'unknown-name': operator({ steps: 'return y' }),
  'wrong-arguments': operator({ steps: 'return tensor(x.type)' }),
  'unused-variable': prose('Let |n| be 1.'),
  'input-limit': yaml(SUMMARY, 'word '.repeat(20_000)),
  'overwritten-option': prose([
    `If ${option('sizes')} exists and its size is not 1, ${THROW}.`,
    `Otherwise, set ${option('sizes')} to « 1 ».`,
  ]),
  'redeclared-variable': prose(['Let |n| be 1.', 'Let |n| be 2.']),
  'skipped-argument': prose('Let |n| be the result of [=picking=] given |input|.', PICK),
  'set-past-end': prose(['Let |s| be « 1 ».', 'Set |s|[1] to 2.', `If |s|[1] is 0, then ${THROW}.`]),
  'changed-argument': prose(["Let |s| be |input|'s shape.", 'Append 1 to |s|.']),
  'shared-value': prose(['Let |s| be « 1 ».', 'Let |t| be |s|.', 'Append 1 to |s|.', 'Assert: |t|[0] is 1.']),
  'unreachable-step': prose('Return |input|.'),
  'missing-case': prose(`Switch on ${option('side')}:\n    : "left"\n    :: Return |input|.`),
  'ambiguous-step': prose(['Let |n| be 1.', `If |n| is 1 or |n| is 2 and |n| is 3, then ${THROW}.`]),
  'wrong-cast': prose(
    `If the result of [=casting=] ${option('scale')} to ${option('type')} is 3, then ${THROW}.`,
    algorithm(
      'To <dfn>cast</dfn> a number |v| to {{MLOperandDataType}} |t|, run these steps:',
      '1. Set |v| to min(max(|v|, 0), 255).\n1. Round |v| to the nearest integer, ties to even.\n1. Return |v|.',
    ),
  ),
  'defined-twice': prose('Let |n| be the result of [=picking=] given « 1 » and |input|.', PICK + PICK),
  'wrong-guard': prose(
    `If [=validating operand=] with [=this=] and |input| returns false, then ${THROW}.`,
    '\nTo <dfn>validate operand</dfn> given {{MLGraphBuilder}} |b| and {{MLOperand}} |x|, return true if |x|.{{MLOperand/[[builder]]}} is not |b|, and false otherwise.\n',
  ),
  'named-dimension': prose(
    `If |input|'s shape[0] - 1 is not a [=valid dimension=], then ${THROW}.`,
    '\nA <dfn>valid dimension</dfn> is a positive integer, or a string.\n',
  ),
  'unread-step': prose('Ponder |input|.'),

  miswired: graph(['Return |out|', 'Return |x|']),
  'odd-first-step': graph(without('can not build')),
  'operand-not-validated': graph(['|x|, |y|, and', '|x| and']),
  'odd-exception': graph(['{{RangeError}}', '{{TypeError}}']),
  'odd-operator-name': graph(['"mix"', '"mixing"']),
  'argument-not-recorded': graph(['given |depth| and', 'given']),
  'operand-not-connected': graph(without('then add it')),
  'odd-operand-order': graph(['to |x| and |y|', 'to |y| and |x|']),
  'result-not-connected': graph(without('source')),
  'range-not-enforced': graph(['[EnforceRange] ', '']),
  'odd-options': graph([' : Settings', '']),

  signature: document('<dfn>left</dfn>', '<dfn>lift</dfn>'),
  'table-structure': document(SCAN_TABLE, ''),
  'unclosed-markup': document('# Scanning', '<!-- # Scanning'),
  'merge-conflict': document('# Scanning', '<<<<<<< ours\n=======\n>>>>>>> theirs\n# Scanning'),
  'include-failed': document('# Scanning', '<pre class=include>\npath: missing.bs\n</pre>\n# Scanning'),
  'unread-markup': document(SCAN_TABLE, `<del>\n${SCAN_TABLE}\n</del>`),
  'stray-indent': prose('Let |n| be 1.\n    1. Set |n| to 2.'),
  'idl-syntax': document('double decay', 'double double decay'),
  'idl-default': document('keepLast = false', 'keepLast = 3'),
  'unread-idl': document('Value firstState', 'Value? firstState'),
  'lost-operator': document('Value blend(', 'Valve blend('),
  'doc-rank': document('What to scan.', 'The 0-D tensor.'),
  'doc-type': yaml('    ranks: 1 to N', '    ranks: 1 to N\n    description: Must be `int32`.'),
  'doc-result': () => checked(graphDocument([['The result.', 'A tensor of the same shape as `y`.']], { ops: ['mix'] })),
  'foreign-link': graph(['The result.', "It has x's {{Buffer/type}}."]),
  'misleading-link': document('One side.', 'See {{Edge/"wrap"|hold}}.'),
  'not-a-specification': () => ids(readTables('# Notes')),

  emulation: command('check index.bs', { 'index.bs': emulating('return 1;') }),
  'code-example': command('check index.bs', { 'index.bs': codeExample('builder.vector(1);') }),
  'untested-emulation': command('check index.bs', {
    'index.bs': emulating('return x;', 'If all is well, it is emulated so:'),
  }),

  'yaml-syntax': yaml('[float32, int32]', '[float32, int32'),
  'text-cut': yaml(SUMMARY, 'Mixes input #1 with another.'),
  'step-syntax': operator({ steps: 'return (' }),
  'call-syntax': operator({ more: example('f(', 'int32[1]') }),
  'unknown-key': yaml('summary:', 'sumary:'),
  'missing-key': yaml('    ranks: 1 to N\n', ''),
  'invalid-value': yaml('default: 0', 'optional: perhaps'),
  'invalid-cell': yaml('[float32, int32]', '[]'),
  'invalid-name': yaml('op: mix', 'op: 2mix'),
  'duplicate-name': yaml('[float32, int32]', '[int32, int32]'),
  'same-as-cycle': yaml('[float32, int32]', 'same as b'),
  'recursive-function': config(`${CONFIG}functions:\n  again: {parameters: [n], steps: return again(n)}\n`),
  'unknown-format': config(edit(CONFIG, 'format: 1', 'format: 99')),
  'no-operators': () => ids(read([])),

  'doc-unknown-name': yaml(SUMMARY, 'Mixes `a` and `c`.'),
  'doc-unknown-link': yaml(SUMMARY, 'See [this](#nothing).'),
  'doc-copied': () => checked(read([TABLE, definition({ steps: 'return x', more: `summary: ${SUMMARY}` })])),
  'doc-spelling': yaml('two', 'twoo', { dictionary: { correct: (word) => word !== 'twoo', suggest: () => [] } }),
  'doc-missing': operator({}),

  'table-unmatched': command('sync index.bs', { 'index.bs': edited(SCAN_TABLE, '') }),
  'required-by-accident': command('sync index.bs', {
    'spec/mix.yaml': DEFINITIONS['spec/mix.yaml'].replace('[f32, i8]', 'any'),
  }),
  'not-imported': command('import index.bs --out spec --update', {
    'spec/old.yaml': DEFINITIONS['spec/scan.yaml'].replaceAll('scan', 'old'),
  }),
  'not-written': command('sync index.bs', { 'index.bs': edited('1 to 3', '2 to 3 (no vectors)') }),
  'not-drafted': command('draft f', {
    'spec/f.yaml': definition({ attributes: { name: 'string' }, steps: ['require name != "a|b"', 'return x'] }),
  }),
  template: command('render --templates templates', { 'templates/html/table.hbs': '{{#if}' }),
  'stale-baseline': () => {
    const { run, write } = project(WRONG_SPEC);
    run('check', '--baseline', 'baseline.json', '--update-baseline');
    write('spec/choose.yaml', CHOOSE);
    return ids(JSON.parse(run('check', '--baseline', 'baseline.json', '--reporter', 'json').stdout));
  },
  'not-checked': command('check missing.bs --reporter json'),
};

test.each(Object.keys(RULES))('%s fires', (id) => {
  expect(CASES, 'Add an input that triggers this rule to CASES').toHaveProperty(id);
  expect(CASES[id]()).toContain(id);
});
