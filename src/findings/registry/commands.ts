import { ERROR, type RuleGroup, WARNING } from './rule.js';

export const COMMANDS = {
  title: 'The run itself',
  rules: {
    'table-unmatched': { ...WARNING, manual: 'From `sync`: a table has no definition, or a definition has no table' },
    'not-imported': { ...WARNING, manual: 'From `import`: a table or operator was left out' },
    'not-written': {
      ...ERROR,
      verdict: undefined,
      manual: "From `import` and `sync`: the result would lack a person's text, or would not load",
    },
    'not-drafted': { ...ERROR, verdict: undefined, manual: "From `draft`: a definition can't be put into words" },
    template: { ...ERROR, verdict: undefined, manual: 'A template override is broken' },
    'stale-baseline': { ...WARNING, manual: "The finding of a baseline's entry no longer occurs" },
    'not-checked': {
      ...ERROR,
      verdict: undefined,
      manual: "In JSON and GitHub reports: a file can't be read, or the usage is wrong",
    },
  },
} as const satisfies RuleGroup;
