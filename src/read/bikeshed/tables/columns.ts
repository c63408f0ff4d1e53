import { shownText } from './cell-text.js';
import type { Content } from './grid.js';

export type Column = 'name' | 'types' | 'requiredTypes' | 'ranks' | 'requiredRanks';

export const HEADINGS: Readonly<Record<Column, string>> = {
  name: 'operand',
  types: 'allowed data types',
  requiredTypes: 'required data types',
  ranks: 'allowed ranks',
  requiredRanks: 'required ranks',
};

/** Older tables call the required columns "minimum allowed". */
export function columnOf({ markup }: Content): Column | undefined {
  const heading = shownText(markup).toLowerCase();
  const required = /\b(required|minimum)\b/.test(heading);
  if (/\btypes?$/.test(heading)) return required ? 'requiredTypes' : 'types';
  if (/\branks?$/.test(heading)) return required ? 'requiredRanks' : 'ranks';
  return /\b(operands?|name)$/.test(heading) ? 'name' : undefined;
}

/** For a table with no header. */
export function usualColumns(cells: number): Column[] {
  return cells > 3 ? ['name', 'types', 'requiredTypes', 'ranks', 'requiredRanks'] : ['name', 'types', 'ranks'];
}
