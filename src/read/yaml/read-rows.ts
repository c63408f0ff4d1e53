import type { Problems } from '../../findings/finding.js';
import { parseExpression } from '../../language/compile.js';
import { isConstant } from '../../model/specification.js';
import { emptyCell, type Row, sameAsChain, sameAsNames, type Table } from '../../model/table.js';
import { BOOL } from '../../model/types.js';
import { checkIdentifier, report } from './fields.js';
import type { KeyOf } from './keys.js';
import { type CellContext, readRankCell, readRequired, readTypeCell } from './read-cells.js';
import type { NamedFields, Signature } from './read-signature.js';

type Output = NamedFields<KeyOf<'output'>>;

function readCells(
  { name, fields }: NamedFields<KeyOf<'input'>> | Output,
  context: CellContext,
): Omit<Row, 'variadic'> {
  const types = fields.need('types', 'any');
  const ranks = fields.need('ranks', 'N');
  const missing = emptyCell(name.span);
  const allowed = {
    types: types ? readTypeCell(types, context) : missing,
    ranks: ranks ? readRankCell(ranks, context) : missing,
  };
  return { name: name.text, span: name.span, ...allowed, ...readRequired(fields.get('required'), allowed, context) };
}

function readOutput(output: Output, isLast: boolean, context: CellContext): Row {
  const { name, fields } = output;
  const { scope, problems } = context;
  if (!/^[A-Za-z_]\w*\[\d+\]$/.test(name.text)) checkIdentifier(name, 'an output', problems);
  if (scope.parameters.has(name.text)) {
    report(problems, 'duplicate-name', name.span, `\`${name.text}\` names both an output and an argument. Rename one.`);
  }
  const variadic = fields.flag('variadic') ?? false;
  if (variadic && !isLast) {
    const message = 'A variadic output takes all outputs that remain. Move it to the end.';
    report(problems, 'invalid-value', name.span, message);
  }
  const when = fields.text('when');
  return {
    ...readCells(output, context),
    variadic,
    optional: fields.flag('optional'),
    when: when && parseExpression(when, scope, problems, BOOL),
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

function checkCycles(inputs: readonly Row[], problems: Problems): void {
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
  signature: Signature,
  outputs: readonly Output[],
  context: CellContext,
): Pick<Table, 'inputs' | 'outputs' | 'typedAttributes'> {
  const inputs = new Map<string, Row>();
  for (const input of signature.inputs) {
    const parameter = signature.parameters.find(({ name }) => name === input.name.text);
    const dictionary = parameter?.inOptions ? signature.options?.dictionary : undefined;
    inputs.set(input.name.text, {
      ...readCells(input, context),
      variadic: parameter?.type.kind === 'list',
      constant: isConstant(parameter?.type) || undefined,
      dictionary,
    });
  }
  const rows = [...inputs.values()];
  checkCycles(rows, context.problems);
  const typedAttributes = signature.attributes.flatMap(({ name, fields }): Row[] => {
    const type = fields.get('type')?.value;
    const variable = type?.kind === 'text' && context.variables.get(type.text);
    if (!variable) return [];
    const ranks = emptyCell(name.span);
    return [{ name: name.text, span: name.span, types: { ...variable, span: type.span }, ranks, variadic: false }];
  });
  return {
    ...(typedAttributes.length > 0 && { typedAttributes }),
    inputs: rows.map((row) => withRequired(row, rows)),
    outputs: outputs.map((output) => withRequired(readOutput(output, output === outputs.at(-1), context), rows)),
  };
}
