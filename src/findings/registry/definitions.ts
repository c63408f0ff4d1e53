import { ERROR, type RuleGroup, WARNING } from './rule.js';

export const TABLES = {
  title: 'Tables and examples',
  rules: {
    'required-limits': {
      ...ERROR,
      manual: 'A required type or rank is not allowed, or the two sides of a `same as` require different things',
    },
    example: { ...ERROR, verdict: undefined, manual: "An example's stated result is not what the steps give" },
    'example-undecided': {
      ...WARNING,
      passesStrict: true,
      manual: 'An example with named dimensions could be neither confirmed nor shown wrong',
    },
  },
} as const satisfies RuleGroup;

export const DEFINITIONS = {
  title: 'Definitions',
  introduction: '[Definitions](definitions.md) has the format.',
  rules: {
    'yaml-syntax': { ...ERROR, manual: 'The file is not YAML, or YAML reads it otherwise than it was meant' },
    'text-cut': { ...WARNING, manual: 'YAML ends a summary or other text at ` #`, where the sentence seems to go on' },
    'step-syntax': { ...ERROR, manual: "A step can't be parsed" },
    'call-syntax': { ...ERROR, verdict: undefined, manual: "An example's call or result can't be parsed" },
    'unknown-key': { ...ERROR, manual: 'A mapping has a key that the format lacks' },
    'missing-key': { ...ERROR, manual: 'A mapping lacks a key that it needs' },
    'invalid-value': { ...ERROR, manual: 'A value has the wrong form' },
    'invalid-cell': { ...ERROR, manual: 'A `types` or `ranks` cell is malformed or ambiguous' },
    'invalid-name': { ...ERROR, manual: 'A name is no identifier, or is a reserved word' },
    'duplicate-name': { ...ERROR, manual: 'An operator, table id, key or list item is given twice' },
    'same-as-cycle': { ...ERROR, manual: 'Cells refer to each other in a circle' },
    'recursive-function': { ...ERROR, manual: 'Shared functions call each other in a circle' },
    'unknown-format': { ...ERROR, manual: '`format` is not one that this release reads' },
    'no-operators': { ...ERROR, manual: 'The folder defines no operator' },
  },
} as const satisfies RuleGroup;

export const DESCRIPTIONS = {
  title: 'Descriptions',
  introduction:
    '[Descriptions](definitions.md#descriptions) explains each, and how to allow a word or silence a place.',
  rules: {
    'doc-unknown-name': {
      ...WARNING,
      manual:
        "A name in code style, or at the head of an argument's item, is not this operator's. In a document, an argument list names another operator's operand",
    },
    'doc-unknown-link': { ...WARNING, manual: 'A link leads to no operator or glossary term' },
    'doc-copied': { ...WARNING, manual: 'Text seems to be pasted from an unrelated operator' },
    'doc-spelling': { ...WARNING, onlyWith: 'spelling', manual: 'A word is not in the dictionary' },
    'doc-missing': {
      ...WARNING,
      manual: 'There is no summary or no example. In a document, a table lists nine in ten operators, but not all',
    },
  },
} as const satisfies RuleGroup;
