import type { Call } from '../model/call.js';
import { isOperand, type Operator, type Universe } from '../model/specification.js';
import { formatValue } from '../model/value.js';

/** Required inputs come first and bare. Every other argument is `name=value`, in declared order. */
export function printCall({ op, args }: Call, operator: Operator | undefined, { dataTypes }: Universe): string {
  const parameters = operator?.parameters ?? [];
  const rest = new Map(args);
  const parts: string[] = [];
  for (const { name } of parameters.filter((parameter) => isOperand(parameter) && !parameter.optional)) {
    const value = rest.get(name);
    if (value === undefined) break;
    parts.push(formatValue(value, dataTypes));
    rest.delete(name);
  }
  for (const name of new Set([...parameters.map((parameter) => parameter.name), ...rest.keys()])) {
    const value = rest.get(name);
    if (value !== undefined) parts.push(`${name}=${formatValue(value, dataTypes)}`);
  }
  return `${op}(${parts.join(', ')})`;
}
