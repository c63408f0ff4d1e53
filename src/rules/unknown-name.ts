// Most findings of this rule come from the readers, when they can't resolve a name. These are the remaining cases.

import { lineAround, wordIn } from '../base/source.js';
import { didYouMean } from '../base/wording.js';
import { type Finding, newFinding } from '../findings/finding.js';
import { respelling } from '../findings/fix.js';
import type { Declared } from '../read/bikeshed/declared.js';
import { type Field, namesIn } from '../read/bikeshed/idl/declarations.js';
import { defaultFits, isPrimitive } from '../read/bikeshed/idl/types.js';
import { operatorFields } from './shared/document.js';
import { findingAt, forEachFact } from './shared/prose.js';
import { checkTables, type Fault, type MatchedTable } from './shared/written-tables.js';

function undeclaredTypes(field: Field, op: string, { idl, api }: Declared): Finding[] {
  const declared = [idl.dictionaries, idl.enums, idl.typedefs, idl.interfaces];
  return namesIn(field.resolved).flatMap((name) => {
    const known = name === api.tensor || idl.unread.has(name) || declared.some((names) => names.has(name));
    if (known || isPrimitive(name)) return [];
    const candidates = declared.flatMap((names) => [...names.keys()]);
    const hint = didYouMean(name, candidates);
    // A capitalized name that resembles no declared one may be a type from another specification.
    if (!hint && /^[A-Z]/.test(name) && field.default?.type !== 'dictionary') return [];
    const message = `\`${field.name}\` has the type \`${name}\`, which the WebIDL does not declare.${hint}`;
    const correction = respelling(lineAround(field.span), name, candidates);
    return newFinding('unknown-name', field.span, message, { ops: [op], ...correction });
  });
}

function defaultOutsideEnum(field: Field, op: string, { idl }: Declared): Finding[] {
  if (field.default?.type !== 'string' || !defaultFits(field, idl)) return [];
  const { value } = field.default;
  const enums = namesIn(field.resolved).filter((name) => idl.enums.has(name));
  const values = enums.flatMap((name) => idl.enums.get(name) ?? []);
  if (enums.length === 0 || values.includes(value)) return [];
  const message = `The default of \`${field.name}\`, "${value}", is not in \`${enums[0]}\`.${didYouMean(value, values)}`;
  const correction = respelling(lineAround(field.span), value, values);
  return [newFinding('unknown-name', field.span, message, { ops: [op], ...correction })];
}

function* undeclaredDataTypes({ cells, scope: { api, unread } }: MatchedTable): Generator<Fault> {
  const declarer = api.dataTypeEnum ? `\`${api.dataTypeEnum}\`` : 'any enum of the WebIDL';
  for (const { types, content } of cells) {
    for (const name of types.filter((type) => !api.dataTypes.includes(type) && !unread.has(type))) {
      const message = `The data type "${name}" is not in ${declarer}.${didYouMean(name, api.dataTypes)}`;
      yield { span: wordIn(content.span, name), message, ...respelling(content.span, name, api.dataTypes) };
    }
  }
}

/** Reports undeclared names in the types and defaults of the WebIDL, and in the tables' lists of data types. */
export function unknownName(declared: Declared): Finding[] {
  const inIdl = operatorFields(declared).flatMap(({ field, op }) => [
    ...undeclaredTypes(field, op, declared),
    ...defaultOutsideEnum(field, op, declared),
  ]);
  return [...inIdl, ...checkTables('unknown-name', [undeclaredDataTypes], declared)];
}

/** Reports a step that compares an enum with a string that is not one of its values. */
export const impossibleText = forEachFact('impossibleText', (fact, { quote }) => {
  const { text, subject, values } = fact;
  const hint = didYouMean(text, values) || ` Its values are ${values.join(', ')}.`;
  const message = `${quote(subject)} is never "${text}".${hint}`;
  return findingAt(fact, 'unknown-name', message, respelling(fact.span, text, values));
});
