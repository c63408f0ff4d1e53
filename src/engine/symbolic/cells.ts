// The symbolic twin of ../run/cells.ts.
import type { Expression } from '../../model/steps.js';
import type { RankCell, Row, TypeCell } from '../../model/table.js';
import type { Column } from '../run/cells.js';
import { all, among, atMost, equal, implies } from '../solver/logic.js';
import { constant, type Term, TRUE } from '../solver/term.js';
import type { Context } from './context.js';
import type { Binding, List, Symbolic } from './values.js';

export interface CellScope {
  readonly context: Context;
  readonly args: ReadonlyMap<string, Binding>;
  evaluateCell(node: Expression): Symbolic;
  every(list: List, test: (item: Symbolic) => Term): Term;
}

function sameAs(name: string, { args }: CellScope, agrees: (other: Symbolic) => Term): Term {
  const other = args.get(name);
  const value = other?.value.kind === 'list' ? other.value.at(0) : other?.value;
  return other && value ? implies(other.given, agrees(value)) : TRUE;
}

function allowsType(cell: TypeCell, type: Term, scope: CellScope): Term {
  const { strings } = scope.context.path.store;
  if (cell.kind === 'list')
    return among(
      type,
      cell.types.map((name) => strings.codeOf(name)),
    );
  if (cell.kind !== 'same') return TRUE;
  return sameAs(cell.as, scope, (other) => {
    if (other.kind === 'tensor') return equal(type, other.type);
    return other.kind === 'string' ? equal(type, other.term) : TRUE;
  });
}

function allowsRank(cell: RankCell, rank: Term, scope: CellScope): Term {
  const number = (node: Expression): Term => scope.context.scalar(scope.evaluateCell(node), 'number', node.span);
  switch (cell.kind) {
    case 'range':
      return all([atMost(constant(cell.min), rank), atMost(rank, constant(cell.max ?? Infinity))]);
    case 'exactly':
      return equal(rank, number(cell.rank));
    case 'between':
      return all([atMost(number(cell.min), rank), cell.max ? atMost(rank, number(cell.max)) : TRUE]);
    case 'same':
      return sameAs(cell.as, scope, (other) => (other.kind === 'tensor' ? equal(rank, other.shape.length) : TRUE));
    case 'open':
      return TRUE;
  }
}

export function allows(row: Row, column: Column, value: Term, scope: CellScope): Term {
  return column === 'types' ? allowsType(row.types, value, scope) : allowsRank(row.ranks, value, scope);
}

/** Whether a cell allows an operand, or each of a list of them. */
export function allowsOperands(row: Row, column: Column, operands: Symbolic, scope: CellScope): Term {
  if (operands.kind === 'list') return scope.every(operands, (item) => allowsOperands(row, column, item, scope));
  if (operands.kind !== 'tensor') return TRUE;
  return allows(row, column, column === 'types' ? operands.type : operands.shape.length, scope);
}

/** Whether an input's cell allows the argument. It allows an absent one. */
export function allowsArgument(row: Row, column: Column, scope: CellScope): Term {
  const argument = scope.args.get(row.name);
  if (!argument) return TRUE;
  const allowed = scope.context.path.under(argument.given, () => allowsOperands(row, column, argument.value, scope));
  return implies(argument.given, allowed ?? TRUE);
}
