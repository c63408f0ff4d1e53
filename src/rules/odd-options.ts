import { listed } from '../base/wording.js';
import type { Finding } from '../findings/finding.js';
import type { Declared } from '../read/bikeshed/declared.js';
import { inheritanceChain } from '../read/bikeshed/idl/declarations.js';
import { type Observation, OMITTED, oddOnesOut } from './shared/convention.js';

/** Options that all operators take are usually in one base dictionary, which the other dictionaries inherit. */
export function oddOptions({ idl, operators }: Declared): Finding[] {
  const roots = new Set([...idl.dictionaries.values()].map(({ parent }) => parent));
  const observations = [...operators.values()].flatMap(({ name: op, options }): Observation[] => {
    const chain = inheritanceChain(idl, options?.dictionary);
    const [own, root] = [chain[0], chain.at(-1)];
    // An undeclared parent dictionary is reported by `unread-idl`.
    if (!own || !root || root.parent !== undefined) return [];
    return [{ op, span: own.span, subject: own.name, behavior: roots.has(root.name) ? root.name : OMITTED }];
  });
  return oddOnesOut('odd-options', observations, {
    message: ({ subjects, usual }) =>
      `${listed(subjects)} does not inherit from \`${usual}\`, as the options of most operators do, and so lacks its members.`,
  });
}
