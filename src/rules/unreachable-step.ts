import type { Finding } from '../findings/finding.js';
import type { Prose } from '../read/bikeshed/prose/read-prose.js';
import { findingAt } from './shared/prose.js';

/** Reports a step that follows one which always returns, throws, breaks or continues. */
export function unreachableStep({ facts, quote }: Prose): Finding[] {
  return facts('unreachable').map((fact) => {
    const message = `This never runs, as it follows “${quote(fact.after)}”. Move it, or remove it.`;
    return findingAt(fact, 'unreachable-step', message);
  });
}
