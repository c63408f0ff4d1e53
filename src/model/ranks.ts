// Builds rank cells, and gives the views of them that hold for any number of alternatives.
import type { Span } from '../base/source.js';
import { binary, chain, literal } from './constructors.js';
import type { Expression } from './steps.js';
import type { RankAlternative, RankCell, TypeCell } from './table.js';

/** The ranks from `min` to `max`, which is infinite for `N`. */
export type Interval = readonly [min: number, max: number];

/** The alternatives of a cell that states ranks. A single range or formula counts as one. */
export function alternativesOf(cell: TypeCell | RankCell): readonly RankAlternative[] {
  if (cell.kind !== 'range') return cell.kind === 'formula' ? cell.alternatives : [];
  const { alternatives, min, max, span } = cell;
  const to = max === undefined ? 'N' : literal(max, span);
  return alternatives ?? [{ from: literal(min, span), ...(min !== max && { to }) }];
}

/** Builds the test that one of a cell's alternatives allows `rank`. */
export function allowsRank(cell: TypeCell | RankCell, rank: Expression): Expression {
  const fits = ({ from, to }: RankAlternative): Expression => {
    const least = binary(to ? '>=' : '==', rank, from);
    return to && to !== 'N' ? binary('and', least, binary('<=', rank, to)) : least;
  };
  return chain('or', alternativesOf(cell).map(fits));
}

/** The value of a bound that is a fixed rank, or else NaN. */
function fixedRank(node: Expression): number {
  return node.kind === 'literal' && typeof node.value === 'number' && node.value >= 0 ? node.value : Number.NaN;
}

/** The interval of each alternative. By default, a bound that is a formula gives NaN. */
export function intervalsOf(cell: RankCell, evaluate = fixedRank): Interval[] {
  return alternativesOf(cell).map(({ from, to = from }) => [evaluate(from), to === 'N' ? Infinity : evaluate(to)]);
}

export function includes(intervals: readonly Interval[], rank: number): boolean {
  return intervals.some(([min, max]) => min <= rank && rank <= max);
}

/** Whether `intervals` has a rank that `others` lacks. The lowest such rank starts an interval or follows another. */
export function exceeds(intervals: readonly Interval[], others: readonly Interval[]): boolean {
  const starts = [0, ...intervals.map(([min]) => min), ...others.map(([, max]) => max + 1)];
  return starts.some((rank) => rank >= 0 && rank < Infinity && includes(intervals, rank) && !includes(others, rank));
}

export function rankCell(alternatives: readonly RankAlternative[], span: Span): RankCell {
  const formula = { kind: 'formula', alternatives, span } as const;
  const intervals = intervalsOf(formula);
  if (intervals.flat().some(Number.isNaN)) return formula;
  const [min, max] = [Math.min(...intervals.map(([from]) => from)), Math.max(...intervals.map(([, to]) => to))];
  return { kind: 'range', min, ...(max < Infinity && { max }), ...(intervals.length > 1 && { alternatives }), span };
}
