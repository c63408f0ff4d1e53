import { parseExpression } from '../../language/compile.js';
import { isConstant } from '../../model/specification.js';
import { emptyCell, type Row, type Table } from '../../model/table.js';
import { BOOL } from '../../model/types.js';
import { checkIdentifier, report } from './fields.js';
import type { KeyOf } from './keys.js';
import { type CellContext, readRankCell, readRequired, readTypeCell } from './read-cells.js';
import type { NamedFields, Signature } from './read-signature.js';
import { checkCycles, withRequired } from './same-as.js';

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
