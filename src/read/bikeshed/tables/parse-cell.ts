// Parses the English in table cells. Each parser returns undefined on failure, and none checks that names are declared.
import { formulaOf, parseCell } from '../../../english/cells.js';
import type { Results } from '../../../english/parse.js';
import { rankCell } from '../../../model/ranks.js';
import type { Expression } from '../../../model/steps.js';
import type { RankAlternative, RankCell, TypeCell } from '../../../model/table.js';
import { markedText, shownText, TERM_LINK, unsupportedTag } from './cell-text.js';
import type { Content } from './grid.js';

type RowName = Omit<Results['RowName'], 'when'> & { readonly when?: Expression };

/** Matches a cell that states no constraint, and so no rank or quoted type: "see the steps", "as allowed" or a dash. */
const NO_CONSTRAINT =
  /^(?:(?:as )?(?:specified|given|described|see)\b(?:[^"\d]|\B\d)*\bsteps\.?|as allowed|n\/a|[-–—])$/i;

/** Makes an open cell, which keeps its text but constrains nothing. */
export function openCell({ markup, span }: Content): TypeCell & RankCell {
  return { kind: 'open', text: shownText(markup), span };
}

export function parseTypes(content: Content): TypeCell | undefined {
  if (unsupportedTag(content.markup)) return undefined;
  if (NO_CONSTRAINT.test(shownText(content.markup))) return openCell(content);
  const parsed = parseCell.types(markedText(content.markup));
  return parsed && { ...parsed, span: content.span };
}

export function parseRanks(content: Content): RankCell | undefined {
  if (unsupportedTag(content.markup)) return undefined;
  const parsed = parseCell.ranks(markedText(content.markup));
  const { span } = content;
  if (!parsed) return NO_CONSTRAINT.test(shownText(content.markup)) ? openCell(content) : undefined;
  if ('as' in parsed) return { ...parsed, span };
  const alternatives: RankAlternative[] = [];
  for (const phrases of parsed) {
    const from = formulaOf(phrases.from, span);
    const to = phrases.to === 'N' ? 'N' : phrases.to && formulaOf(phrases.to, span);
    if (!from || (phrases.to && !to)) return undefined;
    alternatives.push({ from, ...(to && { to }) });
  }
  return rankCell(alternatives, span);
}

export function parseRowName({ markup, span }: Content): RowName | undefined {
  const parsed = parseCell.name(markedText(markup));
  if (!parsed || unsupportedTag(markup)) return undefined;
  const when = parsed.when ? formulaOf(parsed.when, span) : undefined;
  return parsed.when && !when ? undefined : { ...parsed, when };
}

export const HEADINGS = {
  name: 'operand',
  types: 'allowed data types',
  requiredTypes: 'required data types',
  ranks: 'allowed ranks',
  requiredRanks: 'required ranks',
} as const;

export type Column = keyof typeof HEADINGS;

/** Recognises a column by its heading. Older documents write "minimum allowed" for "required". */
function columnNamed(markup: string): Column | undefined {
  const heading = shownText(markup).toLowerCase();
  if (/\b(not|(dis|un)(allowed|supported)|forbidden|excluded)\b/.test(heading)) return undefined;
  const required = /\b(required|minimum)\b/.test(heading);
  if (/\btypes?$/.test(heading)) return required ? 'requiredTypes' : 'types';
  if (/\branks?$/.test(heading)) return required ? 'requiredRanks' : 'ranks';
  return /\b(operands?|name)$/.test(heading) ? 'name' : undefined;
}

/** A link's target identifies the column where its text does not, as in `[=allowed ranks|Ranks it may have=]`. */
export function columnOf({ markup }: Pick<Content, 'markup'>): Column | undefined {
  return columnNamed(markup) ?? columnNamed(markup.replace(TERM_LINK, '[=$1=]'));
}
