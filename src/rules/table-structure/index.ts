import { groupBy } from '../../base/collections.js';
import { wordIn } from '../../base/source.js';
import { type Finding, newFinding } from '../../findings/finding.js';
import type { Declared } from '../../read/bikeshed/declared.js';
import { type Block, sectionOf, startTagOf } from '../../read/bikeshed/outline.js';
import type { Prose } from '../../read/bikeshed/prose/read-prose.js';
import { methodsNamedBy, type WrittenTable } from '../../read/bikeshed/tables/read-table.js';
import { inIdl } from '../shared/document.js';
import { findingAt, wrongTableLinks } from '../shared/prose.js';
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

function markupFaults({ table: { id, ops }, grid: { block, faults } }: WrittenTable): Finding[] {
  const findings = faults.map(({ span, message }) => newFinding('table-structure', span, message, { ops }));
  const report = (message: string): void => {
    findings.push(newFinding('table-structure', startTagOf(block), message, { ops }));
  };
  if (!block.closed) findings.push(unclosedTable(block, ops));
  if (id === '') report('The table has no id, so nothing can link to it or replace it. Give it one.');
  else if (/[\s="'<>`#]/.test(id)) report(`The table's id reads \`${id}\`, which is malformed. Write \`id=NAME\`.`);
  return findings;
}

/** Of the tables that share an id, all are reported but the one whose operator the id names, or else the first. */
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

/** Each operator must have exactly one table. */
function tableCoverage({ outline, operators, tables }: Declared): Finding[] {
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
      const related = [other, inIdl(operator)];
      return newFinding('table-structure', startTagOf(grid.block), message, { ops: [op], related });
    }),
  );
  return [...missing, ...doubled];
}

/** A table needs a `link-for` unless its caption names its methods and no row starts with a link. */
function missingLinkFor({ table: { ops }, grid }: WrittenTable): Finding[] {
  const hasLinks = grid.rows.some(({ cells }) => cells[0]?.markup.startsWith('{{'));
  if (methodsNamedBy(grid).length > 0 && (grid.block.attributes.get('link-for') || !hasLinks)) return [];
  const message = 'The table has no `link-for`. Add one that names its methods, with their arguments.';
  return [newFinding('table-structure', startTagOf(grid.block), message, { ops })];
}

export function linksToNoTable(prose: Prose, declared: Declared): Finding[] {
  return wrongTableLinks(prose, declared).flatMap(({ fact, exists, message, details }) =>
    exists ? [] : findingAt(fact, 'table-structure', message, details),
  );
}

export function tableStructure(declared: Declared): Finding[] {
  const eachTable = (...checks: ((written: WrittenTable, declared: Declared) => Finding[])[]): Finding[] =>
    checks.flatMap((check) => declared.tables.flatMap((written) => check(written, declared)));
  return [
    ...eachTable(misplacedForms, wrongValues, markupFaults),
    ...doubledIds(declared.tables),
    ...tableCoverage(declared),
    ...eachTable(missingLinkFor, inputRows, outputRows, sameAsCycles, conflictingVariables, wrongTerms),
  ];
}
