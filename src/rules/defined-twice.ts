import { groupBy } from '../base/collections.js';
import { tagAt } from '../read/bikeshed/markup/html.js';
import type { Definition } from '../read/bikeshed/prose/parse/find-definitions.js';
import { proseRule } from './shared/prose.js';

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
export const definedTwice = proseRule('defined-twice', ({ definitions, usersOf, report }) => {
  const byTerm = groupBy(definitions.filter(isTerm), ({ scope = '', names }) => `${scope}/${names[0].toLowerCase()}`);
  for (const [first, ...others] of byTerm.values()) {
    for (const other of others) {
      const ops = [...new Set([first, other].flatMap(usersOf))];
      const message = `“${first.names[0]}” is defined twice, and only one definition is checked. Remove or rename one.`;
      const related = [{ span: first.span, message: 'first defined here' }];
      if (ops.length > 0) report(other.span, message, { ops, related });
    }
  }
});
