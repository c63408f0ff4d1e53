import { didYouMean } from '../../base/wording.js';
import type { Finding } from '../../findings/finding.js';
import { newFinding } from '../../findings/finding.js';
import { isOperand, type Operator } from '../../model/specification.js';
import type { Declared } from '../../read/bikeshed/declared.js';
import type { WrittenTable } from '../../read/bikeshed/tables/read-table.js';
import { inIdl } from './idl-references.js';

function checkTable({ table, grid, rows, scope }: WrittenTable, family: readonly Operator[]): Finding[] {
  const findings: Finding[] = [];
  const operands = [...scope.parameters.values()].filter(isOperand);
  const unlisted = operands.filter(({ name }) => !table.inputs.some((row) => row.name === name));
  let misnamed = grid.rows.filter(
    ({ cells: [first] }) => first && !rows.some(({ row }) => row.span === first.span),
  ).length;
  for (const { row, isOutput } of rows) {
    const { name, span } = row;
    const first = rows.find((other) => other.row.name === name && other.isOutput === isOutput)?.row ?? row;
    const parameter = scope.parameters.get(name);
    const candidates = unlisted.map((operand) => operand.name);
    const hint = didYouMean(name, candidates) || (candidates.length === 1 ? ` Did you mean \`${candidates[0]}\`?` : '');
    if (first !== row) {
      const message = `The table has two rows for \`${name}\`.${hint || ' Remove one.'}`;
      findings.push(
        newFinding('table-structure', span, message, {
          ops: table.ops,
          related: [{ span: first.span, message: 'the first' }],
        }),
      );
      misnamed++;
    } else if (isOutput || scope.unread.has(name)) continue;
    else if (!parameter || !isOperand(parameter)) {
      const message = `The table has a row for \`${name}\`, which is no operand of ${table.ops[0]}().${hint}`;
      findings.push(newFinding('signature', span, message, { ops: table.ops, related: family.slice(0, 1).map(inIdl) }));
      misnamed++;
    } else if (row.variadic && parameter.type.kind !== 'list') {
      const message = `The row is for the items of \`${name}\`, but the WebIDL declares one operand. Name it alone.`;
      findings.push(newFinding('signature', span, message, { ops: table.ops, related: [inIdl(parameter)] }));
    }
  }
  // A misnamed row, or the missing end of the table, explains a missing one.
  if (misnamed >= unlisted.length || !grid.block.closed) return findings;
  const missing = unlisted.map((operand) => {
    const ops = family.filter(({ parameters }) => parameters.some(({ name }) => name === operand.name));
    const message = `The table has no row for the operand \`${operand.name}\`. Add one.`;
    // The place of the missing row: after that of the operand before it.
    const before = operands.slice(0, operands.indexOf(operand)).map(({ name }) => name);
    const previous = grid.rows.findLast(({ cells }) =>
      table.inputs.some((row) => row.span === cells[0]?.span && before.includes(row.name)),
    );
    const next = grid.rows[previous ? grid.rows.indexOf(previous) + 1 : 0];
    const gap = next ? [{ span: next.span, message: 'it belongs before this row' }] : [];
    return newFinding('table-structure', table.span, message, {
      ops: ops.map(({ name }) => name),
      related: [...gap, inIdl(operand)],
    });
  });
  return [...findings, ...missing];
}

/** Each operand has exactly one row, and each input row an operand. */
export function inputRows({ tables, operators }: Declared): Finding[] {
  return tables.flatMap((written) => {
    const family = written.table.ops.flatMap((op) => operators.get(op) ?? []);
    return family.length > 0 ? checkTable(written, family) : [];
  });
}
