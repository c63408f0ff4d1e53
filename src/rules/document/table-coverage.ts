import { groupBy } from '../../base/collections.js';
import type { Finding } from '../../findings/finding.js';
import { newFinding } from '../../findings/finding.js';
import type { Declared } from '../../read/bikeshed/declared.js';
import { sectionOf, startTagOf } from '../../read/bikeshed/outline.js';
import { inIdl } from './idl-references.js';

/** Each operator has exactly one table. */
export function tableCoverage({ outline, operators, tables }: Declared): Finding[] {
  const bySection = groupBy(tables, ({ table }) => sectionOf(outline, table.span));
  const missing = [...operators.values()].flatMap((operator) => {
    const { name, span, table } = operator;
    if (table) return [];
    const nearby = (bySection.get(sectionOf(outline, span)) ?? []).map(({ grid }) => startTagOf(grid.block));
    const message = `${name}() has no table. Add one, or add the method to a table's \`link-for\`.`;
    const related = nearby.map((place) => ({ span: place, message: 'a table of this section' }));
    return [newFinding('table-structure', span, message, { ops: [name], related })];
  });
  const doubled = tables.flatMap(({ table, grid }) =>
    table.ops.flatMap((op) => {
      const operator = operators.get(op);
      if (!operator?.table || operator.table.span === table.span) return [];
      const message = `${op}() has another table too. Take it out of one table's \`link-for\`.`;
      const other = { span: operator.table.span, message: 'the other table' };
      return [
        newFinding('table-structure', startTagOf(grid.block), message, {
          ops: [op],
          related: [other, inIdl(operator)],
        }),
      ];
    }),
  );
  return [...missing, ...doubled];
}
