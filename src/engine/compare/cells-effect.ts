import { inlineRanks, namesInCell } from '../../model/cell-expressions.js';
import type { Expression } from '../../model/steps.js';
import {
  listedTypes,
  type RankCell,
  type Row,
  rowsNaming,
  sameAsChain,
  sameAsNames,
  type Table,
  type TypeCell,
  variableIn,
} from '../../model/table.js';

/** What a change does to the set that a cell allows or requires. `shifts` adds some and takes others away. */
export type Effect = 'widens' | 'narrows' | 'shifts' | 'none' | 'unknown';

export interface Source {
  readonly table: Table;
  readonly dataTypes: readonly string[];
  /** The arguments that a call may be without. */
  readonly absent: readonly string[];
}

/** A cell, with what it needs to be understood. */
export interface Placed<Cell> extends Source {
  readonly cell: Cell;
  readonly row: Row;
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

/** The operands whose type a cell's variable makes it take. */
function tiesOf({ cell, row, table }: Placed<TypeCell>): string[] | undefined {
  const variable = variableIn(cell);
  if (variable === undefined) return undefined;
  return [...rowsNaming(variable, table, row), ...(row.variadic ? [row] : [])].map(({ name }) => name);
}

/** The list or the `same as` that says just what a variable's cell does, if there is one. */
function withoutVariable(placed: Placed<TypeCell>): TypeCell | undefined {
  const { cell, row, absent } = placed;
  const ties = tiesOf(placed) ?? [];
  const as = ties.find((name) => name !== row.name && !absent.includes(name));
  if (ties.length === 0) return cell;
  return as === undefined ? undefined : { kind: 'same', as, span: cell.span };
}

export function typesEffect(old: Placed<TypeCell>, now: Placed<TypeCell>): Effect {
  const tiedAlike = tiesOf(old)?.join() === tiesOf(now)?.join();
  const [oldCell, newCell] = [old, now].map((side) => withoutVariable(side) ?? (tiedAlike ? side.cell : undefined));
  if (!oldCell || !newCell || oldCell.kind === 'open' || newCell.kind === 'open') return 'unknown';
  const names = [oldCell, newCell].flatMap(sameAsNames);
  const typesOf = (row?: Row): readonly string[] => {
    const undeclared = row?.types.kind === 'list' ? (row.types.undeclared ?? []) : [];
    return [...((row && listedTypes(row.types, now.table)) ?? now.dataTypes), ...undeclared];
  };
  const cases = choices(names, 'types', now.table, typesOf).map((typeOf) => {
    const allowed = (cell: TypeCell, { dataTypes }: Source): readonly string[] => {
      const own = cell.kind === 'list' ? [...cell.types, ...(cell.undeclared ?? [])] : [];
      return cell.kind === 'any' ? dataTypes : [...own, ...sameAsNames(cell).map(typeOf)];
    };
    const [before, after] = [allowed(oldCell, old), allowed(newCell, now)];
    return [after.some((type) => !before.includes(type)), before.some((type) => !after.includes(type))] as const;
  });
  return cases.length > 0 ? effectOf(cases) : 'unknown';
}

/** Each choice of types for `variables` that a table allows. Undefined if it lacks one, or there are too many. */
function typeChoices({ typeVariables, combinations }: Table, variables: readonly string[]): Set<string> | undefined {
  const all = new Set<string>();
  for (const { cells } of combinations ?? [{ cells: [] }]) {
    let partial = [''];
    for (const name of variables) {
      const types = [...cells, ...(typeVariables ?? [])].find(({ variable }) => variable === name)?.types;
      if (!types || all.size + partial.length * types.length > MAX_CHOICES) return undefined;
      partial = partial.flatMap((start) => types.map((type) => `${start} ${type}`));
    }
    for (const choice of partial) all.add(choice);
  }
  return all;
}

export function combinationsEffect(old: Table, now: Table): Effect {
  const columns = [old, now].flatMap(({ combinations }) => combinations?.[0]?.cells ?? []);
  const variables = [...new Set(columns.map(({ variable }) => variable))];
  const [before, after] = [old, now].map((table) => typeChoices(table, variables));
  if (!before || !after) return 'unknown';
  return effectOf([[[...after].some((each) => !before.has(each)), [...before].some((each) => !after.has(each))]]);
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
