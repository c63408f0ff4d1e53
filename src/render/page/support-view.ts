import type { Specification } from '../../model/specification.js';
import type { Row, Table } from '../../model/table.js';
import { allowedTypes, operandLimits } from '../limits.js';

export interface Support {
  readonly operand: string;
  /** One for each of the specification's data types. */
  readonly dataTypes: readonly { readonly allowed: boolean; readonly required: boolean }[];
}

/** The operand that carries the data: the one that gives the output its type, or else the first. */
function mainOperand({ inputs, outputs }: Table): Row | undefined {
  const types = outputs[0]?.types;
  return inputs.find(({ name }) => types?.kind === 'same' && name === types.as) ?? inputs[0] ?? outputs[0];
}

export function supportOf(spec: Specification, table: Table, statesRequired: boolean): Support | null {
  const row = mainOperand(table);
  if (!row) return null;
  const allowed = allowedTypes(spec, table, row);
  const required = statesRequired ? operandLimits(spec, table, row).dataTypes : [];
  return {
    operand: row.name,
    dataTypes: spec.dataTypes.map((type) => ({ allowed: allowed.includes(type), required: required.includes(type) })),
  };
}
