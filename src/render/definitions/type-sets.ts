import { groupBy } from '../../base/collections.js';
import { capital, inWords } from '../../base/wording.js';
import type { Specification } from '../../model/specification.js';
import type { Table, TypeCell } from '../../model/table.js';
import type { TypeSets } from '../../read/yaml/read-types.js';
import { flowList } from './yaml.js';

/** The sets that each column may name. No set is in both, so that allowing a data type never makes it required. */
export type SetsByColumn = Readonly<Record<'allowed' | 'required', TypeSets>>;

/** A list of data types becomes a named type set if at least this many cells of one column have it. */
const MIN_USES = 3;

/** A name lists at most this many members, unless it can't be made shorter. */
const MAX_MEMBERS = 4;

interface TypeListUse {
  readonly cell: Extract<TypeCell, { kind: 'list' }>;
  readonly operand: string;
  readonly column: keyof SetsByColumn;
}

export function typeListsIn({ inputs, outputs }: Table): TypeListUse[] {
  return [...inputs, ...outputs].flatMap(({ name: operand, types, requiredTypes }): TypeListUse[] => [
    ...(types.kind === 'list' ? [{ cell: types, operand, column: 'allowed' } as const] : []),
    ...(requiredTypes ? [{ cell: requiredTypes, operand, column: 'required' } as const] : []),
  ]);
}

/** Gives a word for each type, except that all the `floatN` types together are "floats", and so on. */
function typesInWords(types: readonly string[], dataTypes: readonly string[]): string[] {
  const stemOf = (type: string): string => (type.includes('float') ? 'float' : type.replace(/\d.*/, ''));
  const words = types.map((type) => {
    const stem = stemOf(type);
    const kin = dataTypes.filter((other) => stemOf(other) === stem);
    return stem.length > 2 && kin.length > 1 && kin.every((other) => types.includes(other)) ? `${stem}s` : type;
  });
  return [...new Set(words)];
}

/** Names a list for its members, or a long one for the types that it lacks: `floatsAndInt32`, `allButInt8`. */
function nameOf(uses: readonly [TypeListUse, ...TypeListUse[]], dataTypes: readonly string[]): string {
  const [{ cell, column }] = uses;
  const others = dataTypes.filter((type) => !cell.types.includes(type));
  const [members, rest] = [typesInWords(cell.types, dataTypes), typesInWords(others, dataTypes)];
  const isLong = members.length > Math.max(MAX_MEMBERS, rest.length) && rest.length > 0;
  const shorter = isLong ? `all but ${inWords(rest, 'and')}` : inWords(members, 'and');
  const words = uses.every(({ operand }) => /^ind(ex|ices)$/.test(operand)) ? 'index types' : shorter;
  const [first = '', ...more] = `${column === 'required' ? 'required ' : ''}${words}`.match(/\w+/g) ?? [];
  return first.replace(/^\d|^$/, 'types$&') + more.map(capital).join('');
}

/** Makes a type set of each list of data types that a column repeats. Short sets come first, for others to include. */
export function repeatedLists({ tables, dataTypes }: Specification): SetsByColumn {
  const uses = tables.flatMap(typeListsIn).filter(({ cell }) => cell.types.length > 1 && !cell.undeclared?.length);
  uses.sort((a, b) => a.cell.types.length - b.cell.types.length);
  const sets = { allowed: new Map<string, readonly string[]>(), required: new Map<string, readonly string[]>() };
  for (const own of groupBy(uses, ({ cell, column }) => `${column} ${cell.types}`).values()) {
    if (own.length < MIN_USES) continue;
    let name = nameOf(own, dataTypes);
    while (sets.allowed.has(name) || sets.required.has(name) || dataTypes.includes(name)) name += '_';
    sets[own[0].column].set(name, own[0].cell.types);
  }
  return sets;
}

/** The names that the cells of one column have as they are written, which include those of type sets. */
export function namesIn(column: keyof SetsByColumn, { tables }: Specification): Set<string> {
  const uses = tables.flatMap(typeListsIn).filter((use) => use.column === column);
  return new Set(uses.flatMap(({ cell }) => cell.written ?? []));
}

/** Gives each set to the column that uses it in `definitions`. One that both use, or neither, goes to the allowed. */
export function byColumn(sets: TypeSets, definitions: Specification): SetsByColumn {
  const [allowed, required] = [namesIn('allowed', definitions), namesIn('required', definitions)];
  const groups = groupBy(sets, ([name]) => required.has(name) && !allowed.has(name));
  return { allowed: new Map(groups.get(false)), required: new Map(groups.get(true)) };
}

/** Replaces each run of types that equals a set with that set's name, preferring the longest set. The order stays. */
export function withSetNames(types: readonly string[], sets: TypeSets): string[] {
  if (types.length === 0) return [];
  const leading = [...sets].filter(([, own]) => own.length > 1 && own.every((type, index) => type === types[index]));
  const [name, run] = leading.sort(([, a], [, b]) => b.length - a.length)[0] ?? [types[0] as string, [types[0]]];
  return [name, ...withSetNames(types.slice(run.length), sets)];
}

/** Gives the value of `typeSets` in optable.yaml. A set names an earlier set of its column that it starts with. */
export function typeSetsValue({ allowed, required }: SetsByColumn): Map<string, unknown> {
  const nested = (sets: TypeSets): [string, unknown][] =>
    [...sets].map(([name, types], index) => {
      const leading = [...sets].slice(0, index).filter(([, [first]]) => first === types[0]);
      return [name, flowList(withSetNames(types, new Map(leading)))];
    });
  return new Map([...nested(allowed), ...nested(required)]);
}
