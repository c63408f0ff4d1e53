import { groupBy } from '../../base/collections.js';
import type { Specification } from '../../model/specification.js';
import type { Table, TypeCell } from '../../model/table.js';

export type TypeSets = ReadonlyMap<string, readonly string[]>;

/** A list of data types becomes a named type set if at least this many cells have it. */
const MIN_USES = 3;

interface TypeListUse {
  readonly cell: Extract<TypeCell, { kind: 'list' }>;
  /** The operand's name, followed by `Required` if the cell is in the column of required data types. */
  readonly place: readonly string[];
}

export function typeListsIn({ inputs, outputs }: Table): TypeListUse[] {
  return [...inputs, ...outputs].flatMap(({ name, types, requiredTypes }) => [
    ...(types.kind === 'list' ? [{ cell: types, place: [name] }] : []),
    ...(requiredTypes ? [{ cell: requiredTypes, place: [name, 'Required'] }] : []),
  ]);
}

/** A list of all the `floatN` types is named `floats`, and so on. Others are named for their first use: `addATypes`. */
function nameOf(types: readonly string[], firstUse: readonly string[], dataTypes: readonly string[]): string {
  const stemOf = (type: string): string => type.replace(/\d.*/, '');
  const stem = stemOf(types[0] ?? '');
  const sameStem = dataTypes.filter((type) => stemOf(type) === stem);
  if (stem.length > 2 && sameStem.toSorted().join() === types.toSorted().join()) return `${stem}s`;
  return [...firstUse, 'Types'].join(' ').replace(/\W+(\w)/g, (_, letter: string) => letter.toUpperCase());
}

/** Makes a type set of each list of data types that the tables repeat. */
export function repeatedLists({ tables, dataTypes }: Specification): TypeSets {
  const uses = tables.flatMap((table) => typeListsIn(table).map((use) => ({ ...use, op: table.ops[0] ?? 'table' })));
  const whole = uses.filter(({ cell }) => cell.types.length > 1 && !cell.undeclared?.length);
  const sets = new Map<string, readonly string[]>();
  for (const [{ cell, op, place }, ...others] of groupBy(whole, (use) => use.cell.types.join()).values()) {
    if (others.length + 1 < MIN_USES) continue;
    let name = nameOf(cell.types, [op, ...place], dataTypes);
    while (sets.has(name) || dataTypes.includes(name)) name += '_';
    sets.set(name, cell.types);
  }
  return sets;
}

/** Replaces each run of types that equals a set with that set's name, preferring the longest set. The order stays. */
export function withSetNames(types: readonly string[], sets: TypeSets): string[] {
  if (types.length === 0) return [];
  const leading = [...sets].filter(([, own]) => own.length > 1 && own.every((type, index) => type === types[index]));
  const [name, run] = leading.sort(([, a], [, b]) => b.length - a.length)[0] ?? [types[0] as string, [types[0]]];
  return [name, ...withSetNames(types.slice(run.length), sets)];
}
