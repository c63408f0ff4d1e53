// The symbolic counterpart of ../run/cells.ts.
import type { Operator } from '../../model/specification.js';
import type { Expression } from '../../model/steps.js';
import type { Combination, RankAlternative, RankCell, Row, Table, VariableTypes } from '../../model/table.js';
import { type Column, rowsNaming, sameAsNames, variableIn } from '../../model/table.js';
import { matchOutputs } from '../run/cells.js';
import { all, any, atMost, equal, implies, not } from '../solver/logic.js';
import { FALSE, type Term, TRUE } from '../solver/term.js';
import { isWithin } from './builtins.js';
import type { Context } from './context.js';
import { always, type Bindings, firstOf, type Operand, type Symbolic } from './values.js';

export interface CellScope {
  readonly context: Context;
  readonly operator: Operator;
  readonly args: Bindings;
  evaluateCell(node: Expression, kind: 'number' | 'boolean'): Term;
}

/** The data type of an argument. `given` is the condition that the call passes the argument. */
interface Typed {
  readonly given: Term;
  readonly type: Term;
}

export function typeNamed(name: string, { args }: Pick<CellScope, 'args'>): Typed | undefined {
  const { given = FALSE, value } = args.get(name) ?? {};
  const first = firstOf(value);
  if (first?.kind === 'tensor') return { given, type: first.type };
  return first?.kind === 'string' ? { given, type: first.term } : undefined;
}

/** Lists the rows before `end` that could bind a type variable. `given` holds only for the first that is present. */
function bindingsOf(variable: string, scope: CellScope, end?: Row): Typed[] {
  const bindings: Typed[] = [];
  let unbound = TRUE;
  for (const { name } of rowsNaming(variable, scope.operator.table as Table, end)) {
    const typed = unbound === FALSE ? undefined : typeNamed(name, scope);
    if (!typed) continue;
    bindings.push({ given: all([unbound, typed.given]), type: typed.type });
    unbound = all([unbound, not(typed.given)]);
  }
  return bindings;
}

/** Whether the combination allows every type that the rows before `end` bind to its variables. */
export function agreesWith({ cells }: Combination, scope: CellScope, end?: Row): Term {
  const agrees = ({ variable, types }: VariableTypes): Term[] =>
    bindingsOf(variable, scope, end).map(({ given, type }) => implies(given, scope.context.isAmong(type, types)));
  return all(cells.flatMap(agrees));
}

/** Whether every type variable of the combination has, in this call, a type that the combination lists. */
export function takesCombination(combination: Combination, scope: CellScope): Term {
  const bound = combination.cells.map(({ variable }) => any(bindingsOf(variable, scope).map(({ given }) => given)));
  return all([...bound, agreesWith(combination, scope)]);
}

function leftByCombinations(variable: string, type: Term, row: Row, scope: CellScope): Term {
  const choices = (scope.operator.table?.combinations ?? []).flatMap((combination) => {
    const own = combination.cells.find((cell) => cell.variable === variable);
    return own ? [{ left: agreesWith(combination, scope, row), fits: scope.context.isAmong(type, own.types) }] : [];
  });
  return implies(any(choices.map(({ left }) => left)), any(choices.map(({ left, fits }) => all([left, fits]))));
}

function allowsType(row: Row, type: Term, scope: CellScope): Term {
  const cell = row.types;
  if (cell.kind === 'any' || cell.kind === 'open') return TRUE;
  const agrees = (other: Typed | undefined): Term => (other ? implies(other.given, equal(type, other.type)) : TRUE);
  const listed = cell.kind === 'list' ? scope.context.isAmong(type, cell.types) : FALSE;
  const variable = variableIn(cell);
  if (variable === undefined) return any([listed, ...sameAsNames(cell).map((name) => agrees(typeNamed(name, scope)))]);
  const bindings = bindingsOf(variable, scope, row);
  const unbound = all(bindings.map(({ given }) => not(given)));
  if (unbound === FALSE) return all(bindings.map(agrees));
  const likeFirst = row.variadic ? agrees(typeNamed(row.name, scope)) : TRUE;
  const free = all([listed, leftByCombinations(variable, type, row, scope), likeFirst]);
  return all([...bindings.map(agrees), implies(unbound, free)]);
}

function allowsRank(cell: RankCell, rank: Term, scope: CellScope): Term {
  const number = (node: Expression): Term => scope.evaluateCell(node, 'number');
  const fits = ({ from, to }: RankAlternative): Term => {
    if (!to) return equal(rank, number(from));
    return all([atMost(number(from), rank), to === 'N' ? TRUE : atMost(rank, number(to))]);
  };
  if (cell.kind === 'range' && !cell.alternatives) return isWithin(rank, [cell.min, cell.max ?? Infinity]);
  if ('alternatives' in cell && cell.alternatives) return any(cell.alternatives.map(fits));
  const other = cell.kind === 'same' ? scope.args.get(cell.as) : undefined;
  const first = firstOf(other?.value);
  return other && first?.kind === 'tensor' ? implies(other.given, equal(rank, first.shape.length)) : TRUE;
}

/** The operand's data type or its rank, whichever the column's cells constrain. */
export const termOf = ({ type, shape }: Operand, column: Column): Term => (column === 'types' ? type : shape.length);

export function allows(row: Row, column: Column, value: Term, scope: CellScope): Term {
  return column === 'types' ? allowsType(row, value, scope) : allowsRank(row.ranks, value, scope);
}

/** Whether a cell allows an operand, or each of a list of them. */
export function allowsOperands(row: Row, column: Column, operands: Symbolic, scope: CellScope): Term {
  if (operands.kind === 'list')
    return scope.context.every(operands, (item) => allowsOperands(row, column, item, scope));
  if (operands.kind === 'string' && variableIn(row[column])) return allows(row, column, operands.term, scope);
  return operands.kind === 'tensor' ? allows(row, column, termOf(operands, column), scope) : TRUE;
}

/** Whether an input's cell allows the argument. An omitted argument is always allowed. */
export function allowsArgument(row: Row, column: Column, scope: CellScope): Term {
  const argument = scope.args.get(row.name);
  if (!argument) return TRUE;
  const allowed = scope.context.path.under(argument.given, () => allowsOperands(row, column, argument.value, scope));
  return implies(argument.given, allowed ?? TRUE);
}

export type OutputRows = readonly (readonly [Row, readonly Operand[]])[];

/** Forks on each `when` condition, and pairs the remaining rows with the outputs. Undefined if the counts differ. */
export function outputRows(table: Table, outputs: readonly Operand[], scope: CellScope): OutputRows | undefined {
  const isPresent = ({ when }: Row): boolean => !when || scope.context.path.decide(scope.evaluateCell(when, 'boolean'));
  return matchOutputs(table.outputs.filter(isPresent), outputs);
}

export function withOutputs(scope: CellScope, outputs: OutputRows): CellScope {
  const args = new Map(scope.args);
  for (const [row, [first]] of outputs) if (first && variableIn(row.types)) args.set(row.name, always(first));
  return { context: scope.context, operator: scope.operator, args, evaluateCell: scope.evaluateCell.bind(scope) };
}
