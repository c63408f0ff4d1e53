import { listed } from '../../base/wording.js';
import type { Finding } from '../../findings/finding.js';
import { newFinding } from '../../findings/finding.js';
import { sameAsChain } from '../../model/table.js';
import type { Declared } from '../../read/bikeshed/declared.js';

/** A chain of "same as" ends at a cell that says something. */
export function sameAs({ tables }: Declared): Finding[] {
  return tables.flatMap(({ table }) =>
    table.inputs.flatMap((row) =>
      (['types', 'ranks'] as const).flatMap((column) => {
        const { rows: cycle, loopsTo } = sameAsChain(row, column, table.inputs);
        if (loopsTo !== row || table.inputs.find((each) => cycle.includes(each)) !== row) return [];
        const names = listed(
          cycle.map(({ name }) => name),
          'and',
        );
        const message = `"Same as" leads from ${names} back to \`${row.name}\`, so the cell says nothing. State the ${column}, or name another operand.`;
        const related = cycle.slice(1).map((each) => ({ span: each[column].span, message: 'same as' }));
        return [newFinding('table-structure', row[column].span, message, { ops: table.ops, related })];
      }),
    ),
  );
}
