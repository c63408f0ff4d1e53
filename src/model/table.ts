import type { Span } from '../base/source.js';
import type { Expression } from './steps.js';

/** A cell that is missing, unreadable or left to the steps. It allows anything, and nothing is claimed of it. */
export interface OpenCell {
  readonly kind: 'open';
  readonly text: string;
}

/** Stands in for a cell that is missing or could not be read. */
export const emptyCell = (span: Span): OpenCell & { readonly span: Span } => ({ kind: 'open', text: '', span });

/** Names an input. For a variadic one it means the first item; for an absent one the cell allows anything. */
export interface SameCell {
  readonly kind: 'same';
  readonly as: string;
}

export interface TypeList {
  readonly kind: 'list';
  readonly types: readonly string[];
  /** What a document's cell also lists, though it is no data type. No call can have one. */
  readonly undeclared?: readonly string[];
  /** The types as a definition writes them, where it names a set or `any`. */
  readonly written?: readonly string[];
  /** The list also allows what a `same as` of each of these does. */
  readonly sameAs?: readonly string[];
  /** The list is this type variable's. In one call, all that name a variable have one type. */
  readonly variable?: string;
}

/** The types that a variable may stand for. */
export type VariableTypes = TypeList & { readonly variable: string; readonly span: Span };

export type Variables = ReadonlyMap<string, VariableTypes>;

/** One way to choose several variables' types together. */
export interface Combination {
  readonly label?: string;
  /** Each combination of a table has the same variables, in the same order. */
  readonly cells: readonly VariableTypes[];
  readonly span: Span;
}

/** `N` is 0 with no `max`, and `4` is 4 to 4. */
interface RankRange {
  readonly kind: 'range';
  readonly min: number;
  readonly max?: number;
}

export type TypeCell = { readonly span: Span } & ({ readonly kind: 'any' } | TypeList | SameCell | OpenCell);

/** Expressions read the call's arguments by `name`. */
export type RankCell = { readonly span: Span } & (
  | RankRange
  | SameCell
  | { readonly kind: 'exactly'; readonly rank: Expression }
  | { readonly kind: 'between'; readonly min: Expression; readonly max?: Expression }
  | OpenCell
);

export interface Row {
  /** An input's parameter name; for an output, such as `output`, `outputs[0]`, or `outputs` if variadic. */
  readonly name: string;
  readonly span: Span;
  readonly types: TypeCell;
  readonly ranks: RankCell;
  /** What every implementation must support. Readers fill in what is inherited through `same as`. */
  readonly requiredTypes?: TypeList & { readonly span: Span };
  readonly requiredRanks?: RankRange & { readonly span: Span };
  /** A document's required cells that gave neither of the two above. */
  readonly openRequired?: readonly { readonly column: 'requiredTypes' | 'requiredRanks'; readonly span: Span }[];
  /** The row stands for each item of a list. A variadic output is the last, and takes all that remain. */
  readonly variadic: boolean;
  /** A call gives the input's elements. */
  readonly constant?: boolean;
  /** The options dictionary that an input's row links to. */
  readonly dictionary?: string;
  /** An output exists only when this holds. */
  readonly when?: Expression;
  /** A caller need not ask for this output. The steps give it all the same. */
  readonly optional?: boolean;
}

export interface Table {
  /** The whole HTML id, with its prefix. */
  readonly id: string;
  /** Plain text, set only where it replaces the caption that lists the operators. */
  readonly caption?: string;
  readonly ops: readonly string[];
  readonly inputs: readonly Row[];
  /** A document's table may have none, and then claims nothing. */
  readonly outputs: readonly Row[];
  readonly typeVariables?: readonly VariableTypes[];
  /** The attributes whose type is a variable. They are held to it as inputs are, but the table shows no row for them. */
  readonly typedAttributes?: readonly Row[];
  /** Where present, a call's variables must agree with one of these. */
  readonly combinations?: readonly Combination[];
  /** In a document, the whole element. In definitions, the `op` value. */
  readonly span: Span;
}

export function variableIn(cell: TypeCell | RankCell): string | undefined {
  return cell.kind === 'list' ? cell.variable : undefined;
}

/** Its ranks are given by an expression. */
export function hasComputedRanks({ ranks }: Row): boolean {
  return ranks.kind === 'exactly' || ranks.kind === 'between';
}

/** The names after `same as`, in a list too. */
export function sameAsNames(cell: TypeCell | RankCell): readonly string[] {
  if (cell.kind === 'list') return cell.sameAs ?? [];
  return cell.kind === 'same' ? [cell.as] : [];
}

/** The rows that name a type variable, up to `end`. In a call, the first that is there gives the variable its type. */
export function rowsNaming(variable: string, table: Table, end?: Row): Row[] {
  const rows = [...table.inputs, ...(table.typedAttributes ?? []), ...table.outputs];
  const before = end
    ? rows.slice(
        0,
        rows.findIndex(({ name }) => name === end.name),
      )
    : rows;
  return before.filter(({ types }) => variableIn(types) === variable);
}

/** The types that a cell lists, with those that it takes from the inputs it names. Undefined stands for any. */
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

/**
 * The rows that `same as` leads through, `row` first. `loopsTo` is the one that it comes back to, if it does.
 * A type variable leads to the first input that names it.
 */
export function sameAsChain(
  row: Row,
  column: 'types' | 'ranks',
  inputs: readonly Row[],
): { rows: Row[]; last: Row; loopsTo?: Row } {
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

/** The row whose cell a `same as` leads to, or the row itself. Undefined if it leads to no input. */
export function sourceOf(table: Table, row: Row, column: 'types' | 'ranks'): Row | undefined {
  const { last, loopsTo } = sameAsChain(row, column, table.inputs);
  return last[column].kind !== 'same' || loopsTo === last ? last : undefined;
}
