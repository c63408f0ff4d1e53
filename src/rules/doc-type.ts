import { listed } from '../base/wording.js';
import { listedTypes, type Row, sourceOf } from '../model/table.js';
import { descriptionRule } from './shared/described.js';

/** If a description gives an operand its data types, the operand's table must allow just those. */
export const docType = descriptionRule('doc-type', 'types', ({ row, table, says, dataTypes }, untied) => {
  const typesOf = ({ types }: Row): readonly string[] => listedTypes(types, table) ?? dataTypes;
  const isPlain = ({ types }: Row): boolean => types.kind === 'any' || (types.kind === 'list' && !types.sameAs?.length);
  const allowed = typesOf(row);
  const stated = says.types?.every((type) => dataTypes.includes(type)) ? says.types : allowed;
  if (sourceOf(table, row, 'types')?.types.kind !== 'open' && `${stated.toSorted()}` !== `${allowed.toSorted()}`)
    return `says that \`${row.name}\` is ${listed(stated)}, but the table allows ${listed(allowed)}`;
  // Rows that allow only one type agree in any case, and combinations may tie two type variables together.
  if (table.combinations || !untied.every(isPlain) || new Set(untied.flatMap(typesOf)).size <= 1) return undefined;
  return `gives \`${row.name}\` the same data type as \`${says.sameAs.types}\`, but the table does not`;
});
