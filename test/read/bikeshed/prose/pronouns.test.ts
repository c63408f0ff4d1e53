// Graph steps take "it" by the same rule as the steps on shapes: the latest topic of the wanted type, or the latest result.
import { expect, test } from 'vitest';
import { found } from '../../../support/graph-document.js';
import { readSteps } from '../../../support/prose.js';

const ADD_EXTRA = /If EXTRA exists, then add it to.*/;
const INPUTS = /Set \|node\|'s \[=vertex\/inputs.*\n.*add it to.*/;
const steps = (...lines) => lines.join('\n    1. ');

test.each([
  [
    'passes over a later topic that is no operand',
    ADD_EXTRA,
    "If EXTRA exists:\n        1. If |depth| is 1, then add it to |node|'s inputs.\n        1. Otherwise, add EXTRA to |node|'s inputs.",
  ],
  [
    'is the operand, not its property',
    ADD_EXTRA,
    "If EXTRA exists and its rank is at least 0, then add it to |node|'s inputs.\n    1. Otherwise, if EXTRA exists, then add it to |node|'s inputs.",
  ],
  [
    'is the list that the step before made',
    INPUTS,
    steps(
      'Let |all| be « |x| ».',
      'Append |y| to it.',
      'If EXTRA exists, then append it to |all|.',
      "Set |node|'s inputs to |all|.",
    ),
  ],
  [
    'is the variable that the other branch sets',
    INPUTS,
    steps(
      'Let |all| be « ».',
      'If EXTRA exists, then set |all| to « |x|, |y|, EXTRA »; otherwise, set it to « |x|, |y| ».',
      "Set |node|'s inputs to |all|.",
    ),
  ],
])('"it" %s', (_, from, to) => {
  expect(found([[from, to]])).toEqual([]);
});

test('"it" is not guessed between the subjects of one clause', () => {
  const edit = [ADD_EXTRA, "If |x| and EXTRA exist, then add it to |node|'s inputs."];
  expect(found([edit])).toEqual(['unread-step mix it']);
});

test('"it" of the wrong type in a call leaves the step unread, and blames no graph step', () => {
  const edit = [
    /Let \|out\| be (.*) and \|x\|\./,
    steps(
      "If |x|'s rank is 2, then let |out| be a copy of |x|.",
      "If |x|'s rank is not 2, then let |out| be the result of [=making an edge=] given it and |x|.",
    ),
  ];
  expect(found([edit]).map((finding) => finding.split(' ')[0])).toEqual(['unread-step']);
});

test('"it" inside its own antecedent ends', () => {
  const edit = [
    ADD_EXTRA,
    "Let |all| be « |x| ».\n    1. If |all|[it] exists, then add it to |node|'s inputs.\n    1. $&",
  ];
  expect(found([edit])).toContainEqual(expect.stringMatching(/^unread-step mix/));
});

test.each([
  ['takes a list apart', 'Let « |a|, |b| » be « 1, 2 ».\n1. If that is 0, then return |input|.', 'that'],
  ['only tests', "If |input|'s rank is 1, then return |input|.\n1. Set its shape to « 1 ».", 'its'],
])('a pronoun is ambiguous if it reaches past a step that %s', (_, between, pronoun) => {
  const value = pronoun === 'that' ? "|input|'s rank" : "a clone of |input|'s descriptor";
  const { findings } = readSteps(`1. Let |first| be ${value}.\n1. ${between}\n1. Return |input|.`);
  expect(findings).toContain(`ambiguous-step fold ${pronoun}`);
});
