import { printRankCell, printTypeCell } from './print-cell.js';
import { printExpression } from './print-expression.js';

/** Writes each kind of cell as a definition does. */
export const cellPrinter = { types: printTypeCell, ranks: printRankCell, condition: printExpression };
