import { parseNumber } from '../../../base/number.js';
import type { SourceFile } from '../../../base/source.js';
import { expressionsIn } from '../../../model/cell-expressions.js';
import type { Expression } from '../../../model/steps.js';
import type { RankCell, SameCell, TypeCell } from '../../../model/table.js';
import { parse } from './cell.generated.js';
import { markedText, shownText } from './cell-text.js';
import type { Content } from './grid.js';

export interface RowName {
  readonly name: string;
  /** It reads "x's items". */
  readonly items: boolean;
  readonly when?: Expression;
}

type ParsedRanks =
  SameCell | { readonly exactly: Expression } | { readonly min: Expression; readonly max?: Expression };

/** These keep the parser, and whatever walks its result, within the stack. */
const MAX_CELL_LENGTH = 2000;
const MAX_BRACKETS = 100;

/** A cell that leaves the matter to the steps, or a required cell that adds nothing to the allowed one. */
const DEFERRAL = /^(?:(?:as )?(?:specified|given|described|see)\b.*\bsteps\.?|as allowed|n\/a|[-–—])$/i;

function attempt<Result>(startRule: string, { markup, span }: Content): Result | undefined {
  const text = markedText(markup);
  if (text.length > MAX_CELL_LENGTH || text.split(/[([«]/).length > MAX_BRACKETS) return undefined;
  try {
    return parse(text, { startRule, span, parseNumber }) as Result;
  } catch (cause) {
    if (cause instanceof SyntaxError) return undefined;
    throw cause;
  }
}

function deferral({ markup, span }: Content): (TypeCell & RankCell) | undefined {
  const text = shownText(markup);
  return DEFERRAL.test(text) ? { kind: 'open', text, span } : undefined;
}

function count(node: Expression): number | undefined {
  return node.kind === 'literal' && typeof node.value === 'number' && node.value >= 0 ? node.value : undefined;
}

function types(content: Content): TypeCell | undefined {
  const parsed = deferral(content) ?? attempt<SameCell | { kind: 'any' } | string[]>('Types', content);
  const { span } = content;
  return Array.isArray(parsed) ? { kind: 'list', types: parsed, span } : parsed && { ...parsed, span };
}

function ranks(content: Content): RankCell | undefined {
  const parsed = attempt<ParsedRanks>('Ranks', content);
  const { span } = content;
  if (!parsed) return deferral(content);
  if ('as' in parsed) return { ...parsed, span };
  if ('exactly' in parsed) {
    const rank = count(parsed.exactly);
    if (rank === undefined) return { kind: 'exactly', rank: parsed.exactly, span };
    return { kind: 'range', min: rank, max: rank, span };
  }
  const [min, max] = [count(parsed.min), parsed.max && count(parsed.max)];
  if (min === undefined || (parsed.max && max === undefined)) return { kind: 'between', ...parsed, span };
  return { kind: 'range', min, ...(max !== undefined && { max }), span };
}

/** A document repeats a few dozen cells a thousand times. A formula is not shared, as each of its nodes has a place. */
function remembering<Cell extends TypeCell | RankCell>(
  parseCell: (content: Content) => Cell | undefined,
): typeof parseCell {
  const byFile = new WeakMap<SourceFile, Map<string, Cell>>();
  return (content) => {
    const { markup, span } = content;
    const known = byFile.get(span.file) ?? new Map<string, Cell>();
    const cell = known.get(markup) ?? parseCell(content);
    if (cell && expressionsIn(cell).length === 0) byFile.set(span.file, known.set(markup, cell));
    return cell && { ...cell, span };
  };
}

// Each of these gives undefined for a cell that it cannot read. None checks that a name is declared.

export const parseTypes = remembering(types);
export const parseRanks = remembering(ranks);

export function parseRowName(content: Content): RowName | undefined {
  return attempt('RowName', content);
}
