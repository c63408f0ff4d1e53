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
  [LAST, '$&\n\n    Implementations may return |shape| instead.', 'may return'],
  [LAST, '$&\n\n    TODO: Reject scalars.', 'Reject scalars'],
  [LAST, `$&\n\n    Scalars cause a\n    <dfn>shape error</dfn>.`, 'Scalars cause'],
  [LAST, '$&\n\n    A <dfn>wide shape</dfn> is a shape.\n\n    Scalars are rejected.', 'Scalars are'],
  [LAST, '$&\n\n    Scalars are rejected. To <dfn>narrow</dfn> |shape|, return |shape|.', 'Scalars are'],
  ['To <dfn>widen', 'Scalars are rejected. $&', 'Scalars are rejected'],
  ['To <dfn>widen', 'For matrices only: $&', 'For matrices'],
  ['The <dfn method for=MLGraphBuilder>fold', 'Scalars are rejected.\n\n    $&', 'Scalars are rejected'],
  ['given [=/list=]', 'given a non-empty [=/list=]', 'non-empty'],
  ['of integers |shape|', 'of distinct integers |shape|', 'distinct'],
  ['of integers |shape|', 'of at most 2 integers |shape|', 'at most'],
  ['[=/list=] of integers |shape|', 'sorted |shape|', 'sorted'],
  ['|shape|, run', '|shape| (a sorted list), run', 'sorted'],
  ['run these steps:', 'run these steps. |shape| is a non-empty list.', 'non-empty'],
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
  ['given [=/list=] of integers', 'given the input sizes'],
  ['of integers', 'of {{unsigned long long}} integers'],
  ['To <dfn>widen', 'Note: Shapes grow.\n\n    <p>$&'],
  [LAST, '$&\n\n    A <dfn>wide shape</dfn> is a shape.'],
  [LAST, '$&\n\n    <p class=note>If |shape| is empty, return a vector.</p>'],
  [LAST, '$&\n\n    <div class=example>Return |shape|.</div>'],
  [LAST, '$&\n\n    Issue(3): Throw if |shape| is empty?\n\n    <!-- Return |shape|. -->'],
  [LAST, '$&\n\n    To <dfn>narrow</dfn> |shape|, return |shape|.'],
  [`${LAST}\n</details>`, '$&\n\nOther operators widen too.'],
])('descriptions and remarks are skipped: %j as %j', (old, edited) => {
  const { findings, fold } = readText(TEXT.replace(old, edited));
  expect([findings, fold()]).toEqual([[], 'float32[2,3,4,1]']);
});

const STEPS = `1. Let |wide| be a [=list/clone=] of |shape|.\n1. [=list/Append=] 1 to |wide|.\n${LAST}`;
const SENTENCE = 'To <dfn>widen</dfn> |shape|, return |shape|.';
const RELATION =
  "A [=/list=] |a| is <dfn>similar</dfn> to a [=/list=] |b| if |a|'s [=list/size=] is |b|'s [=list/size=].";
const enclosed = (text) => `<div algorithm>\n${text}\n</div>\n`;
const widening = (more) =>
  readText(proseDocument(`1. Let |shape| be the result of [=widening=] |input|'s shape.\n${output('|shape|')}`, more));
const comparing = (more) =>
  readText(proseDocument(`1. If |input|'s shape is [=similar=] to « 1 », then ${THROW}.\n1. Return |input|.`, more));

test.each([
  ['after a one-sentence algorithm', widening, enclosed(`${SENTENCE}\n\nScalars are left out.`)],
  ['after steps with no element', widening, `${HEADER}\n${STEPS}\n\nIf |shape| is empty, the result is « ».\n`],
  ['after one sentence with no element', widening, `${SENTENCE}\n\nScalars are rejected.\n`],
  ['before a header with no element', widening, `For matrices only: ${HEADER}\n${STEPS}\n`],
  ['in a long element', widening, enclosed(`<!--${' '.repeat(4000)}-->\n\n${HEADER}\n${STEPS}\n\nScalars stay.`)],
  ['after an inner element', widening, enclosed(`<div>\n${HEADER}\n${STEPS}\n</div>\n\nScalars stay.`)],
  ['after a relation', comparing, enclosed(`${RELATION}\n\nScalars are like nothing.`)],
  ["in a relation's header", comparing, enclosed(RELATION.replace('|b| if', '|b| of even size if'))],
  ["before a relation's header", comparing, enclosed(RELATION.replace('A ', 'A non-empty '))],
])('words %s are unread', (_, read, more) => {
  const { findings, fold } = read(more);
  expect([findings, fold()]).toEqual([[expect.stringMatching(/^unread-step fold /)], 'unread']);
});

test.each([
  [widening, `Shapes can grow.\n\nSome do. ${HEADER}\n${STEPS}\n\nOther operators widen too.\n`, 'float32[2,3,4,1]'],
  [widening, `<section algorithm>\n<h4>Widening</h4>\n\n<p>${SENTENCE}</p>\n</section>`, 'float32[2,3,4]'],
  [widening, enclosed(`${SENTENCE} To <dfn>narrow</dfn> |shape|, return « ».\n\n${RELATION}`), 'float32[2,3,4]'],
  [comparing, enclosed(`${SENTENCE}\n\n${RELATION}\n\nNote: Scalars are alike.`), 'float32[2,3,4]'],
])('text that is no part of the algorithm is skipped: %#', (read, more, result) => {
  const { findings, fold } = read(more);
  expect([findings, fold()]).toEqual([[], result]);
});
