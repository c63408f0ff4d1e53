import { newFinding } from '../findings/finding.js';
import { printCell } from '../model/print.js';
import type { ProofRule } from './shared/evidence.js';

export const looseCell: ProofRule = ({ hints }, operator) =>
  hints.tighterCells.map(({ row, cell }) => {
    const message = `This cell is true, and so is the tighter \`${printCell(cell)}\`.`;
    return newFinding('loose-cell', cell.span, message, { ops: [operator.name], operand: row.name });
  });
