import type { Bounds } from '../../model/report.js';
import type { Universe } from '../../model/specification.js';
import type { RankCell, Row, TypeCell } from '../../model/table.js';
import type { Column } from '../run/cells.js';
import { any, equal, not } from '../solver/logic.js';
import { constant, type Term } from '../solver/term.js';
import type { OutputRows } from '../symbolic/cells.js';
import type { Runnable } from '../symbolic/run-operator.js';
import type { Operand } from '../symbolic/values.js';
import type { CallFinder } from './call-finder.js';
import { HEADROOM } from './witnesses.js';

export interface TighterCell {
  readonly row: Row;
  readonly column: Column;
  readonly cell: TypeCell | RankCell;
}

interface Observed {
  readonly row: Row;
  readonly column: Column;
  /** The ranks, or indices of data types, that the output may have. */
  readonly values: Set<number>;
  /** The inputs that it has always agreed with. */
  sameAs: readonly string[];
}

const termOf = ({ type, shape }: Operand, column: Column): Term => (column === 'types' ? type : shape.length);

/** Watches what the outputs can be, to name a cell that says more than the table's. Doubt counts against a hint. */
export class TighterCells {
  private readonly observed: Observed[];

  constructor(
    private readonly universe: Universe,
    { table, parameters }: Runnable,
    private readonly bounds: Bounds,
  ) {
    const sameAs = parameters
      .filter(({ type, optional }) => type.kind === 'tensor' && !optional)
      .map(({ name }) => name);
    const isWide = (cell: TypeCell | RankCell): boolean =>
      cell.kind === 'any' ||
      (cell.kind === 'list' && cell.types.length > 1 && !cell.variable && !cell.sameAs) ||
      (cell.kind === 'range' && cell.min !== cell.max);
    this.observed = (table?.outputs ?? []).flatMap((row) =>
      (['types', 'ranks'] as const)
        .filter((column) => isWide(row[column]))
        .map((column) => ({ row, column, sameAs, values: new Set<number>() })),
    );
  }

  observe(finder: CallFinder, rows: OutputRows): void {
    for (const seen of this.observed) {
      const terms = rows.find(([row]) => row === seen.row)?.[1].map((output) => termOf(output, seen.column)) ?? [];
      const possible = (test: (term: Term) => Term): boolean => finder.any(() => any(terms.map(test))) !== 'impossible';
      seen.sameAs = seen.sameAs.filter((name) => {
        const input = finder.unknowns.given.get(name)?.value as Operand;
        return !possible((term) => not(equal(term, termOf(input, seen.column))));
      });
      for (let value = 0; terms.some(({ hi }) => value <= hi); value++) {
        if (!seen.values.has(value) && possible((term) => equal(term, constant(value)))) seen.values.add(value);
      }
    }
  }

  get all(): TighterCell[] {
    return this.observed.flatMap((seen) => {
      const cell = seen.values.size > 0 && this.tighter(seen);
      return cell ? [{ row: seen.row, column: seen.column, cell }] : [];
    });
  }

  private tighter({ row, column, values, sameAs }: Observed): TypeCell | RankCell | undefined {
    const cell = row[column];
    const { span } = cell;
    if (sameAs[0] !== undefined) return { kind: 'same', as: sameAs[0], span };
    if (cell.kind !== 'range') {
      const allowed = cell.kind === 'list' ? cell.types : this.universe.dataTypes;
      const types = allowed.filter((type) => values.has(this.universe.dataTypes.indexOf(type)));
      return types.length < allowed.length ? { kind: 'list', types, span } : undefined;
    }
    const min = Math.min(...values);
    // A highest rank near the bound may be the bound's doing.
    const max = Math.max(...values) <= this.bounds.rank - HEADROOM ? Math.max(...values) : cell.max;
    return min > cell.min || max !== cell.max ? { kind: 'range', min, max, span } : undefined;
  }
}
