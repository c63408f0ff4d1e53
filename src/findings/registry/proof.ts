import { ERROR, HINT, type RuleGroup, WARNING } from './rule.js';

export const PROOF = {
  title: 'Tables against steps',
  introduction:
    "These come from [the proof](proof.md). A finding's call is the smallest that the search found, and the interpreter has run it. `optable infer CALL --trace` shows how it goes through the steps.",
  rules: {
    'output-rank': { ...ERROR, manual: 'An accepted call has an output of a rank outside its cell' },
    'output-type': { ...ERROR, manual: 'An accepted call has an output of a data type outside its cell' },
    'output-count': { ...ERROR, manual: 'An accepted call has more or fewer outputs than the table has rows for it' },
    'never-accepted': {
      ...ERROR,
      manual:
        "The table allows an input, its absence, or a rank or type for one, or a definition's enum has a value, yet every such call is rejected",
    },
    // It stands at a cell, but the fault is a step that the document lacks.
    unenforced: { ...ERROR, stopsWriting: false, manual: "A document's steps accept an input that its table forbids" },
    'step-fault': {
      ...ERROR,
      manual:
        "The steps break: an index out of range, a division by zero, an invalid output dimension, an absent value, a value of the wrong kind, a loop that doesn't end. It has a call unless it shows without one",
    },
    'required-output': {
      ...WARNING,
      manual:
        'Inputs of required ranks give an output below its required ranks. The upper end is not checked, as a specification may cap it on purpose',
    },
    undecided: { ...WARNING, verdict: 'undecided', manual: 'The prover could not tell' },
    'loose-cell': { ...HINT, manual: 'An output cell is true, and so is a tighter one' },
    'large-output': {
      ...HINT,
      once: true,
      manual: 'An output can hold more elements than any input may. One finding names all such operators',
    },
    'idle-requirement': {
      ...HINT,
      manual:
        "A requirement among an operator's own steps rejects no call, whatever its ranks and the lengths of its lists",
    },
  },
} as const satisfies RuleGroup;

export const COMPARISON = {
  title: 'Definitions against a document',
  rules: {
    'table-differs': { ...ERROR, onlyWith: 'against', manual: 'A cell, row or table is not the same in both' },
    'steps-differ': {
      ...ERROR,
      onlyWith: 'against',
      alsoLinked: true,
      manual:
        'The two answer a call differently. It stands at a default that differs, at the step that stops the call, or else where the document builds its output. One slip in a formula can show at several of these',
    },
    'data-types-differ': {
      ...ERROR,
      verdict: undefined,
      stopsWriting: false,
      manual: "`dataTypes` and the linked document's enum don't list the same types",
    },
  },
} as const satisfies RuleGroup;
