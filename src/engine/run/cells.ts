import { findMap } from '../../base/collections.js';
import { compare, formatNumber, type Num } from '../../base/number.js';
import { inWords } from '../../base/wording.js';
import { alternativesOf } from '../../model/ranks.js';
import type { Operator } from '../../model/specification.js';
import type { Expression } from '../../model/steps.js';
import type { Combination, RankCell, Row, Table } from '../../model/table.js';
import { type Column, hasComputedRanks, rowsNaming, sameAsNames, variableIn } from '../../model/table.js';
import { isList, Tensor, type Value } from '../../model/value.js';
import { asBoolean, asNumber, asString } from './kinds.js';

/** What a cell is evaluated against: the call's original arguments, unaffected by assignments in the steps. */
export interface CellScope {
  readonly operator: Operator;
  readonly args: ReadonlyMap<string, Value>;
  evaluateCell(node: Expression): Value;
}

/** An operand that a cell does not allow. */
export interface Breach {
  readonly row: Row;
  readonly column: Column;
  /** What the cell allows, in words, such as `rank 1 to 2` or `float32 or float16`. */
  readonly allowed: string;
  readonly found: string;
  /** The offending data type or rank. */
  readonly value: Value;
  /** The argument whose data type or rank the operand had to match, if the cell requires such a match. */
  readonly sameAs?: string;
}

type RankLimits = readonly [min: Num, max: Num];

function named(name: string, { args }: CellScope): Value | undefined {
  const value = args.get(name);
  return isList(value) ? value[0] : value;
}

function typeNamed(name: string, scope: CellScope): string | undefined {
  const value = named(name, scope);
  if (value instanceof Tensor) return value.dataType;
  return typeof value === 'string' ? value : undefined;
}

/** Finds the first row before `end` that gives the type variable a type in this call, and that type. */
function bindingOf(variable: string, scope: CellScope, end?: Row): { name: string; type: string } | undefined {
  return findMap(rowsNaming(variable, scope.operator.table as Table, end), ({ name }) => {
    const type = typeNamed(name, scope);
    return type === undefined ? undefined : { name, type };
  });
}

/** Whether every type variable of the combination has, in this call, a type that the combination lists. */
export function takesCombination({ cells }: Combination, scope: CellScope): boolean {
  return cells.every(({ variable, types }) => types.includes(bindingOf(variable, scope)?.type ?? ''));
}

interface AllowedTypes {
  readonly types: readonly string[];
  /** Words that a message appends to `types` to say why only those are allowed, such as " where x is int8". */
  readonly cause?: string;
  readonly sameAs?: string;
}

/** The types that the combinations still allow for a type variable, given the types of the rows before `row`. */
function leftByCombinations(variable: string, row: Row, scope: CellScope): AllowedTypes | undefined {
  let left = scope.operator.table?.combinations ?? [];
  const causes: string[] = [];
  for (const [at, other] of left[0]?.cells.entries() ?? []) {
    const bound = bindingOf(other.variable, scope, row);
    if (!bound) continue;
    left = left.filter(({ cells }) => cells[at]?.types.includes(bound.type));
    causes.push(`${bound.name} is ${bound.type}`);
  }
  const types = left.flatMap(({ cells }) => cells.find((cell) => cell.variable === variable)?.types ?? []);
  if (types.length === 0) return undefined;
  return { types: [...new Set(types)], cause: causes.length > 0 ? ` where ${inWords(causes, 'and')}` : undefined };
}

function allowedTypes(row: Row, scope: CellScope): AllowedTypes | undefined {
  const cell = row.types;
  if (cell.kind === 'any' || cell.kind === 'open') return undefined;
  const listed = cell.kind === 'list' ? cell.types : [];
  const variable = variableIn(cell);
  if (variable === undefined) {
    const taken = sameAsNames(cell).map((name) => typeNamed(name, scope));
    if (!taken.every((type) => type !== undefined)) return undefined;
    return { types: [...new Set([...listed, ...taken])], sameAs: cell.kind === 'same' ? cell.as : undefined };
  }
  const bound = bindingOf(variable, scope, row);
  if (bound) return { types: [bound.type], cause: ` (${variable}, the type of ${bound.name})`, sameAs: bound.name };
  const allowed = leftByCombinations(variable, row, scope) ?? { types: listed };
  const first = row.variadic ? typeNamed(row.name, scope) : undefined;
  if (first === undefined || !allowed.types.includes(first)) return allowed;
  return { types: [first], cause: ` (${variable}, the type of ${row.name}[0])`, sameAs: row.name };
}

/** Every formula is evaluated, even if an earlier alternative allows the rank. */
function allowedRanks(cell: RankCell, scope: CellScope): readonly RankLimits[] | undefined {
  const number = (node: Expression): Num => asNumber(scope.evaluateCell(node), node.span);
  if (cell.kind === 'open') return undefined;
  if (cell.kind === 'same') {
    const other = named(cell.as, scope);
    return other instanceof Tensor ? [[other.shape.length, other.shape.length]] : undefined;
  }
  if (cell.kind === 'range' && !cell.alternatives) return [[cell.min, cell.max ?? Infinity]];
  return alternativesOf(cell).map(({ from, to }) => {
    const min = number(from);
    return to === 'N' ? [min, Infinity] : [min, to ? number(to) : min];
  });
}

function describeRanks([min, max]: RankLimits): string {
  if (max === Infinity) return `${formatNumber(min)} or more`;
  return `${formatNumber(min)}${compare(min, max) === 0 ? '' : ` to ${formatNumber(max)}`}`;
}

/** Checks a data type or a rank against a cell. Returns undefined if the cell allows it. */
export function breachOf(row: Row, column: Column, value: Value, scope: CellScope): Breach | undefined {
  if (column === 'types') {
    const found = asString(value, row.types.span);
    const allowed = allowedTypes(row, scope);
    if (!allowed || allowed.types.includes(found)) return undefined;
    const words = inWords(allowed.types, 'or') + (allowed.cause ?? '');
    return { row, column, allowed: words, found, value, sameAs: allowed.sameAs };
  }
  const rank = asNumber(value, row.ranks.span);
  const limits = allowedRanks(row.ranks, scope);
  if (!limits || limits.some(([min, max]) => compare(rank, min) >= 0 && compare(rank, max) <= 0)) return undefined;
  const allowed = `rank ${[...new Set(limits.map(describeRanks))].join(' or ')}`;
  const sameAs = row.ranks.kind === 'same' ? row.ranks.as : undefined;
  return { row, column, allowed, found: `rank ${formatNumber(rank)}`, value, sameAs };
}

/** Words the reason for rejecting a call. If the cell depends on other arguments, the message says "in this call". */
export function describeBreach({ row, column, allowed, found, sameAs }: Breach): string {
  const [verb, noun] = column === 'types' ? ['is', 'type'] : ['has', 'rank'];
  if (sameAs === row.name) return `each of ${row.name} must have the ${noun} of the first, but one ${verb} ${found}`;
  if (sameAs) return `${row.name} must have the ${noun} of ${sameAs}, but ${verb} ${found}`;
  const cell = row[column];
  const isFixed = cell.kind === 'range' || (cell.kind === 'list' && !cell.sameAs?.length);
  return `${row.name} ${verb} ${found}, but the table allows only ${allowed}${isFixed ? '' : ' in this call'}`;
}

export function breachIn(row: Row, column: Column, operands: Value | undefined, scope: CellScope): Breach | undefined {
  if (typeof operands === 'string' && variableIn(row[column])) return breachOf(row, column, operands, scope);
  const tensors = (isList(operands) ? operands : [operands]).filter((operand) => operand instanceof Tensor);
  const values = tensors.map(({ dataType, shape }) => (column === 'types' ? dataType : shape.length));
  return findMap(values, (value) => breachOf(row, column, value, scope));
}

/** Lists the input cells in checking order. A formula comes last, as it may assume that the other cells hold. */
export function inputCells({ inputs, typedAttributes = [] }: Table): readonly (readonly [Row, Column])[] {
  const byRanks = [...inputs.filter((row) => !hasComputedRanks(row)), ...inputs.filter(hasComputedRanks)];
  const byTypes = [...inputs, ...typedAttributes];
  return [...byTypes.map((row) => [row, 'types'] as const), ...byRanks.map((row) => [row, 'ranks'] as const)];
}

/** The input cells that reject a call before the steps run. */
export function bindingCells({ table, algorithm }: Operator): readonly (readonly [Row, Column])[] {
  return table && algorithm?.cellsRejectFirst ? inputCells(table) : [];
}

/** The output rows whose `when` condition, if any, holds in this call. */
export function presentOutputs({ outputs }: Table, scope: CellScope): readonly Row[] {
  return outputs.filter(({ when }) => !when || asBoolean(scope.evaluateCell(when), when.span));
}

/** Pairs each row with the outputs that it describes. Returns undefined if their numbers don't match. */
export function matchOutputs<Item>(rows: readonly Row[], outputs: readonly Item[]): [Row, Item[]][] | undefined {
  const open = rows.at(-1)?.variadic;
  if (open ? outputs.length < rows.length - 1 : outputs.length !== rows.length) return undefined;
  return rows.map((row, at) => [row, outputs.slice(at, open && at === rows.length - 1 ? undefined : at + 1)]);
}

/** Adds the outputs to a scope under their row names, because an output can be the first to bind a type variable. */
export function withOutputs(scope: CellScope, outputs: readonly (readonly [Row, readonly Tensor[]])[]): CellScope {
  const typed = outputs.filter(([row]) => variableIn(row.types));
  const args = new Map([...scope.args, ...typed.map(([row, tensors]) => [row.name, tensors] as const)]);
  return { operator: scope.operator, args, evaluateCell: (node) => scope.evaluateCell(node) };
}
