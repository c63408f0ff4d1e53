import { findingAt, forEachFact } from './shared/prose.js';

/** Reports a step that follows one which always returns, throws, breaks or continues. */
export const unreachableStep = forEachFact('unreachable', (fact, { quote }) => {
  const message = `This never runs, as it follows “${quote(fact.after)}”. Move it, or remove it.`;
  return findingAt(fact, 'unreachable-step', message);
});
