import { formatNumber } from '../base/number.js';
import type { MiscastUse } from '../engine/prose/prepare/prepare.js';
import { type Finding, newFinding } from '../findings/finding.js';
import { listedTypes } from '../model/table.js';

/** Whether this operator can cast to the data type that is miscast. Its table may rule that type out. */
function mayHappen({ operator: { table }, type, dataType }: MiscastUse): boolean {
  if (type.kind === 'literal') return type.value === dataType;
  const operand = type.kind === 'member' && 'name' in type.tensor ? type.tensor.name : undefined;
  const row = table?.inputs.find(({ name }) => name === operand);
  return (table && row && listedTypes(row.types, table))?.includes(dataType) ?? true;
}

/** A cast must leave a number unchanged if the data type can represent it, and must return only such numbers. */
export function wrongCast(miscasts: readonly MiscastUse[]): Finding[] {
  return miscasts.map((miscast) => {
    const { dataType, value, result, span, operator, changes } = miscast;
    const fault = changes ? `although ${dataType} holds that number` : `which ${dataType} cannot hold`;
    const message = `Casting ${formatNumber(value)} to ${dataType} gives ${formatNumber(result)}, ${fault}. Correct this step, or the conversion that it calls.`;
    const ops = mayHappen(miscast) ? [operator.name] : [];
    return newFinding('wrong-cast', span, message, { ops, cause: `${span.start} ${dataType}` });
  });
}
