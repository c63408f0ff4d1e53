// Most findings of this rule come from the readers, when they can't resolve a name. These are the remaining cases.

import { lineAround } from '../base/source.js';
import { didYouMean } from '../base/wording.js';
import { respelling } from '../findings/fix.js';
import { type Field, namesIn } from '../read/bikeshed/idl/declarations.js';
import { defaultFits, isPrimitive } from '../read/bikeshed/idl/types.js';
import { type DocumentContext, documentRule, operatorFields } from './shared/document.js';
import { factRule } from './shared/prose.js';

function undeclaredTypes(field: Field, ops: string[], { idl, api, report }: DocumentContext): void {
  const declared = [idl.dictionaries, idl.enums, idl.typedefs, idl.interfaces];
  for (const name of namesIn(field.resolved)) {
    const known = name === api.tensor || idl.unread.has(name) || declared.some((names) => names.has(name));
    if (known || isPrimitive(name)) continue;
    const candidates = declared.flatMap((names) => [...names.keys()]);
    const hint = didYouMean(name, candidates);
    // A capitalized name that resembles no declared one may be a type from another specification.
    if (!hint && /^[A-Z]/.test(name) && field.default?.type !== 'dictionary') continue;
    const message = `\`${field.name}\` has the type \`${name}\`, which the WebIDL does not declare.${hint}`;
    report(field.span, message, { ops, ...respelling(lineAround(field.span), name, candidates) });
  }
}

function defaultOutsideEnum(field: Field, ops: string[], { idl, report }: DocumentContext): void {
  if (field.default?.type !== 'string' || !defaultFits(field, idl)) return;
  const { value } = field.default;
  const enums = namesIn(field.resolved).filter((name) => idl.enums.has(name));
  const values = enums.flatMap((name) => idl.enums.get(name) ?? []);
  if (enums.length === 0 || values.includes(value)) return;
  const message = `The default of \`${field.name}\`, "${value}", is not in \`${enums[0]}\`.${didYouMean(value, values)}`;
  report(field.span, message, { ops, ...respelling(lineAround(field.span), value, values) });
}

/** Reports undeclared names in the types and defaults of the WebIDL. */
export const unknownName = documentRule('unknown-name', (document) => {
  for (const { field, ops } of operatorFields(document)) {
    undeclaredTypes(field, ops, document);
    defaultOutsideEnum(field, ops, document);
  }
});

/** Reports a step that compares an enum with a string that is not one of its values. */
export const impossibleText = factRule('unknown-name', 'impossibleText', (fact, report, { quote }) => {
  const { text, subject, values, span } = fact;
  const hint = didYouMean(text, values) || ` Its values are ${values.join(', ')}.`;
  report(`${quote(subject)} is never "${text}".${hint}`, respelling(span, text, values));
});
