import { inlineRanks, namesInCell } from '../../model/cell-expressions.js';
import type { Expression } from '../../model/steps.js';
import { type RankCell, type Row, sameAsChain, type Table, type TypeCell } from '../../model/table.js';

/** What a change does to the set that a cell allows or requires. `shifts` adds some and takes others away. */
export type Effect = 'widens' | 'narrows' | 'shifts' | 'none' | 'unknown';

/** A cell, with what it needs to be understood. */
export interface Placed<Cell> {
  readonly cell: Cell;
  readonly table: Table;
  readonly dataTypes: readonly string[];
}

/** The data type or the rank of each operand that a cell names. */
type Choice<Value> = (name: string) => Value;

type Interval = readonly [min: number, max: number];

/** Sums and maxima of ranks bend only near their constants, so small ranks and one large one show every case. */
const RANKS = [0, 1, 2, 3, 4, 5, 6, 7, 8, 1000];
const MAX_CHOICES = 100_000;

function effectOf(cases: readonly (readonly [gains: boolean, loses: boolean])[]): Effect {
  const loses = cases.some(([, lost]) => lost);
  if (cases.some(([gained]) => gained)) return loses ? 'shifts' : 'widens';
  return loses ? 'narrows' : 'none';
}

/** The last row of a chain of "same as". */
function rootOf(name: string, column: 'types' | 'ranks', { inputs }: Table): Row | undefined {
  const row = inputs.find((each) => each.name === name);
  return row && sameAsChain(row, column, inputs).last;
}

/** Every way to give the named operands one of their values. None where there are too many. */
function choices<Value>(
  names: readonly string[],
  column: 'types' | 'ranks',
  table: Table,
  valuesOf: (row?: Row) => readonly Value[],
): Choice<Value>[] {
  const roots = new Map(names.map((name) => [name, rootOf(name, column, table) ?? name]));
  let all = [new Map<Row | string | undefined, Value>()];
  for (const root of new Set(roots.values())) {
    const values = valuesOf(typeof root === 'string' ? undefined : root);
    if (all.length * values.length > MAX_CHOICES) return [];
    all = all.flatMap((choice) => values.map((value) => new Map(choice).set(root, value)));
  }
  return all.map((choice) => (name) => choice.get(roots.get(name)) as Value);
}

export function typesEffect(old: Placed<TypeCell>, now: Placed<TypeCell>): Effect {
  if (old.cell.kind === 'open' || now.cell.kind === 'open') return 'unknown';
  const listed = (cell: TypeCell | undefined, all: readonly string[]): readonly string[] =>
    cell?.kind === 'list' ? [...cell.types, ...(cell.undeclared ?? [])] : all;
  const names = [old.cell, now.cell].flatMap((cell) => (cell.kind === 'same' ? [cell.as] : []));
  const cases = choices(names, 'types', now.table, (row) => listed(row?.types, now.dataTypes)).map((typeOf) => {
    const allowed = ({ cell, dataTypes }: Placed<TypeCell>): readonly string[] =>
      cell.kind === 'same' ? [typeOf(cell.as)] : listed(cell, dataTypes);
    const [before, after] = [allowed(old), allowed(now)];
    return [after.some((type) => !before.includes(type)), before.some((type) => !after.includes(type))] as const;
  });
  return cases.length > 0 ? effectOf(cases) : 'unknown';
}

/** NaN for a formula that needs more than the operands' ranks. */
function evaluate(node: Expression, rankOf: Choice<number>): number {
  if (node.kind === 'literal' && typeof node.value === 'number') return node.value;
  if (node.kind === 'member' && node.member === 'rank' && node.tensor.kind === 'name') return rankOf(node.tensor.name);
  if (node.kind === 'binary' && (node.operator === '+' || node.operator === '-')) {
    return evaluate(node.left, rankOf) + (node.operator === '+' ? 1 : -1) * evaluate(node.right, rankOf);
  }
  if (node.kind === 'builtin' && (node.name === 'max' || node.name === 'min')) {
    return Math[node.name](...node.args.map((argument) => evaluate(argument, rankOf)));
  }
  return Number.NaN;
}

function intervalOf(cell: RankCell, rankOf: Choice<number>): Interval {
  switch (cell.kind) {
    case 'range':
      return [cell.min, cell.max ?? Infinity];
    case 'same':
      return [rankOf(cell.as), rankOf(cell.as)];
    case 'exactly':
      return [Math.max(0, evaluate(cell.rank, rankOf)), evaluate(cell.rank, rankOf)];
    case 'between':
      return [Math.max(0, evaluate(cell.min, rankOf)), cell.max ? evaluate(cell.max, rankOf) : Infinity];
    case 'open':
      return [Number.NaN, Number.NaN];
  }
}

function ranksOf(row?: Row): number[] {
  if (row?.ranks.kind !== 'range') return RANKS;
  const { min, max = Infinity } = row.ranks;
  return [...new Set([min, ...RANKS, max])].filter((rank) => rank >= min && rank <= max && rank < Infinity);
}

export function ranksEffect(old: Placed<RankCell>, now: Placed<RankCell>): Effect {
  const [before, after] = [inlineRanks(old.cell), inlineRanks(now.cell)];
  if (before.kind === 'open' || after.kind === 'open') return 'unknown';
  const exceeds = ([a, b]: Interval, [c, d]: Interval): boolean => a <= b && (a < c || b > d);
  const intervals = choices([before, after].flatMap(namesInCell), 'ranks', now.table, ranksOf).map(
    (rankOf) => [intervalOf(before, rankOf), intervalOf(after, rankOf)] as const,
  );
  if (intervals.length > 0 && !intervals.flat(2).some(Number.isNaN)) {
    return effectOf(intervals.map(([a, b]) => [exceeds(b, a), exceeds(a, b)]));
  }
  // Whatever a formula gives, N allows it.
  const isAny = (cell: RankCell): boolean => cell.kind === 'range' && cell.min === 0 && cell.max === undefined;
  if (isAny(before)) return 'narrows';
  return isAny(after) ? 'widens' : 'unknown';
}
