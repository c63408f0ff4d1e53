import type { Specification } from '../../model/specification.js';
import { type Row, sameAsChain, type Table, variableIn } from '../../model/table.js';
import { allowedTypes, operandLimits } from '../limits.js';

/** The operand that the support matrix shows first: the input whose data type the output takes, or else the first. */
function mainOperand({ inputs, outputs }: Table): Row | undefined {
  const source = outputs[0] && sameAsChain(outputs[0], 'types', inputs).rows[1];
  return source ?? inputs[0] ?? outputs[0];
}

/** Operands that `same as` or a type variable ties to one data type form a group. This keeps the first of each group. */
function distinctOperands(rows: readonly Row[], { inputs }: Table): Row[] {
  const groups = new Map<Row | string, Row>();
  for (const row of rows) {
    const { last } = sameAsChain(row, 'types', inputs);
    const group = variableIn(last.types) ?? last;
    if (!groups.has(group)) groups.set(group, row);
  }
  return [...groups.values()];
}

/** An operator's rows in the support matrix, which says of each data type whether it is allowed and required. */
export function supportView(spec: Specification, table: Table, statesRequired: boolean): object | null {
  const main = mainOperand(table);
  if (!main) return null;
  const support = (row: Row): object => {
    const allowed = allowedTypes(spec, table, row);
    const required = statesRequired ? operandLimits(spec, table, row).dataTypes : [];
    return {
      operand: row.name,
      dataTypes: spec.dataTypes.map((type) => ({ allowed: allowed.includes(type), required: required.includes(type) })),
    };
  };
  const others = distinctOperands([main, ...table.inputs, ...table.outputs], table).slice(1);
  return { ...support(main), others: others.map(support) };
}
