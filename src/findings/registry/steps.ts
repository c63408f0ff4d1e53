import { ERROR, type RuleGroup, WARNING } from './rule.js';

export const STEPS = {
  title: 'Steps and cells',
  rules: {
    'unknown-name': {
      ...ERROR,
      manual: "A cell, a step, or a type or default in the WebIDL names something that isn't declared",
    },
    'wrong-arguments': { ...ERROR, manual: 'A step calls a function or an algorithm with the wrong arguments' },
    'unused-variable': { ...WARNING, manual: 'A variable is set and never read' },
    'input-limit': { ...ERROR, manual: 'The text is past a [stated limit](commands.md#limits) on size or nesting' },
    'overwritten-option': {
      ...WARNING,
      manual: 'The step that gives an option its default also replaces a value that the caller gave',
    },
    'redeclared-variable': { ...WARNING, manual: 'A "Let" declares a variable that is in scope already' },
    'skipped-argument': {
      ...WARNING,
      manual: 'A call of an algorithm leaves out an optional argument and gives a later one, which takes its position',
    },
    'set-past-end': { ...WARNING, manual: 'A step sets an item that its list does not have yet' },
    'changed-argument': {
      ...WARNING,
      verdict: 'undecided',
      manual: "A step changes an operand of the caller's, or its descriptor or shape, which no step copied",
    },
    'shared-value': {
      ...WARNING,
      verdict: 'undecided',
      manual: 'A step changes a list or descriptor that a later step reads by another name',
    },
    'unreachable-step': { ...WARNING, manual: 'A step follows one that always returns, throws, breaks or continues' },
    'missing-case': { ...WARNING, manual: 'A switch has no case for a value of its enum, and no "Otherwise"' },
    'ambiguous-step': {
      ...WARNING,
      manual: 'A sentence has [two readings](wording.md#two-readings), of which the evident one is run',
    },
    'wrong-cast': {
      ...ERROR,
      manual: "A document's numeric cast changes a number that the data type holds, or gives one that it cannot hold",
    },
    'defined-twice': { ...ERROR, manual: 'An algorithm or a term that steps rest on has two definitions' },
    'wrong-guard': {
      ...ERROR,
      manual:
        'The definition of "can build" or of validating an operand fails an ordinary call, or has a test that decides nothing',
    },
    'named-dimension': {
      ...WARNING,
      verdict: 'undecided',
      passesStrict: true,
      manual:
        'A document lets a dimension be a name, and these steps read dimensions. They are checked for numbers only',
    },
    'unread-step': {
      ...WARNING,
      verdict: 'unread',
      passesStrict: true,
      manual: 'A sentence is outside [the wording that is read](wording.md)',
    },
  },
} as const satisfies RuleGroup;
