import type { Operator, Parameter, ParameterType, Universe } from '../../model/specification.js';
import { formatValue } from '../../model/value.js';

export function typeText(type: ParameterType): string {
  switch (type.kind) {
    case 'enum':
      return type.values.map((value) => JSON.stringify(value)).join(' | ');
    case 'list':
      return type.item.kind === 'enum' ? `list of (${typeText(type.item)})` : `list of ${typeText(type.item)}`;
    case 'union':
      return type.members.map(typeText).join(' | ');
    default:
      return type.kind;
  }
}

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
