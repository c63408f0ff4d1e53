import type { Span } from '../base/source.js';
import type { Expression } from './steps.js';

/** A cell that is missing, unreadable or marked as unchecked. It allows anything, so there is nothing to prove. */
type OpenCell = { readonly kind: 'open'; readonly text: string };

/** Stands in for a cell that is missing or could not be read. */
export const emptyCell = (span: Span): OpenCell & { readonly span: Span } => ({ kind: 'open', text: '', span });

/** A `same as` cell. For a variadic input it means the first item. If the input is omitted, it allows anything. */
type SameCell = { readonly kind: 'same'; readonly as: string };

export interface TypeList {
  readonly kind: 'list';
  readonly types: readonly string[];
  /** Names in a document's cell that are not declared data types. No call can have one of them. */
  readonly undeclared?: readonly string[];
  /** The list as the definition writes it, if it names a type set or `any`. `types` has those expanded. */
  readonly written?: readonly string[];
  /** The inputs whose data types the cell also allows, as in `[int32, same as x]`. */
  readonly sameAs?: readonly string[];
  /** The type variable that the cell names. In a call, all rows with the same variable must have the same type. */
  readonly variable?: string;
}

/** The types that a variable may stand for. */
export type VariableTypes = TypeList & { readonly variable: string; readonly span: Span };

export type Variables = ReadonlyMap<string, VariableTypes>;

/** One allowed combination of types for several type variables. */
export interface Combination {
  readonly label?: string;
  /** Each combination of a table has the same variables, in the same order. */
  readonly cells: readonly VariableTypes[];
  readonly span: Span;
}

/** One rank, or a range of them if it has `to`. A `name` in its expressions refers to an argument of the call. */
export interface RankAlternative {
  readonly from: Expression;
  readonly to?: Expression | 'N';
}

/** Ranks that are the same in every call. The cell `N` has `min` 0 and no `max`, and the cell `4` has both set to 4. */
interface RankRange {
  readonly kind: 'range';
  readonly min: number;
  readonly max?: number;
  /** Set for a cell such as `2 or 4`, which may not allow every rank between `min` and `max`. */
  readonly alternatives?: readonly RankAlternative[];
}

/** Ranks that depend on the call, as some bound of the alternatives is not a fixed rank. */
type RankFormula = { readonly kind: 'formula'; readonly alternatives: readonly RankAlternative[] };

export type TypeCell = { readonly span: Span } & ({ readonly kind: 'any' } | TypeList | SameCell | OpenCell);
export type RankCell = { readonly span: Span } & (RankRange | RankFormula | SameCell | OpenCell);

export type Column = 'types' | 'ranks';

export interface Row {
  /** An input's parameter name; for an output, such as `output`, `outputs[0]`, or `outputs` if variadic. */
  readonly name: string;
  readonly span: Span;
  readonly types: TypeCell;
  readonly ranks: RankCell;
  /** What every implementation must support. Readers fill in what is inherited through `same as`. */
  readonly requiredTypes?: TypeList & { readonly span: Span };
  readonly requiredRanks?: RankRange & { readonly span: Span };
  /** A document's cells of required types and ranks that did not yield `requiredTypes` or `requiredRanks`. */
  readonly openRequired?: readonly { readonly column: 'requiredTypes' | 'requiredRanks'; readonly span: Span }[];
  /** The row stands for each item of a list. A variadic output is the last, and takes all that remain. */
  readonly variadic: boolean;
  /** The input is a constant, so a call gives its elements as well as its type and shape. */
  readonly constant?: boolean;
  /** The options dictionary that an input's row links to. */
  readonly dictionary?: string;
  /** The condition under which this output exists. */
  readonly when?: Expression;
  /** A caller need not request this output. The steps return it regardless. */
  readonly optional?: boolean;
}

export interface Table {
  /** The whole HTML id, with its prefix. */
  readonly id: string;
  /** A custom caption, as plain text. The default caption lists the operators. */
  readonly caption?: string;
  readonly ops: readonly string[];
  readonly inputs: readonly Row[];
  /** A document's table may have no output rows. It then makes no claim about the outputs. */
  readonly outputs: readonly Row[];
  readonly typeVariables?: readonly VariableTypes[];
  /** The attributes whose type is a type variable. They are checked like inputs, but are not rendered as rows. */
  readonly typedAttributes?: readonly Row[];
  /** If this is present, the types of a call's type variables must match one of these combinations. */
  readonly combinations?: readonly Combination[];
  /** In a document, this covers the whole table element. In a definition, it covers the value of `op`. */
  readonly span: Span;
}

export function rowNamed(table: Table | undefined, name: string): Row | undefined {
  return table && [...table.inputs, ...table.outputs].find((row) => row.name === name);
}

export function variableIn(cell: TypeCell | RankCell): string | undefined {
  return cell.kind === 'list' ? cell.variable : undefined;
}

export function hasComputedRanks({ ranks }: Row): boolean {
  return ranks.kind === 'formula';
}

/** The names that follow `same as` in a cell, including those inside a list of types. */
export function sameAsNames(cell: TypeCell | RankCell): readonly string[] {
  if (cell.kind === 'list') return cell.sameAs ?? [];
  return cell.kind === 'same' ? [cell.as] : [];
}

/** The rows before `end` that use a type variable. In a call, the first one present gives the variable its type. */
export function rowsNaming(variable: string, table: Table, end?: Row): Row[] {
  const rows = [...table.inputs, ...(table.typedAttributes ?? []), ...table.outputs];
  const stop = end ? rows.findIndex(({ name }) => name === end.name) : rows.length;
  return rows.slice(0, stop).filter(({ types }) => variableIn(types) === variable);
}

/** All data types that a cell can allow, following `same as`. Returns undefined if it allows any type. */
export function listedTypes(cell: TypeCell, table: Table, seen = new Set<TypeCell>()): readonly string[] | undefined {
  if (cell.kind === 'any' || cell.kind === 'open' || seen.has(cell)) return undefined;
  const types = new Set(cell.kind === 'list' ? cell.types : []);
  for (const name of sameAsNames(cell)) {
    const other = [...table.inputs, ...(table.typedAttributes ?? [])].find((row) => row.name === name);
    const taken = other && listedTypes(other.types, table, new Set(seen).add(cell));
    if (!taken) return undefined;
    for (const type of taken) types.add(type);
  }
  return [...types];
}

/** If the rows form a cycle, `loopsTo` is the row that is reached twice. */
type Chain = { readonly rows: Row[]; readonly last: Row; readonly loopsTo?: Row };

/** Follows `same as` from `row`. A type variable counts as `same as` the first input that uses it. */
export function sameAsChain(row: Row, column: Column, inputs: readonly Row[]): Chain {
  const byName = new Map(inputs.map((input) => [input.name, input]));
  const rows = new Set([row]);
  for (let last = row; ; ) {
    const cell = last[column];
    const variable = variableIn(cell);
    const first = variable === undefined ? undefined : inputs.find(({ types }) => variableIn(types) === variable);
    if (first === last) return { rows: [...rows], last };
    const next = cell.kind === 'same' ? byName.get(cell.as) : first;
    if (!next || rows.has(next)) return { rows: [...rows], last, loopsTo: next };
    rows.add(next);
    last = next;
  }
}

/**
 * Follows `same as` to the row that states the constraint, which may be `row` itself. Returns undefined if the chain
 * breaks off or runs in a circle of several rows.
 */
export function sourceOf(table: Table, row: Row, column: Column): Row | undefined {
  const { last, loopsTo } = sameAsChain(row, column, table.inputs);
  return last[column].kind !== 'same' || loopsTo === last ? last : undefined;
}
