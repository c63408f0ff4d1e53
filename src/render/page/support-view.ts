import type { Specification } from '../../model/specification.js';
import { type Row, sameAsChain, type Table, variableIn } from '../../model/table.js';
import { allowedTypes, operandLimits } from '../limits.js';

interface OperandSupport {
  readonly operand: string;
  /** One for each of the specification's data types. */
  readonly dataTypes: readonly { readonly allowed: boolean; readonly required: boolean }[];
}

export interface Support extends OperandSupport {
  /** The other operands that have types of their own. */
  readonly others: readonly OperandSupport[];
}

/** The operand that carries the data: the one that gives the output its type, or else the first. */
function mainOperand({ inputs, outputs }: Table): Row | undefined {
  const source = outputs[0] && sameAsChain(outputs[0], 'types', inputs).rows[1];
  return source ?? inputs[0] ?? outputs[0];
}

/** The first of each group of operands that have one type. */
function distinctOperands(rows: readonly Row[], { inputs }: Table): Row[] {
  const groups = new Map<Row | string, Row>();
  for (const row of rows) {
    const { last } = sameAsChain(row, 'types', inputs);
    const group = variableIn(last.types) ?? last;
    if (!groups.has(group)) groups.set(group, row);
  }
  return [...groups.values()];
}

export function supportOf(spec: Specification, table: Table, statesRequired: boolean): Support | null {
  const main = mainOperand(table);
  if (!main) return null;
  const support = (row: Row): OperandSupport => {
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
