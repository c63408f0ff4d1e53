import { type Problems, problem } from '../../language/problem.js';
import type { Row } from '../../model/table.js';

type Column = 'types' | 'ranks';
type Inputs = ReadonlyMap<string, Row>;

/** The rows that `row` leads to, itself first. A variadic input may name itself: its items then match the first. */
function chain(row: Row, column: Column, inputs: Inputs): { rows: Row[]; loopsTo?: Row } {
  const rows = new Set([row]);
  for (const current of rows) {
    const cell = current[column];
    const next = cell.kind === 'same' ? inputs.get(cell.as) : undefined;
    if (!next || (next === current && next.variadic)) break;
    if (rows.has(next)) return { rows: [...rows], loopsTo: next };
    rows.add(next);
  }
  return { rows: [...rows] };
}

export function checkCycles(inputs: Inputs, problems: Problems): void {
  for (const column of ['types', 'ranks'] as const) {
    const reported = new Set<Row>();
    for (const row of inputs.values()) {
      if (reported.has(row)) continue;
      const { rows, loopsTo } = chain(row, column, inputs);
      if (loopsTo !== row) continue;
      for (const member of rows) reported.add(member);
      const cycle = [...rows, row].map(({ name }) => name).join(' → ');
      const message = `\`same as\` goes round in a cycle (${cycle}). Give one of these inputs its own ${column}.`;
      problems.push(problem('same-as-cycle', row[column].span, message));
    }
  }
}

/** Fills in what is inherited through `same as`, and what is forced: a lone allowed type or rank is required too. */
export function withRequired(row: Row, inputs: Inputs): Row {
  const typeRows = chain(row, 'types', inputs).rows;
  const rankRows = chain(row, 'ranks', inputs).rows;
  let requiredTypes = typeRows.find((each) => each.requiredTypes)?.requiredTypes;
  let requiredRanks = rankRows.find((each) => each.requiredRanks)?.requiredRanks;
  if (!requiredTypes && !requiredRanks) return row;
  const types = typeRows.at(-1)?.types;
  const ranks = rankRows.at(-1)?.ranks;
  if (types?.kind === 'list' && types.types.length === 1) requiredTypes ??= types;
  if (ranks?.kind === 'range' && ranks.min === ranks.max) requiredRanks ??= ranks;
  return { ...row, requiredTypes, requiredRanks };
}
