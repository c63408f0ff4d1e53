import type { PhraseOf } from '../../../../english/phrases.js';
import type { Expression } from '../../../../model/steps.js';
import * as types from '../../../../model/types.js';
import { translate, translateAs } from './phrase.js';
import { topicsOf } from './pronouns.js';
import type { Scope, Typed } from './scope.js';

/** Its variable hides any other of that name, and ends with it. */
export function translateComprehension(scope: Scope, phrase: PhraseOf<'comprehension'>): Typed {
  const { name, span } = phrase.variable;
  const list = translateAs(scope, phrase.list, types.ANY_LIST);
  const hidden = scope.variables.get(name);
  // No variable of the steps can be spelt so.
  const bound: Expression = { kind: 'name', name: `${name}''`, span };
  const value = { expression: bound, type: types.itemOf(list.type), row: list.row };
  scope.variables.set(name, { name, span, origin: 'step', value, present: true, read: true });
  const [filter, item] = scope.within(
    { topics: [...topicsOf(scope, [phrase.variable]), ...scope.topics] },
    () =>
      [
        phrase.filter && translateAs(scope, phrase.filter, types.BOOL).expression,
        translate(scope, phrase.item),
      ] as const,
  );
  if (hidden) scope.variables.set(name, hidden);
  else scope.variables.delete(name);
  const parts = { item: item.expression, variable: bound.name, list: list.expression, ...(filter && { filter }) };
  return { expression: { kind: 'comprehension', ...parts, span: phrase.span }, type: types.listOf(item.type) };
}
