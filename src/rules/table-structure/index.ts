import { groupBy } from '../../base/collections.js';
import { wordIn } from '../../base/source.js';
import { type Finding, newFinding } from '../../findings/finding.js';
import type { Declared } from '../../read/bikeshed/declared.js';
import { type Block, sectionOf, startTagOf } from '../../read/bikeshed/outline.js';
import { methodsNamedBy, type WrittenTable } from '../../read/bikeshed/tables/read-table.js';
import { inIdl } from '../shared/document.js';
import { wrongTableLinks } from '../shared/prose.js';
import { checkTables, type Fault, familyOf, type TableCheck } from '../shared/written-tables.js';
import { conflictingVariables, misplacedForms, sameAsCycles, wrongTerms, wrongValues } from './cells.js';
import { inputRows, outputRows } from './rows.js';

export function unclosedTable(block: Block, ops: readonly string[]): Finding {
  const message = 'The table is never closed. Add its `</table>`, or restore the rest of the document.';
  return newFinding('table-structure', startTagOf(block), message, { ops });
}

export function doubledId(id: string, block: Block, other: Block, ops: readonly string[]): Finding {
  const message = `Another table has the id \`${id}\` too. Give this one its own.`;
  const related = { span: startTagOf(other), message: 'the other table' };
  return newFinding('table-structure', wordIn(startTagOf(block), id), message, { ops, related: [related] });
}

function* markupFaults({ table: { id, ops }, grid: { block, faults } }: WrittenTable): Generator<Fault> {
  const span = startTagOf(block);
  yield* faults;
  if (!block.closed) yield unclosedTable(block, ops);
  if (id === '') yield { span, message: 'The table has no id, so nothing can link to it or replace it. Give it one.' };
  if (/[\s="'<>`#]/.test(id)) {
    yield { span, message: `The table's id reads \`${id}\`, which is malformed. Write \`id=NAME\`.` };
  }
}

/** Of the tables that share an id, all are reported but the one whose operator the id names, or else the first. */
function doubledIds(tables: readonly WrittenTable[]): Finding[] {
  return [...groupBy(tables, ({ table }) => table.id)].flatMap(([id, same]) => {
    const isNamesake = ({ table }: WrittenTable): boolean =>
      table.ops.some((op) => id.toLowerCase().split('-').includes(op.toLowerCase()));
    const owner = same.find(isNamesake) ?? same[0];
    if (!id) return [];
    return same
      .filter((each) => each !== owner)
      .map(({ table, grid }) => doubledId(id, grid.block, owner.grid.block, table.ops));
  });
}

function missingTables({ outline, operators, tables }: Declared): Finding[] {
  const bySection = groupBy(tables, ({ table }) => sectionOf(outline, table.span));
  return [...operators.values()].flatMap((operator) => {
    const { name, span, table } = operator;
    if (table) return [];
    const nearby = (bySection.get(sectionOf(outline, span)) ?? []).map(({ grid }) => startTagOf(grid.block));
    const message = `${name}() has no table. Add one, or add the method to a table's \`link-for\`.`;
    const related = nearby.map((place) => ({ span: place, message: 'a table of this section' }));
    return [newFinding('table-structure', span, message, { ops: [name], related })];
  });
}

function* doubledTables(written: WrittenTable, declared: Declared): Generator<Fault> {
  const { table, grid } = written;
  for (const operator of familyOf(written, declared)) {
    if (!operator.table || operator.table.span === table.span) continue;
    const message = `${operator.name}() has another table too. Take it out of one table's \`link-for\`.`;
    const related = [{ span: operator.table.span, message: 'the other table' }, inIdl(operator)];
    yield { span: startTagOf(grid.block), message, ops: [operator.name], related };
  }
}

/** A table needs a `link-for` unless its caption names its methods and no row starts with a link. */
function missingLinkFor({ grid }: WrittenTable): Fault[] {
  const hasLinks = grid.rows.some(({ cells }) => cells[0]?.markup.startsWith('{{'));
  if (methodsNamedBy(grid).length > 0 && (grid.block.attributes.get('link-for') || !hasLinks)) return [];
  const message = 'The table has no `link-for`. Add one that names its methods, with their arguments.';
  return [{ span: startTagOf(grid.block), message }];
}

export const linksToNoTable = wrongTableLinks('table-structure', { exists: false });

export function tableStructure(declared: Declared): Finding[] {
  const eachTable = (...checks: TableCheck[]): Finding[] => checkTables('table-structure', checks, declared);
  return [
    ...eachTable(misplacedForms, wrongValues, markupFaults),
    ...doubledIds(declared.tables),
    ...missingTables(declared),
    ...eachTable(doubledTables, missingLinkFor, inputRows, outputRows, sameAsCycles, conflictingVariables, wrongTerms),
  ];
}
