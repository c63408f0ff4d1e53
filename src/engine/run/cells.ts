import { compare, formatNumber, type Num } from '../../base/number.js';
import { inWords } from '../../base/wording.js';
import type { Operator } from '../../model/specification.js';
import type { Expression } from '../../model/steps.js';
import type { RankCell, Row, Table, TypeCell } from '../../model/table.js';
import { isList, Tensor, type Value } from '../../model/value.js';
import { asBoolean, asNumber, asString } from './halt.js';

export type Column = 'types' | 'ranks';

/** A call's arguments as they were given, whatever its steps have assigned since. */
export interface CellScope {
  readonly args: ReadonlyMap<string, Value>;
  evaluateCell(node: Expression): Value;
}

/** An operand that a cell does not allow. */
export interface Breach {
  readonly row: Row;
  readonly column: Column;
  /** In words, such as `rank 1 to 2` or `float32 or float16`. */
  readonly allowed: string;
  readonly found: string;
  /** The data type or the rank itself. */
  readonly value: Value;
}

interface RankLimits {
  readonly min: Num;
  readonly max?: Num;
}

function named(name: string, { args }: CellScope): Value | undefined {
  const value = args.get(name);
  return isList(value) ? value[0] : value;
}

function allowedTypes(cell: TypeCell, scope: CellScope): readonly string[] | undefined {
  if (cell.kind === 'list') return cell.types;
  const other = cell.kind === 'same' ? named(cell.as, scope) : undefined;
  if (other instanceof Tensor) return [other.dataType];
  return typeof other === 'string' ? [other] : undefined;
}

function allowedRanks(cell: RankCell, scope: CellScope): RankLimits | undefined {
  const number = (node: Expression): Num => asNumber(scope.evaluateCell(node), node.span);
  const only = (rank: Num): RankLimits => ({ min: rank, max: rank });
  if (cell.kind === 'range') return cell;
  if (cell.kind === 'exactly') return only(number(cell.rank));
  if (cell.kind === 'between') return { min: number(cell.min), max: cell.max && number(cell.max) };
  const other = cell.kind === 'same' ? named(cell.as, scope) : undefined;
  return other instanceof Tensor ? only(other.shape.length) : undefined;
}

function describeRanks({ min, max }: RankLimits): string {
  if (max === undefined) return `rank ${formatNumber(min)} or more`;
  return `rank ${formatNumber(min)}${compare(min, max) === 0 ? '' : ` to ${formatNumber(max)}`}`;
}

/** How a data type or a rank falls outside a cell, if it does. */
export function breachOf(row: Row, column: Column, value: Value, scope: CellScope): Breach | undefined {
  if (column === 'types') {
    const found = asString(value, row.types.span);
    const types = allowedTypes(row.types, scope);
    return !types || types.includes(found) ? undefined : { row, column, allowed: inWords(types, 'or'), found, value };
  }
  const rank = asNumber(value, row.ranks.span);
  const limits = allowedRanks(row.ranks, scope);
  if (!limits || (compare(rank, limits.min) >= 0 && compare(rank, limits.max ?? Infinity) <= 0)) return undefined;
  return { row, column, allowed: describeRanks(limits), found: `rank ${formatNumber(rank)}`, value };
}

export function breachByOperands(
  row: Row,
  column: Column,
  operands: Value | undefined,
  scope: CellScope,
): Breach | undefined {
  for (const operand of isList(operands) ? operands : [operands]) {
    if (!(operand instanceof Tensor)) continue;
    const breach = breachOf(row, column, column === 'types' ? operand.dataType : operand.shape.length, scope);
    if (breach) return breach;
  }
  return undefined;
}

/** Cells with an expression come last, so that they may rely on the plain ones. */
export function inputCells({ inputs }: Table): readonly (readonly [Row, Column])[] {
  const computed = ({ ranks }: Row): boolean => ranks.kind === 'exactly' || ranks.kind === 'between';
  const byRanks = [...inputs.filter((row) => !computed(row)), ...inputs.filter(computed)];
  return [...inputs.map((row) => [row, 'types'] as const), ...byRanks.map((row) => [row, 'ranks'] as const)];
}

/** The input cells that reject a call before the steps run. */
export function bindingCells({ table, algorithm }: Operator): readonly (readonly [Row, Column])[] {
  return table && algorithm?.cellsRejectFirst ? inputCells(table) : [];
}

/** The output rows that this call has. */
export function presentOutputs({ outputs }: Table, scope: CellScope): readonly Row[] {
  return outputs.filter(({ when }) => !when || asBoolean(scope.evaluateCell(when), when.span));
}

/** Pairs rows with the outputs that they describe, or gives undefined where their numbers disagree. */
export function matchOutputs<Output>(
  rows: readonly Row[],
  outputs: readonly Output[],
): [Row, readonly Output[]][] | undefined {
  const open = rows.at(-1)?.variadic;
  if (open ? outputs.length < rows.length - 1 : outputs.length !== rows.length) return undefined;
  return rows.map((row, index) => [
    row,
    outputs.slice(index, open && index === rows.length - 1 ? undefined : index + 1),
  ]);
}
