import { formulaOf, parseCell } from '../../../english/cells.js';
import type { Expression } from '../../../model/steps.js';
import type { RankCell, TypeCell } from '../../../model/table.js';
import { markedText, shownText, strangeTag } from './cell-text.js';
import type { Content } from './grid.js';

interface RowName {
  readonly name: string;
  /** It reads "x's items". */
  readonly items: boolean;
  readonly optional?: boolean;
  readonly constant?: boolean;
  readonly when?: Expression;
}

/** A cell that leaves the matter to the steps, or a required cell that adds nothing to the allowed one. */
const DEFERRAL = /^(?:(?:as )?(?:specified|given|described|see)\b.*\bsteps\.?|as allowed|n\/a|[-–—])$/i;

function deferral({ markup, span }: Content): (TypeCell & RankCell) | undefined {
  const text = shownText(markup);
  return DEFERRAL.test(text) ? { kind: 'open', text, span } : undefined;
}

function count(node: Expression): number | undefined {
  return node.kind === 'literal' && typeof node.value === 'number' && node.value >= 0 ? node.value : undefined;
}

function types(content: Content): TypeCell | undefined {
  const parsed = deferral(content) ?? parseCell('TypesCell', markedText(content.markup));
  return parsed && { ...parsed, span: content.span };
}

function ranks(content: Content): RankCell | undefined {
  const parsed = parseCell('RanksCell', markedText(content.markup));
  const { span } = content;
  if (!parsed) return deferral(content);
  if ('as' in parsed) return { ...parsed, span };
  const first = formulaOf('exactly' in parsed ? parsed.exactly : parsed.min, span);
  if (!first) return undefined;
  const min = count(first);
  if ('exactly' in parsed) {
    return min === undefined ? { kind: 'exactly', rank: first, span } : { kind: 'range', min, max: min, span };
  }
  const last = parsed.max && formulaOf(parsed.max, span);
  if (parsed.max && !last) return undefined;
  const max = last && count(last);
  if (min === undefined || (last && max === undefined)) {
    return { kind: 'between', min: first, ...(last && { max: last }), span };
  }
  return { kind: 'range', min, ...(max !== undefined && { max }), span };
}

// Each of these gives undefined for a cell that it cannot read. None checks that a name is declared.

export function parseTypes(content: Content): TypeCell | undefined {
  return strangeTag(content.markup) ? undefined : types(content);
}

export function parseRanks(content: Content): RankCell | undefined {
  return strangeTag(content.markup) ? undefined : ranks(content);
}

export function parseRowName({ markup, span }: Content): RowName | undefined {
  const parsed = parseCell('RowName', markedText(markup));
  if (!parsed || strangeTag(markup)) return undefined;
  const when = parsed.when && formulaOf(parsed.when, span);
  return parsed.when && !when ? undefined : { ...parsed, when };
}
