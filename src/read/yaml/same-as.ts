import type { Problems } from '../../findings/finding.js';
import { type Row, sameAsChain, sameAsNames } from '../../model/table.js';
import { report } from './fields.js';

/** Follows `same as` references from the end of `path`, and returns a path that leads back to its first row. */
function cycleThrough(
  path: Row[],
  column: 'types' | 'ranks',
  inputs: readonly Row[],
  seen: Set<Row>,
): Row[] | undefined {
  for (const name of sameAsNames((path.at(-1) as Row)[column])) {
    const next = inputs.find((row) => row.name === name);
    if (next === path[0]) return path;
    const cycle = next && !seen.has(next) && cycleThrough([...path, next], column, inputs, seen.add(next));
    if (cycle) return cycle;
  }
  return undefined;
}

export function checkCycles(inputs: readonly Row[], problems: Problems): void {
  for (const column of ['types', 'ranks'] as const) {
    const reported = new Set<Row>();
    for (const row of inputs) {
      if (reported.has(row)) continue;
      const rows = cycleThrough([row], column, inputs, new Set());
      // A variadic input may be `same as` itself, which means that all its items match the first.
      if (!rows || (row.variadic && rows.length === 1)) continue;
      for (const member of rows) reported.add(member);
      const cycle = [...rows, row].map(({ name }) => name).join(' → ');
      const message = `\`same as\` goes round in a cycle (${cycle}). Give one of these inputs its own ${column}.`;
      report(problems, 'same-as-cycle', row[column].span, message);
    }
  }
}

/**
 * Fills in a row's required cells from the rows that it is `same as`. If that gives only one of the two, and the other
 * column allows a single type or rank, that value is required too.
 */
export function withRequired(row: Row, inputs: readonly Row[]): Row {
  const typeRows = sameAsChain(row, 'types', inputs).rows;
  const rankRows = sameAsChain(row, 'ranks', inputs).rows;
  let requiredTypes = typeRows.find((each) => each.requiredTypes)?.requiredTypes;
  let requiredRanks = rankRows.find((each) => each.requiredRanks)?.requiredRanks;
  if (!requiredTypes && !requiredRanks) return row;
  const types = typeRows.at(-1)?.types;
  const ranks = rankRows.at(-1)?.ranks;
  if (types?.kind === 'list' && types.types.length === 1 && !types.sameAs)
    requiredTypes ??= { kind: 'list', types: types.types, span: types.span };
  if (ranks?.kind === 'range' && ranks.min === ranks.max) requiredRanks ??= ranks;
  return { ...row, requiredTypes, requiredRanks };
}
