import { type Details, type Finding, newFinding } from '../findings/finding.js';
import type { Example } from '../model/specification.js';

/** Reports an example with named dimensions that the solver could neither confirm nor refute. */
export function exampleUndecided({ callSpan }: Example, reason: string, details: Details): Finding {
  const message = `The example could not be checked, as ${reason}. Write smaller numbers, or numbers in place of names.`;
  return newFinding('example-undecided', callSpan, message, details);
}
