import { expect, test } from 'vitest';
import { algorithm, output, proseDocument, readText, THROW } from '../../../support/prose.js';

const HEADER = 'To <dfn>widen</dfn> given [=/list=] of integers |shape|, run these steps:';
const LAST = '1. Return |wide|.';
const TEXT = proseDocument(
  `1. Let |shape| be the result of [=widening=] given |input|'s [=MLOperand/shape=].\n${output('|shape|')}`,
  algorithm(HEADER, `1. Let |wide| be a [=list/clone=] of |shape|.\n1. [=list/Append=] 1 to |wide|.\n${LAST}`),
);
const BRANCHES = "1. If |wide|'s [=list/size=] is 1, then return |shape|.\n    1. Otherwise, return |wide|.";

test.each([
  ['steps are:', '$& If |input| is a scalar, return |input|. Otherwise:', 'return |input|'],
  ['steps are:', '$&\n    Scalars are rejected.', 'Scalars are rejected'],
  ['steps are:', 'steps are as follows for matrices:', 'for matrices'],
  ['steps are:', 'steps are, unless |input| is a scalar:', 'unless'],
  ['run these steps:', 'return |shape| if it is empty, and otherwise $&', 'if it is empty'],
  ['run these steps:', 'append 1 to |shape| and $&', 'append 1'],
  ['run these steps:', 'run these steps twice:', 'twice'],
  ['run these steps:', 'run these steps. They return failure if it is empty.', 'if it is empty'],
  ['run these steps:', 'run these steps. |shape| is reversed first.', 'reversed'],
  ['|shape|, run', '|shape| (a list, unless it is empty), run', 'unless'],
  ['and |made|.', '$&\n\n    If |input| is a scalar, return |input| instead.', 'instead'],
  ['and |made|.', '$&\n\n    <p>Scalars are rejected.</p>', 'Scalars are rejected'],
  [LAST, `$&\n\n    Note: Mind this.\n\n    If |shape| is empty, ${THROW}.`, 'is empty'],
  [LAST, '$&\n\n        The result is reversed.', 'reversed'],
  [LAST, '$&\nThe result is reversed.', 'reversed'],
  [LAST, `${BRANCHES}\n\n    The result is reversed.`, 'reversed'],
])('words outside the steps are unread: %j as %j', (old, edited, words) => {
  const { findings, fold } = readText(TEXT.replace(old, edited));
  expect(findings).toEqual([expect.stringMatching(/^unread-step fold /)]);
  expect(findings[0]).toContain(words);
  expect(fold()).toBe('unread');
});

test.each([
  ['steps are:', 'steps are as follows:'],
  ['method steps are:', 'method, when invoked, must run these steps:'],
  ['run these steps:', 'perform the following steps. They return a new [=/list=], or failure.'],
  ['run these steps:', 'run these steps. |shape| is a [=/list=] of sizes, and the steps return another.'],
  ['|shape|, run', '|shape| (a shape), run'],
  [LAST, '$&\n\n    Note: If |shape| is empty,\n    the result is a vector.'],
  [LAST, '$&\n\n    <p class=note>If |shape| is empty, return a vector.</p>'],
  [LAST, '$&\n\n    <div class=example>Return |shape|.</div>'],
  [LAST, '$&\n\n    Issue(3): Throw if |shape| is empty?\n\n    TODO: Decide.\n\n    <!-- Return |shape|. -->'],
  [LAST, '$&\n\n    To <dfn>narrow</dfn> |shape|, return |shape|.'],
  [`${LAST}\n</details>`, '$&\n\nOther operators widen too.'],
])('descriptions and remarks are skipped: %j as %j', (old, edited) => {
  const { findings, fold } = readText(TEXT.replace(old, edited));
  expect([findings, fold()]).toEqual([[], 'float32[2,3,4,1]']);
});
