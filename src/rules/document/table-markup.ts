import { groupBy } from '../../base/collections.js';
import { wordIn } from '../../base/source.js';
import type { Finding } from '../../findings/finding.js';
import { newFinding } from '../../findings/finding.js';
import type { Declared } from '../../read/bikeshed/declared.js';
import { type Block, startTagOf } from '../../read/bikeshed/outline.js';
import type { WrittenTable } from '../../read/bikeshed/tables/read-table.js';

export const UNCLOSED = 'The table is never closed. Add its `</table>`, or restore the rest of the document.';

export function doubledId(id: string, block: Block, other: Block, ops: readonly string[]): Finding {
  const message = `Another table has the id \`${id}\` too. Give this one its own.`;
  const related = { span: startTagOf(other), message: 'the other table' };
  return newFinding('table-structure', wordIn(startTagOf(block), id), message, { ops, related: [related] });
}

function ownFaults({ table: { id, ops }, grid: { block, faults } }: WrittenTable): Finding[] {
  const findings = faults.map(({ span, message }) => newFinding('table-structure', span, message, { ops }));
  const report = (message: string): void => {
    findings.push(newFinding('table-structure', startTagOf(block), message, { ops }));
  };
  if (!block.closed) report(UNCLOSED);
  if (id === '') report('The table has no id, so nothing can link to it or replace it. Give it one.');
  else if (/[\s="'<>`#]/.test(id)) report(`The table's id reads \`${id}\`, which is malformed. Write \`id=NAME\`.`);
  return findings;
}

/** The table that an id is named after keeps it. */
function doubledIds(tables: readonly WrittenTable[]): Finding[] {
  return [...groupBy(tables, ({ table }) => table.id)].flatMap(([id, same]) => {
    const isNamesake = ({ table }: WrittenTable): boolean =>
      table.ops.some((op) => id.toLowerCase().split('-').includes(op.toLowerCase()));
    const owner = same.find(isNamesake) ?? same[0];
    if (!id || !owner) return [];
    return same
      .filter((each) => each !== owner)
      .map(({ table, grid }) => doubledId(id, grid.block, owner.grid.block, table.ops));
  });
}

/** Each table is closed, has balanced tags, and has an id of its own. */
export function tableMarkup({ tables }: Declared): Finding[] {
  return [...tables.flatMap(ownFaults), ...doubledIds(tables)];
}
