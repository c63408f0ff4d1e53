import { inlineRanks, namesInCell } from '../../model/cell-expressions.js';
import { exceeds, type Interval, includes, intervalsOf } from '../../model/ranks.js';
import { type Expression, operandsOf } from '../../model/steps.js';
import type { Column, RankCell, Row, Table, TypeCell } from '../../model/table.js';
import { listedTypes, rowsNaming, sameAsChain, sameAsNames, variableIn } from '../../model/table.js';

/** What a change does to the set that a cell allows or requires. `shifts` adds some values and removes others. */
export type Effect = 'widens' | 'narrows' | 'shifts' | 'none' | 'unknown';

export interface TableContext {
  readonly table: Table;
  readonly dataTypes: readonly string[];
  /** The optional arguments without a default, which a call may lack entirely. */
  readonly absent: readonly string[];
}

/** A row together with its table, which is needed to resolve `same as` and type variables. */
export interface RowInTable extends TableContext {
  readonly row: Row;
}

/** An assignment of a data type or a rank to each operand that a cell names. */
type Choice<Value> = (name: string) => Value;

/** Sums and maxima of ranks change slope only near small constants, so small ranks and one large one suffice. */
const RANKS = [0, 1, 2, 3, 4, 5, 6, 7, 8, 1000];
const MAX_CHOICES = 100_000;

type Case = readonly [gains: boolean, loses: boolean];

function effectOf(cases: readonly Case[]): Effect {
  const loses = cases.some(([, lost]) => lost);
  if (cases.some(([gained]) => gained)) return loses ? 'shifts' : 'widens';
  return loses ? 'narrows' : 'none';
}

function compareSets(before: ReadonlySet<string>, after: ReadonlySet<string>): Case {
  return [[...after].some((each) => !before.has(each)), [...before].some((each) => !after.has(each))];
}

/** Lists every way to pick one value from each list. The result is empty if there would be too many. */
function picks<Value>(lists: readonly (readonly Value[])[]): Value[][] {
  if (lists.reduce((count, { length }) => count * length, 1) > MAX_CHOICES) return [];
  return lists.reduce<Value[][]>((all, list) => all.flatMap((start) => list.map((value) => [...start, value])), [[]]);
}

/** Lists every assignment of values to the named operands. The list is empty if there would be too many. */
function choices<Value>(
  names: readonly string[],
  column: Column,
  { table, absent }: TableContext,
  valuesOf: (row?: Row) => readonly Value[],
): Choice<Value>[] {
  // Operands that `same as` ties together share one value, which belongs to the row at the end of their chain. An input
  // that may be omitted ends a chain, as it then ties nothing.
  const present = table.inputs.filter(({ name }) => !absent.includes(name));
  const rootOf = (name: string): Row | string => {
    const row = table.inputs.find((each) => each.name === name);
    return row ? sameAsChain(row, column, present).last : name;
  };
  const roots = [...new Set(names.map(rootOf))];
  const places = new Map(names.map((name) => [name, roots.indexOf(rootOf(name))]));
  const values = roots.map((root) => valuesOf(typeof root === 'string' ? undefined : root));
  return picks(values).map((pick) => (name) => pick[places.get(name) ?? -1] as Value);
}

/** Gives two cells as they are, and as they act without each optional input that they name: `same as` it is `any`. */
function withOmissions<Cell extends TypeCell | RankCell>(a: Cell, b: Cell, any: Cell, now: RowInTable): [Cell, Cell][] {
  const omitted = [a, b].flatMap(sameAsNames).filter((name) => name !== now.row.name && now.absent.includes(name));
  const lacking = (name: string, cell: Cell): Cell => (sameAsNames(cell).includes(name) ? any : cell);
  return [[a, b], ...omitted.map((name): [Cell, Cell] => [lacking(name, a), lacking(name, b)])];
}

/** Lists the operands that must have the same data type as this row because they share its type variable. */
function tiesOf({ row, table }: RowInTable): string[] | undefined {
  const variable = variableIn(row.types);
  if (variable === undefined) return undefined;
  return [...rowsNaming(variable, table, row), ...(row.variadic ? [row] : [])].map(({ name }) => name);
}

/** Rewrites a cell with a type variable as an equivalent list or `same as` cell. Undefined if there is none. */
function withoutVariable(placed: RowInTable): TypeCell | undefined {
  const { row, absent } = placed;
  const ties = tiesOf(placed) ?? [];
  const as = ties.find((name) => name !== row.name && !absent.includes(name));
  if (ties.length === 0) return row.types;
  return as === undefined ? undefined : { kind: 'same', as, span: row.types.span };
}

const undeclaredIn = (cell: TypeCell): readonly string[] => (cell.kind === 'list' && cell.undeclared) || [];

export function typesEffect(old: RowInTable, now: RowInTable): Effect {
  const tiedAlike = tiesOf(old)?.join() === tiesOf(now)?.join();
  const [oldCell, newCell] = [old, now].map((side) => withoutVariable(side) ?? (tiedAlike && side.row.types));
  if (!oldCell || !newCell || oldCell.kind === 'open' || newCell.kind === 'open') return 'unknown';
  const names = [oldCell, newCell].flatMap(sameAsNames);
  const typesOf = (row?: Row): readonly string[] =>
    row ? [...(listedTypes(row.types, now.table) ?? now.dataTypes), ...undeclaredIn(row.types)] : now.dataTypes;
  const allowed = (cell: TypeCell, { dataTypes }: TableContext, typeOf: Choice<string>): Set<string> => {
    const own = cell.kind === 'list' ? [...cell.types, ...undeclaredIn(cell)] : [];
    return new Set(cell.kind === 'any' ? dataTypes : [...own, ...sameAsNames(cell).map(typeOf)]);
  };
  const pairs = withOmissions<TypeCell>(oldCell, newCell, { kind: 'any', span: newCell.span }, now);
  const cases = choices(names, 'types', now, typesOf).flatMap((typeOf) =>
    pairs.map(([a, b]) => compareSets(allowed(a, old, typeOf), allowed(b, now, typeOf))),
  );
  return cases.length > 0 ? effectOf(cases) : 'unknown';
}

/** Lists the choices of types for `variables` that a table allows. Undefined if one is unknown or they are many. */
function typeChoices({ typeVariables, combinations }: Table, variables: readonly string[]): Set<string> | undefined {
  const all = new Set<string>();
  for (const { cells } of combinations ?? [{ cells: [] }]) {
    const defined = [...cells, ...(typeVariables ?? [])];
    const own = picks(variables.map((name) => defined.find(({ variable }) => variable === name)?.types ?? []));
    if (own.length === 0 || all.size + own.length > MAX_CHOICES) return undefined;
    for (const types of own) all.add(types.join(' '));
  }
  return all;
}

export function combinationsEffect(old: Table, now: Table): Effect {
  const columns = [old, now].flatMap(({ combinations }) => combinations?.[0]?.cells ?? []);
  const variables = [...new Set(columns.map(({ variable }) => variable))];
  const [before, after] = [old, now].map((table) => typeChoices(table, variables));
  return before && after ? effectOf([compareSets(before, after)]) : 'unknown';
}

/** Evaluates a rank formula. The result is NaN if the formula needs more than the operands' ranks. */
function evaluate(node: Expression, rankOf: Choice<number>): number {
  if (node.kind === 'literal' && typeof node.value === 'number') return node.value;
  if (node.kind === 'member' && node.member === 'rank' && node.tensor.kind === 'name') return rankOf(node.tensor.name);
  const operands = operandsOf(node).map((operand) => evaluate(operand, rankOf));
  if (node.kind === 'binary' && node.operator === '+') return operands.reduce((a, b) => a + b);
  if (node.kind === 'binary' && node.operator === '-') return operands.reduce((a, b) => a - b);
  if (node.kind === 'builtin' && (node.name === 'max' || node.name === 'min')) return Math[node.name](...operands);
  return Number.NaN;
}

function allowedIn(cell: RankCell, rankOf: Choice<number>): Interval[] {
  if (cell.kind === 'same') return [[rankOf(cell.as), rankOf(cell.as)]];
  return intervalsOf(cell, (node) => evaluate(node, rankOf));
}

function ranksOf(row?: Row): number[] {
  if (row?.ranks.kind !== 'range') return RANKS;
  const allowed = intervalsOf(row.ranks);
  return [...new Set([...allowed.flat(), ...RANKS])].filter((rank) => includes(allowed, rank) && rank < Infinity);
}

export function ranksEffect(old: RowInTable, now: RowInTable): Effect {
  const [before, after] = [inlineRanks(old.row.ranks), inlineRanks(now.row.ranks)];
  if (before.kind === 'open' || after.kind === 'open') return 'unknown';
  const pairs = withOmissions<RankCell>(before, after, { kind: 'range', min: 0, span: after.span }, now);
  const intervals = choices([before, after].flatMap(namesInCell), 'ranks', now, ranksOf).flatMap((rankOf) =>
    pairs.map(([a, b]) => [allowedIn(a, rankOf), allowedIn(b, rankOf)] as const),
  );
  if (intervals.length > 0 && !intervals.flat(3).some(Number.isNaN)) {
    return effectOf(intervals.map(([a, b]) => [exceeds(b, a), exceeds(a, b)]));
  }
  // The formula could not be evaluated, but the cell `N` allows every rank, so it includes whatever the formula gives.
  const isAny = (cell: RankCell): boolean => cell.kind === 'range' && !exceeds([[0, Infinity]], intervalsOf(cell));
  if (isAny(before)) return 'narrows';
  return isAny(after) ? 'widens' : 'unknown';
}
