import type { Operator, Parameter, Universe } from '../../model/specification.js';
import { formatValue } from '../../model/value.js';

export function defaultText(parameter: Parameter, { dataTypes }: Universe): string {
  return parameter.default === undefined ? '' : formatValue(parameter.default, dataTypes);
}

/** Such as `join(parts, axis=0, bias?) → output`. */
export function signatureOf({ name, parameters, table }: Operator, universe: Universe): string {
  const shown = parameters.map((parameter) => {
    if (parameter.default !== undefined) return `${parameter.name}=${defaultText(parameter, universe)}`;
    return parameter.optional ? `${parameter.name}?` : parameter.name;
  });
  const outputs = (table?.outputs ?? []).map((row) => (row.when ? `${row.name}?` : row.name));
  return `${name}(${shown.join(', ')})${outputs.length > 0 ? ` → ${outputs.join(', ')}` : ''}`;
}
