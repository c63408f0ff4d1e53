import { printRankCell, printTypeCell } from '../../model/print.js';
import type { RankCell, TypeCell } from '../../model/table.js';
import type { ProofRule } from './evidence.js';

export const looseCell: ProofRule = ({ tighterCells }, operator) =>
  tighterCells.map(({ row, column, cell }) => {
    const tighter = column === 'types' ? printTypeCell(cell as TypeCell) : printRankCell(cell as RankCell);
    return {
      rule: 'loose-cell',
      severity: 'hint',
      message: `This cell is true, and so is the tighter \`${tighter}\`.`,
      span: cell.span,
      ops: [operator.name],
      operand: row.name,
    };
  });
