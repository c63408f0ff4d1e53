import type { Span } from '../../base/source.js';
import { binary, builtin, chain, literal, member, variable } from '../../model/constructors.js';
import type { Expression } from '../../model/steps.js';
import type { RankCell, Row, TypeCell } from '../../model/table.js';
import type { Column } from '../run/cells.js';
import { Budget } from '../solver/budget.js';
import { total } from '../solver/linear.js';
import { all, any, equal, max, not } from '../solver/logic.js';
import { constant, type Term, TRUE } from '../solver/term.js';
import { allowsArgument, allowsOperands, type OutputRows } from '../symbolic/cells.js';
import type { Accepted, Runnable } from '../symbolic/run-operator.js';
import { listOf, type Operand } from '../symbolic/values.js';
import { holdsWithoutBounds } from './all-ranks.js';
import type { CallFinder } from './call-finder.js';
import { type CallSpace, exploreCalls, STEPS_AFTER_FAILURE, spaceOf } from './calls.js';
import { assumeTable } from './claims.js';

type Cell = TypeCell | RankCell;

export interface TighterCell {
  readonly row: Row;
  readonly column: Column;
  readonly cell: Cell;
}

/** A candidate cell that computes a rank or a data type from the inputs, such as `same as x` or `x.rank + 1`. */
interface Candidate {
  readonly cell: Cell;
  termFor(termOfInput: (name: string) => Term): Term;
}

interface Observed extends TighterCell {
  /** The ranks, or the indices of the data types, that the operand was seen to have or could not be shown to lack. */
  readonly values: Set<number>;
  /** The candidates that have matched the operand on every path so far, simplest first. */
  formulas: readonly Candidate[];
}

const STEPS_PER_CELL = 500_000;

const termOf = ({ type, shape }: Operand, column: Column): Term => (column === 'types' ? type : shape.length);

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
function rankFormulas(names: readonly string[], span: Span): Candidate[] {
  const rank = (name: string): Expression => member(variable(name, span), 'rank');
  const cell = (rank: Expression): RankCell => ({ kind: 'exactly', rank, span });
  const sum = (addends: string[], offset: 1 | -1): Candidate => ({
    cell: cell(binary(offset > 0 ? '+' : '-', chain('+', addends.map(rank)), literal(1, span))),
    termFor: (of) => total([...addends.map(of), constant(offset)]),
  });
  const highest: Candidate = { cell: cell(builtin('max', names.map(rank), span)), termFor: (of) => max(names.map(of)) };
  const sums = names.flatMap((name, index) => {
    const pairs = names.slice(index + 1).map((other) => sum([name, other], -1));
    return [sum([name], 1), sum([name], -1), ...pairs];
  });
  return names.length > 1 ? [highest, ...sums] : sums;
}

/** Records which values operands take, to suggest tighter cells. A value counts unless the solver rules it out. */
export class TighterCells {
  private readonly observed: Observed[];

  constructor(
    private readonly space: CallSpace,
    cells: readonly TighterCell[],
    triesSums = false,
  ) {
    const always = space.operator.parameters
      .filter(({ type, optional }) => type.kind === 'tensor' && !optional)
      .map(({ name }) => name);
    this.observed = cells.map((given) => {
      const { row, column } = given;
      const { span } = given.cell;
      // An input's cell may refer only to earlier inputs, so that the suggested cells can't form a cycle.
      const names = always.includes(row.name) ? always.slice(0, always.indexOf(row.name)) : always;
      const same = names.map((as): Candidate => ({ cell: { kind: 'same', as, span }, termFor: (of) => of(as) }));
      const sums = triesSums && column === 'ranks' ? rankFormulas(names, span) : [];
      return { ...given, formulas: [...same, ...sums], values: new Set<number>() };
    });
  }

  observe(finder: CallFinder, rows: OutputRows): void {
    const { given } = finder.unknowns;
    for (const seen of this.observed) {
      const input = this.isInput(seen.row) ? given.get(seen.row.name) : undefined;
      const operands = input?.value.kind === 'tensor' ? [input.value] : rows.find(([row]) => row === seen.row)?.[1];
      const terms = operands?.map((operand) => termOf(operand, seen.column)) ?? [];
      const possible = (test: (term: Term) => Term): boolean =>
        finder.any(() => all([input?.given ?? TRUE, any(terms.map(test))])) !== 'impossible';
      const termOfInput = (name: string): Term => termOf(given.get(name)?.value as Operand, seen.column);
      seen.formulas = seen.formulas.filter(
        ({ termFor }) => !possible((term) => not(equal(term, termFor(termOfInput)))),
      );
      for (let value = 0; terms.some(({ hi }) => value <= hi); value++) {
        if (!seen.values.has(value) && possible((term) => equal(term, constant(value)))) seen.values.add(value);
      }
    }
  }

  /** True if every data type was seen, or for ranks, both 0 and a rank within 1 of the bound. */
  get sawEveryValue(): boolean {
    return this.observed.every(({ column, values }) =>
      column === 'types'
        ? values.size === this.space.universe.dataTypes.length
        : values.has(0) && Math.max(...values) >= this.space.bounds.rank - 1,
    );
  }

  get all(): TighterCell[] {
    return this.observed.flatMap((seen) => {
      const cell = seen.values.size > 0 && this.candidates(seen).find((each) => this.isProved(seen, each));
      return cell ? [{ row: seen.row, column: seen.column, cell }] : [];
    });
  }

  private isInput(row: Row): boolean {
    return this.space.operator.table?.inputs.includes(row) ?? false;
  }

  /** Lists the cells that fit the observed values, tightest first. Each may still fail past the bounds. */
  private candidates({ cell, values, formulas }: Observed): Cell[] {
    const { span } = cell;
    const stated = formulas.map((formula) => formula.cell).filter(({ kind }) => kind === 'same' || values.size > 1);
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
    ].filter(({ min, max }) => min > cell.min || (max ?? Infinity) < (cell.max ?? Infinity));
    return [...stated, ...ranges.map((range): RankCell => ({ kind: 'range', ...range, span }))];
  }

  /** True if every accepted call is within the cell, whatever its ranks and its count of operands. */
  private isProved({ row, column }: Observed, cell: Cell): boolean {
    const { universe, operator, bounds } = this.space;
    const tighter = { ...row, [column]: cell };
    const acceptsNone = (accepted: Accepted): Term => {
      const rows = assumeTable(this.space, accepted);
      if (this.isInput(row)) return not(allowsArgument(tighter, column, accepted.executor));
      const operands = rows.find(([other]) => other === row)?.[1] ?? [];
      return not(allowsOperands(tighter, column, listOf(operands), accepted.executor));
    };
    const goal = { budget: new Budget(STEPS_PER_CELL), claim: { ignoresFaults: true, acceptsNone } };
    return holdsWithoutBounds(spaceOf(universe, operator, bounds), goal);
  }
}

/** Finds the tightest cell that holds for every accepted call, ignoring the cell that the table has now. */
export function exactCell(given: CallSpace, row: Row, column: Column): Cell | undefined {
  const { span } = row[column];
  const widest: Cell = column === 'types' ? { kind: 'any', span } : { kind: 'range', min: 0, span };
  const space = spaceOf(given.universe, given.operator, given.bounds);
  const tighter = new TighterCells(given, [{ row, column, cell: widest }], true);
  const gaps = exploreCalls(space, { budget: new Budget(STEPS_AFTER_FAILURE) }, (calls) => {
    tighter.observe(calls.finder, assumeTable(space, calls.run(calls.gapMonitor)));
  });
  if (gaps.all.length > 0) return undefined;
  return tighter.all[0]?.cell ?? (tighter.sawEveryValue ? widest : undefined);
}
