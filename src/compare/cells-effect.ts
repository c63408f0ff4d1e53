import { inlineCalls } from '../model/inline-calls.js';
import type { Expression } from '../model/steps.js';
import type { RankCell, Row, Table, TypeCell } from '../model/table.js';

/** What a change does to the set that a cell allows or requires. `shifts` adds some and takes others away. */
export type Effect = 'widens' | 'narrows' | 'shifts' | 'none' | 'unknown';

/** A cell, with what it needs to be understood. */
export interface Placed<Cell> {
  readonly cell: Cell;
  readonly table: Table;
  readonly dataTypes: readonly string[];
}

type Interval = readonly [min: number, max: number];

/** What a cell allows over all calls. It is `tied` if one call may allow less. */
interface Extent<Values> {
  readonly values: Values;
  readonly tied: boolean;
}

const ANY_RANK: Interval = [0, Infinity];
const UNBOUNDED: Interval = [-Infinity, Infinity];

function effectOf(gains: boolean, loses: boolean): Effect {
  if (gains) return loses ? 'shifts' : 'widens';
  return loses ? 'narrows' : 'none';
}

/** The last row of a chain of "same as". */
function rootOf(cell: TypeCell | RankCell, column: 'types' | 'ranks', { inputs }: Table): Row | undefined {
  const seen = new Set<Row>();
  let root: Row | undefined;
  for (let next = cell; next.kind === 'same'; next = root[column]) {
    const { as } = next;
    const row = inputs.find(({ name }) => name === as);
    if (!row || seen.has(row)) break;
    root = row;
    seen.add(row);
  }
  return root;
}

function typeExtent({ cell, table, dataTypes }: Placed<TypeCell>): Extent<readonly string[]> {
  const stated = rootOf(cell, 'types', table)?.types ?? cell;
  const values = stated.kind === 'list' ? [...stated.types, ...(stated.undeclared ?? [])] : dataTypes;
  return { values, tied: cell.kind === 'same' && values.length > 1 };
}

/** Holds every value of `node`, and perhaps more. */
function bounds(node: Expression, table: Table): Interval {
  if (node.kind === 'literal' && typeof node.value === 'number') return [node.value, node.value];
  if (node.kind === 'member' && node.member === 'rank' && node.tensor.kind === 'name') {
    const ranks = rootOf({ kind: 'same', as: node.tensor.name, span: node.span }, 'ranks', table)?.ranks;
    return ranks?.kind === 'range' ? [ranks.min, ranks.max ?? Infinity] : ANY_RANK;
  }
  if (node.kind === 'binary' && (node.operator === '+' || node.operator === '-')) {
    const [[a, b], [c, d]] = [bounds(node.left, table), bounds(node.right, table)];
    return node.operator === '+' ? [a + c, b + d] : [a - d, b - c];
  }
  if (node.kind === 'builtin' && (node.name === 'max' || node.name === 'min') && node.args.length > 1) {
    const all = node.args.map((argument) => bounds(argument, table));
    return [Math[node.name](...all.map(([min]) => min)), Math[node.name](...all.map(([, max]) => max))];
  }
  return UNBOUNDED;
}

function rankExtent({ cell, table }: Placed<RankCell>): Extent<Interval> {
  const stated = rootOf(cell, 'ranks', table)?.ranks ?? cell;
  const of = (node?: Expression): Interval => (node ? bounds(inlineCalls(node), table) : UNBOUNDED);
  let [min, max] = ANY_RANK;
  if (stated.kind === 'range') [min, max] = [stated.min, stated.max ?? Infinity];
  if (stated.kind === 'exactly') [min, max] = of(stated.rank);
  if (stated.kind === 'between') [min, max] = [of(stated.min)[0], of(stated.max)[1]];
  return { values: [Math.max(0, min), max], tied: cell.kind !== 'range' && Math.max(0, min) < max };
}

/** A tied cell is within a free one that holds all its values. No more is claimed. */
function compareExtents<Values>(old: Extent<Values>, now: Extent<Values>, within: (a: Values, b: Values) => boolean): Effect {
  const [kept, noneNew] = [within(old.values, now.values), within(now.values, old.values)];
  if (!old.tied && !now.tied) return effectOf(!noneNew, !kept);
  if (!now.tied && kept) return 'widens';
  return !old.tied && noneNew ? 'narrows' : 'unknown';
}

function haveSameRoot(old: Placed<TypeCell | RankCell>, now: Placed<TypeCell | RankCell>, column: 'types' | 'ranks'): boolean {
  const [a, b] = [old, now].map(({ cell, table }) => {
    const rank = cell.kind === 'exactly' ? inlineCalls(cell.rank) : undefined;
    const isRankOf = rank?.kind === 'member' && rank.member === 'rank' && rank.tensor.kind === 'name';
    const as = isRankOf && 'name' in rank.tensor ? rank.tensor.name : undefined;
    return rootOf(as === undefined ? cell : { kind: 'same', as, span: cell.span }, column, table)?.name;
  });
  return a !== undefined && a === b;
}

export function typesEffect(old: Placed<TypeCell>, now: Placed<TypeCell>): Effect {
  if (old.cell.kind === 'open' || now.cell.kind === 'open') return 'unknown';
  if (haveSameRoot(old, now, 'types')) return 'none';
  return compareExtents(typeExtent(old), typeExtent(now), (a, b) => a.every((type) => b.includes(type)));
}

export function ranksEffect(old: Placed<RankCell>, now: Placed<RankCell>): Effect {
  if (old.cell.kind === 'open' || now.cell.kind === 'open') return 'unknown';
  if (haveSameRoot(old, now, 'ranks')) return 'none';
  return compareExtents(rankExtent(old), rankExtent(now), ([a, b], [c, d]) => a >= c && b <= d);
}
