import type { Span } from '../base/source.js';
import type { Expression } from './steps.js';

/** A cell that is missing, unreadable or left to the steps. It allows anything, and nothing is claimed of it. */
export interface OpenCell {
  readonly kind: 'open';
  readonly text: string;
}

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
}

/** `N` is 0 with no `max`, and `4` is 4 to 4. */
export interface RankRange {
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
  /** The row stands for each item of a list. A variadic output is the last, and takes all that remain. */
  readonly variadic: boolean;
  /** The options dictionary that an input's row links to. */
  readonly dictionary?: string;
  /** An output exists only when this holds. */
  readonly when?: Expression;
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
  /** In a document, the whole element. In definitions, the `op` value. */
  readonly span: Span;
}

/** The rows that `same as` leads through, `row` first. `loopsTo` is the one that it comes back to, if it does. */
export function sameAsChain(
  row: Row,
  column: 'types' | 'ranks',
  inputs: readonly Row[],
): { rows: Row[]; last: Row; loopsTo?: Row } {
  const byName = new Map(inputs.map((input) => [input.name, input]));
  const rows = new Set([row]);
  for (let last = row; ; ) {
    const cell = last[column];
    const next = cell.kind === 'same' ? byName.get(cell.as) : undefined;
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
