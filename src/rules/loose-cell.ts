import { printCell } from '../model/print.js';
import { proofRule } from './shared/evidence.js';

export const looseCell = proofRule('loose-cell', ({ proof, report }) => {
  for (const { row, cell } of proof.hints?.tighterCells ?? [])
    report(cell.span, `This cell is true, and so is the tighter \`${printCell(cell)}\`.`, { operand: row.name });
});
