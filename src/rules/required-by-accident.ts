import { without } from '../base/collections.js';
import { textOf } from '../base/source.js';
import { counted, listed } from '../base/wording.js';
import { type Finding, newFinding } from '../findings/finding.js';
import type { Specification } from '../model/specification.js';
import { rowNamed } from '../model/table.js';

/**
 * Warns if `sync` makes a data type required through `any`, or through one of the type sets that allowed cells name too.
 * The editor may have meant only to allow it.
 */
export function requiredByAccident(spec: Specification, document: Specification, allowedNames: Set<string>): Finding[] {
  const cells = spec.tables.flatMap(({ ops, inputs, outputs }) =>
    [...inputs, ...outputs].flatMap(({ name, requiredTypes: cell }) => {
      const old = rowNamed(document.operators.get(ops[0] ?? '')?.table, name)?.requiredTypes?.types;
      if (!cell || !old) return [];
      const shared = cell.written?.flatMap((set) => (allowedNames.has(set) && spec.typeSets?.get(set)) || []) ?? [];
      const added = without(/^\W*any\W*$/i.test(textOf(cell.span)) ? cell.types : shared, old);
      return added.length > 0 ? { span: cell.span, added } : [];
    }),
  );
  if (!cells[0]) return [];
  const types = listed(new Set(cells.flatMap(({ added }) => added)), 'and');
  const message = `This makes ${types} required in ${counted(cells.length, 'cell')}, through \`any\` or a type set that allowed cells use too. If you meant only to allow it, give the required cells a set of their own, and run \`sync\` again.`;
  return [newFinding('required-by-accident', cells[0].span, message)];
}
