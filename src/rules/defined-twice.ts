import { groupBy } from '../base/collections.js';
import { type Finding, newFinding } from '../findings/finding.js';
import { tagAt } from '../read/bikeshed/markup/html.js';
import type { Definition } from '../read/bikeshed/prose/parse/find-definitions.js';
import type { Prose } from '../read/bikeshed/prose/read-prose.js';

/**
 * Whether a second `<dfn>` with this name would be a clash. An attribute may share its name with a term. A plain
 * sentence with no `for` is skipped, as it may take its scope from the list around it.
 */
function isTerm({ form, scope, span }: Definition): boolean {
  const { attributes } = tagAt(span.file.text, span.start);
  const isAttribute = attributes.has('attribute') || attributes.get('dfn-type') === 'attribute';
  return !isAttribute && (form !== 'sentence' || scope !== undefined);
}

/** Steps use the first definition of a term, so a second definition would go unchecked. */
export function definedTwice({ definitions, usersOf }: Prose): Finding[] {
  const byTerm = groupBy(definitions.filter(isTerm), ({ scope = '', names }) => `${scope}/${names[0].toLowerCase()}`);
  return [...byTerm.values()].flatMap(([first, ...others]) =>
    others.flatMap((other) => {
      const ops = [...new Set([first, other].flatMap(usersOf))];
      const message = `“${first.names[0]}” is defined twice, and only one definition is checked. Remove or rename one.`;
      const related = [{ span: first.span, message: 'first defined here' }];
      return ops.length > 0 ? newFinding('defined-twice', other.span, message, { ops, related }) : [];
    }),
  );
}
