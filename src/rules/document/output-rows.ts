import { spanAt } from '../../base/source.js';
import type { Finding } from '../../findings/finding.js';
import { newFinding } from '../../findings/finding.js';
import type { Declared } from '../../read/bikeshed/declared.js';
import { returnsList } from '../../read/bikeshed/idl/api.js';
import { printType } from '../../read/bikeshed/idl/declarations.js';
import { inIdl } from './idl-references.js';

/** A table's output rows fit what its methods return. Some drafts give none in any table. */
export function outputRows({ tables, methods }: Declared): Finding[] {
  const usual = 2 * tables.filter(({ table }) => table.outputs.length > 0).length >= tables.length;
  return tables.flatMap(({ table: { outputs, ops, span }, grid }): Finding[] => {
    const method = methods.get(ops[0] ?? '');
    if (!method || !grid.block.closed) return [];
    if (outputs.length === 0) {
      const end = grid.rows
        .slice(-1)
        .map((row) => ({ span: spanAt(row.span.file, row.span.end, row.span.end), message: 'it belongs after this' }));
      return usual
        ? [newFinding('table-structure', span, 'The table has no row for the output. Add one.', { ops, related: end })]
        : [];
    }
    const misnumbered = outputs.find(({ name }, index) => Number(/\[(\d+)\]$/.exec(name)?.[1] ?? index) !== index);
    if (misnumbered) {
      const message = `\`${misnumbered.name}\` is the table's output number ${outputs.indexOf(misnumbered)}, counting from 0. Renumber it, or add the row before it.`;
      return [newFinding('table-structure', misnumbered.span, message, { ops })];
    }
    const extra = returnsList(method) ? undefined : outputs[1];
    if (!extra) return [];
    const message = `The table has ${outputs.length} output rows, but ${method.name}() returns one \`${printType(method.returns)}\`. Link an operand's name, or remove the row.`;
    return [newFinding('signature', extra.span, message, { ops, related: [inIdl(method)] })];
  });
}
