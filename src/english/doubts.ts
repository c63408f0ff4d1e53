// The messages for ambiguous wordings. Each names both readings, says which optable uses, and shows how to be clear.

export const DOUBTS = {
  andOr:
    'It mixes “and” with “or”. It is run with “and” binding more tightly. Group the conditions with brackets, or with a comma before the looser word.',
  guardedOr:
    'The condition after “or” speaks of a value that may not exist. It is run as “X exists and (A or B)”. Put the tests in substeps of “If X exists:”.',
  deniedChoice:
    'The value may have to differ from all of the others, or from one. It is run as “is neither … nor …”. Write that, or a condition for each.',
  differsFromChoice:
    'The value may have to differ from one of the others, or from all. It is run as differing from at least one. Write a condition for each, or “is neither … nor …”.',
  deniedOfAll:
    '“Not” may deny it of each, or of at least one. It is run as denied of each. Write “none of …” or “any of … is not”.',
  deniedForAny:
    '“Not … for any” may mean for some, or for none. It is run as for some. Write “for some”, or “for every”.',
  denial:
    '“It is not the case that” may govern one condition, or all that follow. It is run as governing all. Add brackets.',
  ends: 'It does not say whether the bounds are included. It is run with both included. Add “, inclusive”.',
  rounding:
    'The rounding may govern the last quotient, or the whole sum. It is run on the whole sum. Write floor(…) or ceil(…).',
  reach:
    'The arithmetic may belong to the last operand, or to the whole. It is run with the whole as its operand. Add brackets.',
  lastOperand:
    'The arithmetic may belong to the last operand, or to the whole. It is run as part of the last operand. Add brackets.',
  divisor: 'The operation may govern its neighbours, or more of the sum. It is run on its neighbours. Add brackets.',
  difference:
    'The difference may have a sign, or none. It is run as the first minus the second. Write “a - b” or “abs(a - b)”.',
  trailingIf:
    'The condition may govern the last action, or all of them. It is run as governing the last. Give each action its own step.',
  trailingIfAll:
    'The condition may govern all the actions, or only the last. It is run as governing all. Write “If …:” with the actions as substeps.',
  afterSemicolon:
    'What follows the semicolon may be part of the “If” or loop, or come after it. It is run as part of it. Use substeps, or a step of its own.',
  afterFullStop:
    'This sentence may be part of the “If” or loop before it, or come after it. It is run after it. Use substeps, or a step of its own.',
  linkedTargets: 'One target depends on another. They are set from left to right. Give each its own step.',
  otherwise: '“Otherwise” may belong to either “if”. It is run with the nearer. Use substeps.',
  indexIn:
    'The loop may run over the list’s items, or over its indices. It is run over the items. Leave out “index”, or write “of the list’s indices”.',
  ordinal: 'It may count from 0, or from 1. It is run as an index, which counts from 0. Write “at index”.',
  sharedNoun:
    'The same part of each list may be meant, or a part of the first and all of the other. It is run as the same part of each. Repeat the noun.',
  note: 'It is marked as a note, but worded as a step. It is not run. Remove the label, or reword the note.',
} as const;

export type Doubt = keyof typeof DOUBTS;
