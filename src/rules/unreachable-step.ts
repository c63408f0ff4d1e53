import { factRule } from './shared/prose.js';

/** Reports a step that follows one which always returns, throws, breaks or continues. */
export const unreachableStep = factRule('unreachable-step', 'unreachable', (fact, report, { quote }) => {
  report(`This never runs, as it follows “${quote(fact.after)}”. Move it, or remove it.`);
});
