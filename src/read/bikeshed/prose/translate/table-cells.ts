import type { PhraseOf } from '../../../../english/phrases.js';
import { NUMBER, TEXT } from '../../../../model/types.js';
import { expected, test, translate } from './phrase.js';
import type { Scope, Typed } from './scope.js';

/** "X is one of its allowed data types". The operator's own table decides, wherever the link leads. */
export function translateAllowed(scope: Scope, { column, value, owner, link, span }: PhraseOf<'allowed'>): Typed {
  if (link) scope.record({ kind: 'tableLink', id: link.target ?? '', span: link.span });
  const subject = translate(scope, value);
  const output = scope.translation.operator.table?.outputs[0]?.name ?? 'output';
  const row = owner === 'output' ? output : (owner ? translate(scope, owner) : subject).row;
  const expression = expected(scope, subject, column === 'types' ? TEXT : NUMBER);
  if (row === undefined) return scope.giveUp(span, 'It is not clear which row of the table is meant.');
  return test({ kind: 'allows', row, column, value: expression, span });
}
