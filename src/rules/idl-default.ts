import { printType } from '../read/bikeshed/idl/declarations.js';
import { defaultFits } from '../read/bikeshed/idl/types.js';
import { documentRule, operatorFields } from './shared/document.js';

/** The default of an operator's argument or option must be of its declared type. */
export const idlDefault = documentRule('idl-default', (document) => {
  for (const { field, ops } of operatorFields(document)) {
    if (defaultFits(field, document.idl)) continue;
    const message = `The default of \`${field.name}\` is not of its type, \`${printType(field.type)}\`. Correct one of the two.`;
    document.report(field.span, message, { ops });
  }
});
