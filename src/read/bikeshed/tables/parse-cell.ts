// Parses the English in table cells. Each parser returns undefined on failure, and none checks that names are declared.
import { formulaOf, parseCell } from '../../../english/cells.js';
import type { Expression } from '../../../model/steps.js';
import type { RankCell, TypeCell } from '../../../model/table.js';
import { markedText, shownText, unsupportedTag } from './cell-text.js';
import type { Content } from './grid.js';

interface RowName {
  readonly name: string;
  /** The row is about the items of a list, as in "x's items". */
  readonly items: boolean;
  readonly optional?: boolean;
  readonly constant?: boolean;
  readonly when?: Expression;
}

/** Matches a cell that states no constraint of its own, such as "see the steps", "as allowed" or a dash. */
const NO_CONSTRAINT = /^(?:(?:as )?(?:specified|given|described|see)\b.*\bsteps\.?|as allowed|n\/a|[-–—])$/i;

/** Makes an open cell, which keeps its text but constrains nothing. */
export function openCell({ markup, span }: Content): TypeCell & RankCell {
  return { kind: 'open', text: shownText(markup), span };
}

function openCellIn(content: Content): (TypeCell & RankCell) | undefined {
  return NO_CONSTRAINT.test(shownText(content.markup)) ? openCell(content) : undefined;
}

function literalRank(node: Expression): number | undefined {
  return node.kind === 'literal' && typeof node.value === 'number' && node.value >= 0 ? node.value : undefined;
}

export function parseTypes(content: Content): TypeCell | undefined {
  if (unsupportedTag(content.markup)) return undefined;
  const parsed = openCellIn(content) ?? parseCell('TypesCell', markedText(content.markup));
  return parsed && { ...parsed, span: content.span };
}

export function parseRanks(content: Content): RankCell | undefined {
  if (unsupportedTag(content.markup)) return undefined;
  const parsed = parseCell('RanksCell', markedText(content.markup));
  const { span } = content;
  if (!parsed) return openCellIn(content);
  if ('as' in parsed) return { ...parsed, span };
  const first = formulaOf('exactly' in parsed ? parsed.exactly : parsed.min, span);
  if (!first) return undefined;
  const min = literalRank(first);
  if ('exactly' in parsed) {
    return min === undefined ? { kind: 'exactly', rank: first, span } : { kind: 'range', min, max: min, span };
  }
  const last = parsed.max && formulaOf(parsed.max, span);
  if (parsed.max && !last) return undefined;
  const max = last && literalRank(last);
  if (min === undefined || (last && max === undefined)) {
    return { kind: 'between', min: first, ...(last && { max: last }), span };
  }
  return { kind: 'range', min, ...(max !== undefined && { max }), span };
}

export function parseRowName({ markup, span }: Content): RowName | undefined {
  const parsed = parseCell('RowName', markedText(markup));
  if (!parsed || unsupportedTag(markup)) return undefined;
  const when = parsed.when && formulaOf(parsed.when, span);
  return parsed.when && !when ? undefined : { ...parsed, when };
}
