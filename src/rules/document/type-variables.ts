import { type Finding, newFinding } from '../../findings/finding.js';
import { rowsNaming, type TypeList } from '../../model/table.js';
import type { Declared } from '../../read/bikeshed/declared.js';

const keyOf = ({ types }: TypeList): string => types.toSorted().join();

/** All cells that name a type variable give it the same types. */
export function typeVariables({ tables }: Declared): Finding[] {
  return tables.flatMap(({ table }) =>
    (table.typeVariables ?? []).flatMap((first) =>
      rowsNaming(first.variable, table)
        .filter(({ types }) => types.kind === 'list' && keyOf(types) !== keyOf(first))
        .map(({ types }) => {
          const message = `An earlier cell gives \`${first.variable}\` other data types. List the same ones, or name another variable.`;
          const related = [{ span: first.span, message: 'earlier cell' }];
          return newFinding('table-structure', types.span, message, { ops: table.ops, related });
        }),
    ),
  );
}
