// Each kind of slip in graph steps and "Returns", one at a time, and wordings that must raise nothing.
import { describe, expect, test } from 'vitest';
import { checkSpecification } from '../support/check.js';
import { alone, brief, found, graphDocument, OPS, without } from '../support/graph-document.js';

const VALIDATION = /If validating.*/;
const INPUTS = /Set \|node\|'s \[=vertex\/inputs.*\n.*add it to.*/;
const invalid = (words) =>
  `If validating operand with [=this=] and ${words} returns false, then throw a {{TypeError}}.`;
const LIST = [
  ['Edge y,', 'sequence<Edge> y,'],
  ['<dfn>y</dfn>: an {{Edge}}', '<dfn>y</dfn>: a sequence<{{Edge}}>'],
  ["|y|'s rank", "|x|'s rank"],
];
const validating = (steps) => [
  ...LIST,
  [VALIDATION, `${invalid('any of |x| and EXTRA (if it exists)')}\n    1. ${steps}`],
];

describe('a fault, in a document of one operator', () => {
  test.each([
    ['an operand for the builder', ['If [=this=] can', 'If |x| can'], '|x|'],
    ['validating with an operand', ['with [=this=] and any', 'with |y| and any'], '|y|'],
    ['validating a number', ['any of |x|,', 'any of |depth|, |x|,'], '|depth|'],
    ['validating what may be absent', [' (if it exists)', ''], '|settings|.{{mixSettings/extra}}'],
    ['connecting what is absent', ['EXTRA exists, then', 'EXTRA does not exist, then'], 'it'],
    ['a number among the inputs', ['to |x| and |y|', 'to |x|, |y| and |depth|'], '|depth|'],
    ['an operand for the operator', ['[[source]]}} to |node|', '[[source]]}} to |y|'], '|y|'],
    ['inputs of an operand', ["Set |node|'s [=vertex/inputs", "Set |out|'s [=vertex/inputs"], '|out|'],
    ["changing the caller's operand", ['Set |out|.', 'Set |x|.'], 'Set |x|.{{Edge/[[source]]}}'],
    ['an argument as output', ['output=] to |out|', 'output=] to |x|'], "Set |node|'s"],
    ['the result as input', ['to |x| and |y|', 'to |x| and |out|'], 'add it'],
    [
      'copying a slot that is not set',
      ['1. Return', '1. Set |out|.{{Edge/[[name]]}} to |out|.{{Edge/[[name]]}}.\n    $&'],
      '|out|.{{Edge/[[name]]}}',
    ],
    ['returning an argument', ['Return |out|', 'Return |x|'], 'Return |x|'],
    ['an operator made in one branch', ['Let |node|', 'If |depth| is 1, then let |node|'], '|node|'],
  ])('%s', (_, edit, place) => {
    expect(alone(edit)).toEqual([`miswired mix ${place}`]);
  });

  test.each([
    ['to |x| and |y|', 'to |x| and |z|', 'unknown-name'],
    ['given |depth| and', 'given |height| and', 'unknown-name'],
    ['to |x| and |y|', 'to |x| or |y|', 'unread-step'],
    ['to |x| and |y|', 'to |x| |y|', 'unread-step'],
    ['given |depth| and', 'given given |depth| and', 'unread-step'],
    ['returns false', 'returns true', 'never-accepted'],
  ])('"%s" as "%s" is noticed once', (from, to, rule) => {
    const { findings } = checkSpecification(graphDocument([[from, to]], { ops: ['mix'] }), { maxRank: 1 });
    expect([...new Set(findings.map((finding) => finding.rule))]).toEqual([rule]);
  });

  test('data that doubles with each step does not exhaust memory', () => {
    const steps = Array.from({ length: 60 }, (_, at) => `1. Let |v${at + 1}| be |v${at}| + |v${at}|.\n    `).join('');
    expect(
      alone(['1. Let |out|', `1. Let |v0| be |depth|.\n    ${steps}$&`], ['given |depth|', 'given |v60|']),
    ).toEqual([]);
  });

  test('more paths than are run are reported', () => {
    const steps = Array.from(
      { length: 9 },
      (_, at) => `1. If |depth| is ${at}, then set |node|'s [=vertex/mode=] to 1.\n    `,
    );
    expect(alone(['1. Return', `${steps.join('')}$&`])).toEqual(['unread-step mix <dfn method']);
  });

  test('an item at a computed place is not guessed', () => {
    expect(alone(...validating(invalid('|y|[|depth|]')))).toEqual(['unread-step mix |y|[|depth|]']);
  });
});

const ODD = [
  ['odd-first-step mix If validating', without('can not build')],
  ['odd-first-step mix If [=this=].{{Net/[[done]]}}', ['[=this=] can not build', '[=this=].{{Net/[[done]]}} is true']],
  ['odd-first-step mix throw a', ['1. If [=this=]', '1. If |depth| is 9, then throw a {{RangeError}}.\n    $&']],
  ['odd-first-step mix If [=this=]', ['can not build', 'can not build and |depth| is 0']],
  ['operand-not-validated mix If validating', ['|x|, |y|, and', '|x| and']],
  ['operand-not-validated mix If validating', ['any of |x|', 'all of |x|']],
  ['operand-not-validated mix If validating', ['|x|, |y|, and EXTRA (if it exists)', '|x| and |y|']],
  ['operand-not-validated mix If validating', ...validating(invalid('|y|[0] or |y|[1]'))],
  ['odd-exception mix throw a', ['StateError', 'DataError']],
  ['odd-exception mix throw a', ['{{TypeError}}', '{{RangeError}}']],
  ['odd-exception mix throw a', ['{{RangeError}}', '{{TypeError}}']],
  ['odd-operator-name mix [=vertex=] for', ['"mix"', '"mixing"']],
  ['argument-not-recorded mix [=vertex=] for', ['given |depth| and', 'given']],
  ['argument-not-recorded mix [=vertex=] for', [' and |settings|.', '.']],
  ["operand-not-connected mix Set |node|'s", without('then add it')],
  ['operand-not-connected mix add it', ['to |x| and |y|', 'to |x|']],
  ['operand-not-connected mix add it', ["add it to |node|'s [=vertex/inputs", "add it to |node|'s [=vertex/labels"]],
  ['odd-operand-order mix add it', ['to |x| and |y|', 'to |y| and |x|']],
  ['result-not-connected mix Return |out|', without('source')],
  ['result-not-connected mix Return |out|', without('vertex/output')],
  ['odd-operand-order mix [=vertex=] for', ['given |depth|', 'given |x|, |x|, |depth|']],
  ['range-not-enforced mix depth', ['[EnforceRange] ', '']],
  ['odd-options mix mixSettings', [' : Settings', '']],
].map(([finding, ...edits]) => [finding, edits]);

describe('the odd one out', () => {
  test.each(ODD)('%s (%#)', (finding, edits) => {
    expect(found(edits)).toEqual([finding]);
  });

  test('is no finding where it is the custom, or half of the operators do it', () => {
    const edits = [
      ['[EnforceRange] ', ''],
      ['{{TypeError}}', '{{EdgeError}}'],
      [/"(\w+)" op/, '"$1Node" op'],
      without('source'),
    ];
    for (const edited of [OPS, OPS.slice(0, 3)]) expect(found(edits, { edited })).toEqual([]);
  });
});

test.each([
  [
    [
      [
        VALIDATION,
        [invalid('|y|'), invalid('|x|'), `If EXTRA exists, then:\n        1. ${invalid('it')}`].join('\n    1. '),
      ],
    ],
  ],
  [[['any of |x|, |y|, and', '|x|, |y| or']]],
  [[[/If (validating.*)any(.*)false/, 'Unless $1all$2true']]],
  [validating(invalid('any item in |y|'))],
  [validating(`For each |item| of |y|:\n        1. ${invalid('|item|')}`)],
  [validating(`For each |i| in the range 0 to |y|'s size, exclusive:\n        1. ${invalid('|y|[|i|]')}`)],
  [[[/If \[=this=\] can not build, then (.*)\./, '$1 unless [=this=] can build.']]],
  [[[INPUTS, "Set |node|'s inputs to |x|, |y|, and EXTRA (if it exists)."]]],
  [[["Set |node|'s [=vertex/inputs=] to |x| and |y|", 'Set the [=vertex/inputs=] of |node| to « |x|, |y| »']]],
  [[["Set |node|'s [=vertex/inputs=] to |x| and |y|", "Append |x| and |y| to |node|'s [=vertex/inputs=]"]]],
  [
    [
      [
        INPUTS,
        "Let |all| be « |x|, |y| ».\n    1. If EXTRA exists, then append it to |all|.\n    1. Set |node|'s inputs to |all|.",
      ],
    ],
  ],
  [[without('vertex/output'), ['to |x| and |y|', 'to |x| and |y|, and its output to |out|']]],
  [[['a [=vertex=] for the "mix" operation, given', 'a new "mix" [=vertex=] with']]],
  [[['given |depth| and', 'given |depth| + 1 and']]],
  [[['[EnforceRange]', '[Clamp]']]],
  [[['returns false', 'fails']]],
  [
    [
      [
        /(If validating.*)\|x\|, (\|y\|),(.*)/,
        'If |x|.{{Edge/[[net]]}} is not [=this=], then throw a {{TypeError}}.\n    1. $1$2$3',
      ],
    ],
  ],
  [[[/If EXTRA exists, then add it (.*)\./, 'Add EXTRA $1 if it exists.']]],
  [[[/add it to .*/, 'add it as an [=vertex/input=] of |node|.']]],
  [[[/Set (\|out\|.*) to /, 'Let $1 be ']]],
  [[['|out|.{{Edge/[[source]]}}', "|out|'s [=vertex=]"]]],
  [[['a [=vertex=] for', 'the result of creating a [=vertex=] representing']]],
  [[[/the result of \[=making.*/, 'a copy of |x|.']]],
  [[[/Set \|out\|.*/, 'If |depth| is 0, then $&\n    1. If |depth| is greater than 0, then $&']]],
])('another wording raises nothing (%#)', (edits) => {
  expect(found(edits)).toEqual([]);
});

describe('what "Returns" states', () => {
  const X = '{{Net/mix(x, y, depth, settings)/x}}';
  const Y = X.replace('/x}', '/y}');
  const check = (text) => checkSpecification(graphDocument([['The result.', text]], { ops: ['mix'] }), { maxRank: 2 });

  test.each([
    `The output tensor of the same shape as ${Y}.`,
    `A tensor with the same rank as ${Y}, containing the sums.`,
    'The shape of the output tensor is the same as the shape of y.',
    'The output 2-D tensor.',
    'The output tensor of shape *[rows, depth]*.',
    `The output tensor of rank equal to ${X}'s rank + 1.`,
    `The output tensor of rank equal to ${X}'s rank if \`depth\` is 0 or ${Y}'s rank if \`depth\` is 1.`,
    `The output tensor of rank in the range 1 to ${X}'s rank, inclusive.`,
    `If \`depth\` is 1, the first element is a tensor of the same shape as ${Y}.`,
  ])('is refuted by a call: %s', (text) => {
    const { findings, operators } = check(text);
    expect([brief(findings), operators[0].verdict]).toEqual([['doc-result mix **Returns:**'], 'passed']);
    expect(findings[0].call.op).toBe('mix');
  });

  test.each([
    `The output tensor of the same shape as ${X}.`,
    `The output tensor of rank equal to ${X}'s rank.`,
    `The output tensor of the same shape as ${Y}, except along one axis.`,
    `The output tensor of the same shape as ${Y} with its last dimension removed.`,
    'The output tensor that holds the product of two 2-D tensors.',
    'The output 1-D or 2-D tensor.',
    'The second element is a 2-D tensor.',
    'If `depth` is 7, the output is a 2-D tensor.',
    'If it pleases, the output is a 2-D tensor.',
  ])('holds, or claims nothing: %s', (text) => {
    expect(brief(check(text).findings)).toEqual([]);
  });
});
