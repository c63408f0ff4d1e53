import { ERROR, type RuleGroup, WARNING } from './rule.js';

export const STEPS = {
  title: 'Steps and cells',
  rules: {
    'unknown-name': { ...ERROR, manual: "A cell or step names something that isn't declared" },
    'wrong-arguments': { ...ERROR, manual: 'A step calls a function or an algorithm with the wrong arguments' },
    'unused-variable': { ...WARNING, manual: 'A variable is set and never read' },
    'input-limit': { ...ERROR, manual: 'The text is past a [stated limit](commands.md#limits) on size or nesting' },
    'overwritten-option': {
      ...WARNING,
      manual: 'The step that gives an option its default also replaces a value that the caller gave',
    },
    'unread-step': {
      ...WARNING,
      verdict: 'unread',
      passesStrict: true,
      manual: "A sentence is outside [the reader's grammar](prose-assumptions.md)",
    },
  },
} as const satisfies RuleGroup;
