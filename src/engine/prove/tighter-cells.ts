import type { Span } from '../../base/source.js';
import { binary, builtin, literal, member, variable } from '../../model/constructors.js';
import { exceeds, intervalsOf, rankCell } from '../../model/ranks.js';
import type { Column, RankCell, Row, TypeCell } from '../../model/table.js';
import { Budget } from '../solver/budget.js';
import { all, any, equal, not } from '../solver/logic.js';
import { constant, type Term, TRUE } from '../solver/term.js';
import { allows, allowsArgument, allowsOperands, type OutputRows, termOf } from '../symbolic/cells.js';
import type { Accepted, Runnable } from '../symbolic/run-operator.js';
import { listOf } from '../symbolic/values.js';
import { holdsWithoutBounds } from './all-ranks.js';
import { type CallFinder, type CallSpace, exploreCalls, STEPS_AFTER_FAILURE, spaceOf } from './calls.js';
import { assumeTable } from './claims.js';

type Cell = TypeCell | RankCell;

export interface TighterCell {
  readonly row: Row;
  readonly column: Column;
  readonly cell: Cell;
}

const STEPS_PER_CELL = 500_000;

/** Lists the output cells that allow more than one value, since only those can be tightened. */
export function wideCells({ table }: Runnable): TighterCell[] {
  const isWide = (cell: Cell): boolean =>
    cell.kind === 'any' ||
    (cell.kind === 'list' && cell.types.length > 1 && !cell.variable && !cell.sameAs) ||
    (cell.kind === 'range' && cell.min !== cell.max);
  const cellsOf = (row: Row): TighterCell[] =>
    (['types', 'ranks'] as const).map((column) => ({ row, column, cell: row[column] }));
  return (table?.outputs ?? []).flatMap(cellsOf).filter(({ cell }) => isWide(cell));
}

/** Builds candidates for a rank: the highest input rank, an input's rank plus or minus 1, and a sum of two less 1. */
function rankFormulas(names: readonly string[], span: Span): Cell[] {
  const ranks = names.map((name) => member(variable(name, span), 'rank'));
  const one = literal(1, span);
  const sums = ranks.flatMap((rank, index) => {
    const pairs = ranks.slice(index + 1).map((other) => binary('-', binary('+', rank, other), one));
    return [binary('+', rank, one), binary('-', rank, one), ...pairs];
  });
  const formulas = ranks.length > 1 ? [builtin('max', ranks, span), ...sums] : sums;
  return formulas.map((from) => rankCell([{ from }], span));
}

/** Records which values an operand takes, to suggest a tighter cell. A value counts unless the solver rules it out. */
export class CellObserver {
  /** The ranks, or the indices of the data types, that the operand was seen to have or could not be shown to lack. */
  readonly values = new Set<number>();
  /** The cells such as `same as x` or `x.rank + 1` that have matched the operand on every path, simplest first. */
  private formulas: readonly Cell[];
  private readonly isInput: boolean;

  constructor(
    private readonly space: CallSpace,
    private readonly current: TighterCell,
    triesSums = false,
  ) {
    const { parameters, table } = space.operator;
    const { row, column, cell } = current;
    const always = parameters.flatMap(({ name, type, optional }) => (type.kind === 'tensor' && !optional ? name : []));
    // An input's cell may refer only to earlier inputs, so that the suggested cells can't form a cycle.
    const names = always.includes(row.name) ? always.slice(0, always.indexOf(row.name)) : always;
    const same = names.map((as): Cell => ({ kind: 'same', as, span: cell.span }));
    this.formulas = triesSums && column === 'ranks' ? [...same, ...rankFormulas(names, cell.span)] : same;
    this.isInput = table?.inputs.includes(row) ?? false;
  }

  observe(finder: CallFinder, { executor }: Accepted, rows: OutputRows): void {
    const { row, column } = this.current;
    const input = this.isInput ? finder.unknowns.given.get(row.name) : undefined;
    const operands = input?.value.kind === 'tensor' ? [input.value] : rows.find(([each]) => each === row)?.[1];
    const terms = operands?.map((operand) => termOf(operand, column)) ?? [];
    const possible = (test: (term: Term) => Term): boolean =>
      finder.any(() => all([input?.given ?? TRUE, any(terms.map(test))])) !== 'impossible';
    this.formulas = this.formulas.filter(
      (cell) => !possible((term) => not(allows({ ...row, [column]: cell }, column, term, executor))),
    );
    for (let value = 0; terms.some(({ hi }) => value <= hi); value++) {
      if (!this.values.has(value) && possible((term) => equal(term, constant(value)))) this.values.add(value);
    }
  }

  tightest(): TighterCell | undefined {
    const cell = this.values.size > 0 ? this.candidates().find((each) => this.isProved(each)) : undefined;
    return cell && { ...this.current, cell };
  }

  /** Lists the cells that fit the observed values, tightest first. Each may still fail past the bounds. */
  private candidates(): Cell[] {
    const { values, formulas } = this;
    const { cell } = this.current;
    const { span } = cell;
    const stated = formulas.filter(({ kind }) => kind === 'same' || values.size > 1);
    if (cell.kind !== 'range') {
      const allowed = cell.kind === 'list' ? cell.types : this.space.universe.dataTypes;
      const types = allowed.filter((type) => values.has(this.space.universe.dataTypes.indexOf(type)));
      return types.length < allowed.length ? [...stated, { kind: 'list', types, span }] : stated;
    }
    const [lowest, highest] = [Math.min(...values), Math.max(...values)];
    const ranges = [
      { min: lowest, max: highest },
      { min: lowest, max: cell.max },
      { min: cell.min, max: highest },
    ].map((range): RankCell => ({ kind: 'range', ...range, span }));
    const each = [...values].sort((a, b) => a - b).map((rank) => ({ from: literal(rank, span) }));
    const withGaps = values.size <= highest - lowest ? [rankCell(each, span)] : [];
    const own = intervalsOf(cell);
    const isTighter = (other: RankCell): boolean =>
      exceeds(own, intervalsOf(other)) && !exceeds(intervalsOf(other), own);
    return [...stated, ...[...withGaps, ...ranges].filter(isTighter)];
  }

  /** True if every accepted call is within the cell, whatever its ranks and its count of operands. */
  private isProved(cell: Cell): boolean {
    const { row, column } = this.current;
    const tighter = { ...row, [column]: cell };
    const acceptsNone = (accepted: Accepted): Term => {
      const rows = assumeTable(this.space, accepted);
      if (this.isInput) return not(allowsArgument(tighter, column, accepted.executor));
      const operands = rows.find(([other]) => other === row)?.[1] ?? [];
      return not(allowsOperands(tighter, column, listOf(operands), accepted.executor));
    };
    const goal = { budget: new Budget(STEPS_PER_CELL), claim: { ignoresFaults: true, acceptsNone } };
    return holdsWithoutBounds(this.space, goal);
  }
}

/** Finds the tightest cell that holds for every accepted call, ignoring the cell that the table has now. */
export function exactCell(given: CallSpace, row: Row, column: Column): Cell | undefined {
  const { span } = row[column];
  const widest: Cell = column === 'types' ? { kind: 'any', span } : { kind: 'range', min: 0, span };
  const space = spaceOf(given.universe, given.operator, given.bounds);
  const observer = new CellObserver(space, { row, column, cell: widest }, true);
  const gaps = exploreCalls(space, { budget: new Budget(STEPS_AFTER_FAILURE) }, ({ finder, run, gapMonitor }) => {
    const accepted = run(gapMonitor);
    observer.observe(finder, accepted, assumeTable(space, accepted));
  });
  if (gaps.all.length > 0) return undefined;
  // The widest cell is exact if every data type was seen, or for ranks, both 0 and a rank within 1 of the bound.
  const { values } = observer;
  const sawEveryRank = values.has(0) && Math.max(...values) >= given.bounds.rank - 1;
  const sawEveryValue = column === 'types' ? values.size === given.universe.dataTypes.length : sawEveryRank;
  return observer.tightest()?.cell ?? (sawEveryValue ? widest : undefined);
}
