import { parseExpression } from '../../language/compile.js';
import { isConstant } from '../../model/specification.js';
import { emptyCell, type Row, sameAsChain, sameAsNames, type Table } from '../../model/table.js';
import { BOOL } from '../../model/types.js';
import type { Entry } from './entry.js';
import type { Fields } from './fields.js';
import { type CellContext, readCells } from './read-cells.js';
import type { Signature } from './read-signature.js';

function readOutput(output: Fields<'output'>, isLast: boolean, context: CellContext): Row {
  const { text: name, span } = output.key;
  if (!/^[A-Za-z_]\w*\[\d+\]$/.test(name)) output.checkIdentifier('an output');
  if (context.scope.parameters.has(name)) {
    output.report('duplicate-name', span, `\`${name}\` names both an output and an argument. Rename one.`);
  }
  const variadic = output.flag('variadic') ?? false;
  if (variadic && !isLast) output.invalid('A variadic output takes all outputs that remain. Move it to the end.', span);
  const when = output.text('when');
  return {
    ...readCells(output, context),
    variadic,
    optional: output.flag('optional'),
    when: when && parseExpression(when, context.scope, output.problems, BOOL),
  };
}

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

function checkCycles(inputs: readonly Row[], entry: Entry): void {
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
      entry.report('same-as-cycle', row[column].span, message);
    }
  }
}

/**
 * Fills in a row's required cells from the rows that it is `same as`. If that gives only one of the two, and the other
 * column allows a single type or rank, that value is required too.
 */
function withRequired(row: Row, inputs: readonly Row[]): Row {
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

export function readRows(
  table: Entry,
  signature: Signature,
  outputs: readonly Fields<'output'>[],
  context: CellContext,
): Pick<Table, 'inputs' | 'outputs' | 'typedAttributes'> {
  const inputs = signature.inputs.map((input): Row => {
    const parameter = signature.parameters.find(({ name }) => name === input.key.text);
    return {
      ...readCells(input, context),
      variadic: parameter?.type.kind === 'list',
      constant: isConstant(parameter?.type) || undefined,
      dictionary: parameter?.inOptions ? signature.options?.dictionary : undefined,
    };
  });
  checkCycles(inputs, table);
  const typedAttributes = signature.attributes.flatMap((attribute): Row[] => {
    const { text: name, span } = attribute.key;
    const type = attribute.get('type')?.value;
    const variable = type?.kind === 'text' && context.variables.get(type.text);
    if (!variable) return [];
    return [{ name, span, types: { ...variable, span: type.span }, ranks: emptyCell(span), variadic: false }];
  });
  return {
    ...(typedAttributes.length > 0 && { typedAttributes }),
    inputs: inputs.map((row) => withRequired(row, inputs)),
    outputs: outputs.map((output) => withRequired(readOutput(output, output === outputs.at(-1), context), inputs)),
  };
}
