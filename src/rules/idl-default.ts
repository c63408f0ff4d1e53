import { type Finding, newFinding } from '../findings/finding.js';
import type { Declared } from '../read/bikeshed/declared.js';
import { printType } from '../read/bikeshed/idl/declarations.js';
import { defaultFits } from '../read/bikeshed/idl/types.js';
import { operatorFields } from './shared/document.js';

/** The default of an operator's argument or option must be of its declared type. */
export function idlDefault(declared: Declared): Finding[] {
  return operatorFields(declared).flatMap(({ field, op }) => {
    if (defaultFits(field, declared.idl)) return [];
    const message = `The default of \`${field.name}\` is not of its type, \`${printType(field.type)}\`. Correct one of the two.`;
    return newFinding('idl-default', field.span, message, { ops: [op] });
  });
}
