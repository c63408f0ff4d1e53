import { groupBy } from '../../base/collections.js';
import { type Finding, newFinding } from '../../findings/finding.js';
import type { Prose } from '../../read/bikeshed/prose/read-prose.js';

/** Steps run the first definition of a term, so another would go unchecked. */
export function definedTwice({ definitions, usersOf }: Prose): Finding[] {
  // A mere description, such as an argument's, takes its `for` from the list around it.
  const own = definitions.filter(({ form, scope }) => form !== 'sentence' || scope !== undefined);
  const byTerm = groupBy(own, ({ scope = '', names }) => `${scope}/${names[0].toLowerCase()}`);
  return [...byTerm.values()].flatMap(([first, ...others]) =>
    others.flatMap((other) => {
      const ops = [...new Set([first, other].flatMap(usersOf))];
      const message = `“${first.names[0]}” is defined twice, and only one definition is checked. Remove or rename one.`;
      const related = [{ span: first.span, message: 'first defined here' }];
      return ops.length > 0 ? newFinding('defined-twice', other.span, message, { ops, related }) : [];
    }),
  );
}
