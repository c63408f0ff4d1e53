// What Infra asks of the steps themselves.
import { describe, expect, test } from 'vitest';
import { textOf } from '../../src/base/source.js';
import { checkSpecification } from '../support/check.js';
import { algorithm, method, option, output, proseDocument, readSteps, readText, THROW } from '../support/prose.js';

const SHAPE = "|input|'s shape";
const FLAG = `If ${option('flag')} is true`;
const numbered = (steps) => steps.map((step) => step.replace(/^ */, '$&1. ')).join('\n');
const helper = (header, ...steps) => algorithm(`To ${header}, run these steps:`, numbered(steps));
const HELPERS = [
  helper('<dfn>spoil</dfn> given [=/list=] |l|', 'Set |l|[0] to 1.', 'Return |l|.'),
  helper('<dfn>mend</dfn> given [=/list=] |l|', 'Let |m| be a clone of |l|.', 'Set |m|[0] to 1.', 'Return |m|.'),
  helper(
    '<dfn>twin</dfn> given {{MLOperand}} |x|',
    'Let |y| be a new {{MLOperand}}.',
    "Set |y|'s descriptor to |x|'s descriptor.",
    'Return |y|.',
  ),
  helper(
    '<dfn>pick</dfn> given optional [=/list=] |l| and number |n|',
    'If |l| is not given, then let |l| be « |n| ».',
    'Return |l|.',
  ),
].join('\n');

/** The output has the shape |s|. */
const read = (...steps) => readSteps(`${numbered(steps)}\n${output('|s|')}`, HELPERS);
const found = (...steps) => read(...steps).findings.map((finding) => finding.replace(' fold', ''));

describe('redeclared-variable', () => {
  test.each([
    [['Let |s| be « 1 ».', 'Let |s| be « 2 ».'], '|s|'],
    [['Let |s| be « 1 ».', `${FLAG}, then let |s| be « 2 ».`], '|s|'],
    [['Let |input| be |input|.', 'Let |s| be « 1 ».'], '|input|'],
    [['Let |a| be 1.', 'Let « |a|, |b| » be « 2, 3 ».', 'Let |s| be « |a|, |b| ».'], '|a|'],
    [['Let |s| be « ».', `For each |d| of ${SHAPE}:`, '    Let |d| be |d| + 1.', '    Append |d| to |s|.'], '|d|'],
    [[`${FLAG}, let |s| be « 1 ».`, 'Otherwise, let |s| be « 2 ».', 'Append 1 to |s|.', 'Let |s| be « 3 ».'], '|s|'],
  ])('%s', (steps, name) => expect(found(...steps)).toEqual([`redeclared-variable ${name}`]));

  test.each([
    [['Let |s| be « 1 ».', 'Set |s| to « 2 ».']],
    [[`${FLAG}, let |s| be « 1 ».`, 'Otherwise, let |s| be « 2 ».']],
    [['Let |s| be « ».', `For each |d| of ${SHAPE}, append |d| to |s|.`, 'Let |d| be 1.', 'Append |d| to |s|.']],
    [['Let |s| be « 1, 2 ».', 'Swap |s|[0] and |s|[1].', 'Swap |s|[0] and |s|[1].']],
    [
      [
        'Let |s| be « ».',
        'For each |n| of « "a", "b" »:',
        '    Let |m| be |n|.',
        '    If |m| is "a", append 1 to |s|.',
      ],
    ],
  ])('not in %s', (steps) => expect(found(...steps)).toEqual([]));
});

test('skipped-argument: an optional argument may be left out only at the end', () => {
  const { findings, fold } = read('Let |s| be the result of [=picking=] given 7.');
  expect([findings, fold()]).toEqual([['skipped-argument fold [=picking=] given 7'], 'float32[7]']);
  expect(found('Let |s| be the result of [=picking=] given « 1 » and 7.')).toEqual([]);
  const last = helper('<dfn>end</dfn> given number |n| and optional number |m|', 'Return « |n|, |m| ».');
  expect(readSteps(output('(the result of [=ending=] given 7)'), last).findings).toEqual([]);
});

test('set-past-end: only where some call reaches the step with too short a list', () => {
  const pastEnd = (...steps) =>
    checkSpecification(read(`Let |s| be a clone of ${SHAPE}.`, ...steps).spec, { ops: ['fold'] })
      .findings.filter(({ rule }) => rule === 'set-past-end')
      .map(({ span, callText }) => `${textOf(span)} ${callText}`);
  const guarded = (relation) => [`If |s|'s size is ${relation} 2, then ${THROW}.`, 'Set |s|[2] to 1.'];
  expect(pastEnd(...guarded('less than'))).toEqual(['|s|[2] fold(float32[1,1])']);
  expect(pastEnd(...guarded('at most'))).toEqual([]);
  expect(pastEnd("If |s|'s size is greater than 2, then set |s|[2] to 1.")).toEqual([]);
});

describe('changed-argument', () => {
  const ALIAS = `Let |s| be ${SHAPE}.`;
  const TWIN = 'Let |y| be the result of [=twinning=] given |input|.';

  test.each([
    [[ALIAS, 'Set |s|[0] to 1.'], 'Set |s|[0] to 1'],
    [[ALIAS, 'Append 1 to |s|.'], 'Append 1 to |s|'],
    [[ALIAS, 'Remove the last item from |s|.'], 'Remove the last item from |s|'],
    [[ALIAS, `${FLAG}, set |s| to « 1 ».`, 'Reverse |s|.'], 'Reverse |s|'],
    [[`Let |s| be ${option('extra')}'s shape.`, 'Increment |s|[0].'], 'Increment |s|[0]'],
    [[`Let |s| be the result of [=spoiling=] given ${SHAPE}.`], 'Set |l|[0] to 1'],
    [
      ["Let |d| be |input|'s descriptor.", "Set |d|'s shape to « 1 ».", ALIAS, "Assert: |d|'s rank is 1."],
      "Set |d|'s shape to « 1 »",
    ],
    [[TWIN, "Set |y|'s shape[0] to 1.", "Let |s| be |y|'s shape."], "Set |y|'s shape[0] to 1"],
    [[`Let |all| be « ${SHAPE} ».`, 'Let |s| be |all|[0].', 'Prepend 1 to |s|.'], 'Prepend 1 to |s|'],
  ])('%s', (steps, step) => expect(found(...steps)).toEqual([`changed-argument ${step}`]));

  test.each([
    [[`Let |s| be a [=list/clone=] of ${SHAPE}.`, 'Set |s|[0] to 1.']],
    [[ALIAS, `${FLAG}:`, '    Set |s| to a copy of |s|.', '    Append 1 to |s|.']],
    [[ALIAS, 'Set |s| to the concatenation of |s| and « 1 ».', 'Set |s|[0] to 1.']],
    [[`Let |s| be the result of [=mending=] given ${SHAPE}.`, 'Append 1 to |s|.']],
    [[`Let |n| be ${SHAPE}[0].`, 'Increment |n|.', 'Let |s| be « |n| ».']],
    [["Let |d| be a copy of |input|'s descriptor.", "Set |d|'s shape[0] to 1.", "Let |s| be |d|'s shape."]],
    [[TWIN, "Set |y|'s descriptor to a copy of |y|'s descriptor.", "Let |s| be |y|'s shape.", 'Append 1 to |s|.']],
    [[`Let |s| be ${option('sizes')}.`, 'Append 1 to |s|.']],
  ])('not in %s', (steps) => expect(found(...steps)).toEqual([]));
});

describe('shared-value', () => {
  const TWO = ['Let |s| be « 1 ».', 'Let |t| be |s|.'];
  const USE = "Assert: |t|'s size is greater than 0.";

  test.each([
    [[...TWO, 'Append 2 to |t|.', USE], 'Append 2 to |t|'],
    [[...TWO, `${FLAG}, set |t|[0] to 2.`, USE], 'set |t|[0] to 2'],
    [['Let |s| be « 2 ».', 'Let |t| be the result of [=spoiling=] given |s|.', USE], 'Set |l|[0] to 1'],
    [[`Let |t| be ${option('sizes')}.`, 'Append 1 to |t|.', USE, `Let |s| be ${option('sizes')}.`], 'Append 1 to |t|'],
    [[...TWO, "While |s|'s size is less than 3, append 1 to |t|.", USE, 'Set |s| to « ».'], 'append 1 to |t|'],
    [['Let |l| be « « 1 » ».', 'For each |t| of |l|, append 1 to |t|.', USE, 'Let |s| be |l|[0].'], 'append 1 to |t|'],
    [
      ['Let |s| be « 1 ».', 'For each |d| of |s|, if |d| is less than 3, append |d| + 1 to |s|.'],
      'append |d| + 1 to |s|',
    ],
  ])('%s', (steps, step) => expect(found(...steps)).toEqual([`shared-value ${step}`]));

  test.each([
    [[...TWO, USE, 'Append 2 to |s|.']],
    [[...TWO, 'Set |s|[0] to 2.', USE]],
    [['Let |s| be « 1 ».', 'For each |d| of |s|, set |s|[0] to |d| + 1.']],
    [['Let |s| be « 1 ».', 'For each |d| of |s|:', '    Append |d| to |s|.', '    Break.']],
    [[...TWO, `${FLAG}:`, '    Append 2 to |t|.', '    Set |s| to |t|.']],
    [[...TWO, USE, `${FLAG}:`, '    Append 2 to |t|.', `    ${THROW}.`]],
    [
      [
        'Let |l| be « ».',
        `For each |d| of ${SHAPE}:`,
        '    Let |t| be « 1 ».',
        '    Set |t|[0] to |d|.',
        '    Append |t| to |l|.',
        'Let |s| be |l|[0].',
      ],
    ],
  ])('not in %s', (steps) => expect(found(...steps)).toEqual([]));

  test('says so where the steps are too intricate to follow', () => {
    const calls = (name) => Array(12).fill(`Set |l| to the result of [=${name}=] given |l|.`);
    const levels = ['spoil', 'one', 'two', 'three', 'four', 'five', 'six'].map((name, at) =>
      at ? `level ${name}` : name,
    );
    const chain = levels
      .slice(1)
      .map((name, at) => helper(`<dfn>${name}</dfn> given [=/list=] |l|`, ...calls(levels[at]), 'Return |l|.'));
    const { findings } = readSteps(output('(the result of [=level six=] given « 1 »)'), HELPERS + chain.join(''));
    expect(findings).toContainEqual(expect.stringMatching(/^undecided fold /));
  });

  test('keeps an operator from passing', () => {
    const verdict = (list) => {
      const steps = numbered(['Let |s| be « 1 ».', `Let |t| be ${list}.`, 'Append 2 to |t|.', USE]);
      const { spec } = readSteps('1. Return |input|.', method('spin', `${steps}\n${output('|s|')}`));
      return checkSpecification(spec, { ops: ['spin'] }).operators[0].verdict;
    };
    expect([verdict('|s|'), verdict('a clone of |s|')]).toEqual(['undecided', 'passed']);
  });
});

describe('a set skips an item that it has', () => {
  test.each([
    [['Let |s| be « ».', `For each |d| of ${SHAPE}, [=set/append=] |d| to |s|.`], 'float32[2,3]'],
    [['Let |s| be a new [=/set=].', `For each |d| of ${SHAPE}, append |d| to |s|.`], 'float32[2,3]'],
    [
      ['Let |s| be an empty [=ordered set=].', `Extend |s| with ${SHAPE}.`, 'Prepend 3 to |s|.', 'Prepend 5 to |s|.'],
      'float32[5,2,3]',
    ],
    [['Let |s| be « ».', `For each |d| of ${SHAPE}, [=list/append=] |d| to |s|.`], 'float32[2,3,2]'],
  ])('%s', (steps, answer) => {
    const { findings, fold } = read(...steps);
    expect([findings, fold('float32[2,3,2]')]).toEqual([[], answer]);
  });
});

describe('an option named by a variable', () => {
  const each = (names, step) => read('Let |s| be « ».', `For each |name| of « ${names} »:`, `    ${step}`);

  test('is tested and read', () => {
    const { findings, fold } = each('"axis", "sizes"', 'If |options|[|name|] [=map/exists=], append 1 to |s|.');
    expect([findings, fold(), fold('sizes=[]')]).toEqual([[], 'float32[1]', 'float32[1,1]']);
    expect(each('"axis", "scale"', 'Append |options|[|name|] to |s|.').fold('axis=4, scale=5')).toBe('float32[4,5]');
  });

  test('must exist, and be known', () => {
    expect(each('"axle"', 'Append |options|[|name|] to |s|.').findings).toEqual([
      'unknown-name fold |options|[|name|]',
    ]);
    expect(found(`Let |s| be |options|[${option('side')}].`)).toEqual([expect.stringMatching(/^unread-step /)]);
  });
});

test.each([
  ['MLOperand', '|input|', []],
  ['MLOperand', '« |input| »', ['step-fault fold « |input| »']],
  ['sequence<MLOperand>', '« |input| »', []],
  ['sequence<MLOperand>', '|input|', ['step-fault fold |input|']],
])('a method declared to return %s returns %s', (type, value, findings) => {
  const text = proseDocument(`1. Return ${value}.`).replace('MLOperand fold(', `${type} fold(`);
  expect(readText(text).findings).toEqual(findings);
});

test.each([
  ['[=/required ranks|allowed ranks=]', true],
  ['[=list/append|prepends=]', true],
  ['{{Side/"left"|"right"}}', true],
  ['{{FoldOptions/axis|scale}}', true],
  ['[=/allowed ranks|the ranks that it may have=]', false],
  ['[=the exclusive range|the range=]', false],
  ['[=list/size|length=]', false],
  ['[=twist|turning=]', false],
  ['{{Side/"left"|left}}', false],
])('the link %s misleads: %s', (link, misleads) => {
  const terms = '[=/allowed ranks=], [=list/prepend=], [=the range=], [=string/length=], [=turn=]';
  const { findings } = readSteps('1. Return |input|.', `See ${terms}, <dfn lt="twist|turn">twist</dfn> and ${link}.\n`);
  expect(findings).toEqual(misleads ? [`misleading-link fold ${link}`] : []);
});

describe('missing-case', () => {
  const SIDE = option('side');
  const switchOn = (subject, ...labels) =>
    `1. Switch on ${subject}:\n    <dl class=switch>\n${labels.map((label) => `        : ${label}\n        :: Do nothing.\n`).join('')}    </dl>`;
  const TWO = switchOn(SIDE, '"left"', '"right"');
  const missing = (steps) =>
    readSteps(`${steps}\n1. Return |input|.`).spec.findings.map(
      ({ rule, message }) => `${rule} ${/"\w+"/.exec(message)}`,
    );

  test.each([
    [TWO, 'middle'],
    [`1. If ${SIDE} is "left", then ${THROW}.\n${TWO}`, 'middle'],
    [`1. If ${SIDE} is "middle" and ${option('flag')} is true, then ${THROW}.\n${TWO}`, 'middle'],
    [switchOn("|input|'s dataType", '"float32"'), 'int32'],
  ])('%s', (steps, value) => expect(missing(steps)).toEqual([`missing-case "${value}"`]));

  test.each([
    switchOn(SIDE, '"left"', '"right"', '"middle"'),
    switchOn(SIDE, '"left"', 'Otherwise'),
    switchOn("|input|'s dataType", '"float32"', '"int32"'),
    `1. If ${SIDE} is "middle", then ${THROW}.\n${TWO}`,
    `1. If ${SIDE} is "middle", then return |input|.\n${TWO}`,
    `1. If ${SIDE} is "left" or "right", then:\n${TWO.replace(/^/gm, '    ')}`,
  ])('not %s', (steps) => expect(missing(steps)).toEqual([]));
});
