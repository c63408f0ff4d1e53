import { listed } from '../../base/wording.js';
import type { Declared } from '../../read/bikeshed/declared.js';
import { lineageOf } from '../../read/bikeshed/idl/declarations.js';
import { type Convention, type Fact, NOTHING } from './convention.js';

/** Options that all operators take stand in one dictionary, which the others inherit. */
export function optionsParent({ idl, operators }: Declared): Convention[] {
  const roots = new Set([...idl.dictionaries.values()].map(({ parent }) => parent));
  const facts = [...operators.values()].flatMap(({ name: op, options }): Fact[] => {
    const lineage = lineageOf(idl, options?.dictionary);
    const [own, root] = [lineage[0], lineage.at(-1)];
    // A parent that is not declared has a finding of its own.
    if (!own || !root || root.parent !== undefined) return [];
    return [{ op, span: own.span, subject: own.name, does: roots.has(root.name) ? root.name : NOTHING }];
  });
  const message: Convention['message'] = ({ subjects, usual }) =>
    `${listed(subjects)} does not inherit from \`${usual}\`, as the options of most operators do, and so lacks its members.`;
  return [{ rule: 'odd-options', facts, message }];
}
