import { newFinding } from '../../findings/finding.js';
import { printRankCell, printTypeCell } from '../../model/print.js';
import type { RankCell, TypeCell } from '../../model/table.js';
import type { ProofRule } from './evidence.js';

export const looseCell: ProofRule = ({ hints }, operator) =>
  hints.tighterCells.map(({ row, column, cell }) => {
    const tighter = column === 'types' ? printTypeCell(cell as TypeCell) : printRankCell(cell as RankCell);
    const message = `This cell is true, and so is the tighter \`${tighter}\`.`;
    return newFinding('loose-cell', cell.span, message, { ops: [operator.name], operand: row.name });
  });
