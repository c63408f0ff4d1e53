import { ERROR, type RuleGroup, WARNING } from './rule.js';

export const GRAPH = {
  title: 'The builder and the graph',
  introduction:
    'Each warning names a place that breaks one of the [conventions](bikeshed.md#conventions) of its own document.',
  rules: {
    miswired: { ...ERROR, manual: 'A step [tests or connects the wrong thing](bikeshed.md#graph-steps)' },
    'odd-first-step': { ...WARNING, manual: 'The steps do not begin with the usual test of the builder' },
    'operand-not-validated': { ...WARNING, manual: "The steps accept another builder's operand" },
    'odd-exception': { ...WARNING, manual: 'A step throws another exception than is usual for its cause' },
    'odd-operator-name': { ...WARNING, manual: "The graph's operator is not named after its method" },
    'argument-not-recorded': { ...WARNING, manual: "The graph's operator is not given an argument" },
    'operand-not-connected': { ...WARNING, manual: "An operand is not among the inputs of the graph's operator" },
    'odd-operand-order': { ...WARNING, manual: "The graph's operator lists operands out of order, or twice" },
    'result-not-connected': { ...WARNING, manual: 'A returned operand is not linked to its builder or its operator' },
    'range-not-enforced': { ...WARNING, manual: 'An integer argument lacks `[EnforceRange]`' },
    'odd-options': { ...WARNING, manual: 'An options dictionary does not inherit from the usual one' },
  },
} as const satisfies RuleGroup;
