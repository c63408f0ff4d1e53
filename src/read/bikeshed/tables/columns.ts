import { shownText, TERM_LINK } from './cell-text.js';
import type { Content } from './grid.js';

export type Column = 'name' | 'types' | 'requiredTypes' | 'ranks' | 'requiredRanks';

export const HEADINGS: Readonly<Record<Column, string>> = {
  name: 'operand',
  types: 'allowed data types',
  requiredTypes: 'required data types',
  ranks: 'allowed ranks',
  requiredRanks: 'required ranks',
};

/** Recognises a column by its heading. Older documents write "minimum allowed" for "required". */
function columnNamed(markup: string): Column | undefined {
  const heading = shownText(markup).toLowerCase();
  const required = /\b(required|minimum)\b/.test(heading);
  if (/\btypes?$/.test(heading)) return required ? 'requiredTypes' : 'types';
  if (/\branks?$/.test(heading)) return required ? 'requiredRanks' : 'ranks';
  return /\b(operands?|name)$/.test(heading) ? 'name' : undefined;
}

/** A link's target identifies the column where its text does not, as in `[=allowed ranks|Ranks it may have=]`. */
export function columnOf({ markup }: Pick<Content, 'markup'>): Column | undefined {
  return columnNamed(markup) ?? columnNamed(markup.replace(TERM_LINK, '[=$1=]'));
}

/** Gives the standard order of columns for a table of this width, for use if its header is missing or incomplete. */
export function usualColumns(cells: number): Column[] {
  return cells > 3 ? ['name', 'types', 'requiredTypes', 'ranks', 'requiredRanks'] : ['name', 'types', 'ranks'];
}
