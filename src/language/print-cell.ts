import type { RankCell, TypeCell } from '../model/table.js';
import { printExpression } from './print-expression.js';

/** As a definition writes it. An open cell gives its bare text, which YAML holds as `{unchecked: TEXT}`. */
export function printTypeCell(cell: TypeCell): string {
  switch (cell.kind) {
    case 'any':
      return 'any';
    case 'list':
      return `[${cell.types.join(', ')}]`;
    case 'same':
      return `same as ${cell.as}`;
    case 'open':
      return cell.text;
  }
}

export function printRankCell(cell: RankCell, dataTypes: readonly string[] = []): string {
  switch (cell.kind) {
    case 'range':
      if (cell.max === undefined) return cell.min === 0 ? 'N' : `${cell.min} to N`;
      return cell.min === cell.max ? `${cell.min}` : `${cell.min} to ${cell.max}`;
    case 'exactly':
      return printExpression(cell.rank, dataTypes);
    case 'between':
      return `${printExpression(cell.min, dataTypes)} to ${cell.max ? printExpression(cell.max, dataTypes) : 'N'}`;
    default:
      return printTypeCell(cell);
  }
}
