import { intervalsOf } from './ranks.js';
import type { Universe } from './specification.js';
import { listedTypes, type RankCell, type Row, sameAsChain, type Table } from './table.js';

interface OperandLimits {
  readonly dataTypes: readonly string[];
  readonly rankRange: { readonly min: number; readonly max?: number };
}

/** An operand's key among its operator's limits. `outputs[0]` is `output0`. */
export function limitsKey({ name }: Row): string {
  return name.replace(/^outputs\[(\d+)\]$/, 'output$1');
}

export function allowedTypes(universe: Universe, table: Table, row: Row): readonly string[] {
  return listedTypes(row.types, table) ?? universe.dataTypes;
}

export function requiredRanks(table: Table, row: Row): RankCell {
  const { rows, last } = sameAsChain(row, 'ranks', table.inputs);
  return rows.find((each) => each.requiredRanks)?.requiredRanks ?? last.ranks;
}

/** What implementations must support for an operand: its "required" cells, or its "allowed" cells where it has none. */
export function operandLimits(universe: Universe, table: Table, row: Row): OperandLimits {
  const requiredTypes = sameAsChain(row, 'types', table.inputs).rows.find((each) => each.requiredTypes)?.requiredTypes;
  const ranks = requiredRanks(table, row);
  const lowest = intervalsOf(ranks).map(([min]) => min || 0);
  return {
    dataTypes: requiredTypes?.types ?? allowedTypes(universe, table, row),
    rankRange: { min: lowest.length > 0 ? Math.min(...lowest) : 0, ...(ranks.kind === 'range' && { max: ranks.max }) },
  };
}
