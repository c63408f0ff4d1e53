import type { PhraseOf } from '../../../../english/phrases.js';
import type { Token } from '../../../../english/tokens.js';
import type { Table } from '../../../../model/table.js';
import { NUMBER, TEXT } from '../../../../model/types.js';
import { expected, test, translate } from './phrase.js';
import type { Scope, Typed } from './scope.js';

const idsByTables = new WeakMap<readonly Table[], Map<string, number>>();

function countWithId(tables: readonly Table[], wanted: string): number {
  let counts = idsByTables.get(tables);
  if (!counts) {
    counts = new Map();
    for (const { id } of tables) counts.set(id, (counts.get(id) ?? 0) + 1);
    idsByTables.set(tables, counts);
  }
  return counts.get(wanted) ?? 0;
}

function checkLink(scope: Scope, { target = '', span }: Token): void {
  const { operator, library } = scope.translation;
  const { table } = operator;
  const { tables } = library.input;
  // A table that is missing, or whose id is missing or doubled, is the cause, and is reported where it stands.
  if (!table?.id || table.id === target || countWithId(tables, table.id) > 1) return;
  const exists = countWithId(tables, target) > 0;
  scope.report({
    rule: exists ? 'signature' : 'table-structure',
    span,
    message: `The step links #${target}, which is ${exists ? 'the table of another operator' : 'the id of no table'}. Link #${table.id}.`,
    cause: `${scope.definition.span.start} #${target}`,
  });
}

/** "X is one of its allowed data types". The operator's own table decides, wherever the link leads. */
export function translateAllowed(scope: Scope, { column, value, owner, link, span }: PhraseOf<'allowed'>): Typed {
  if (link) checkLink(scope, link);
  const subject = translate(scope, value);
  const output = scope.translation.operator.table?.outputs[0]?.name ?? 'output';
  const row = owner === 'output' ? output : (owner ? translate(scope, owner) : subject).row;
  const expression = expected(scope, subject, column === 'types' ? TEXT : NUMBER);
  if (row === undefined) return scope.giveUp(span, 'It is not clear which row of the table is meant.');
  return test({ kind: 'allows', row, column, value: expression, span });
}
