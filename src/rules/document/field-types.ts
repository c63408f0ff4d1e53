import { lineAround } from '../../base/source.js';
import { didYouMean } from '../../base/wording.js';
import { type Finding, newFinding } from '../../findings/finding.js';
import { respelling } from '../../findings/fix.js';
import type { Declared } from '../../read/bikeshed/declared.js';
import { type Field, membersOf, namesIn, printType } from '../../read/bikeshed/idl/declarations.js';
import { defaultFits, isPrimitive } from '../../read/bikeshed/idl/types.js';

function fieldFindings(field: Field, op: string, { idl, api }: Declared): Finding[] {
  const declared = [idl.dictionaries, idl.enums, idl.typedefs, idl.interfaces];
  const findings = namesIn(field.resolved).flatMap((name) => {
    const known = name === api.tensor || idl.unread.has(name) || declared.some((names) => names.has(name));
    if (known || isPrimitive(name)) return [];
    const candidates = declared.flatMap((names) => [...names.keys()]);
    const hint = didYouMean(name, candidates);
    // Any other name may be that of a type which another specification declares.
    if (!hint && /^[A-Z]/.test(name) && field.default?.type !== 'dictionary') return [];
    const message = `\`${field.name}\` has the type \`${name}\`, which the WebIDL does not declare.${hint}`;
    return [
      newFinding('unknown-name', field.span, message, {
        ops: [op],
        ...respelling(lineAround(field.span), name, candidates),
      }),
    ];
  });
  if (!defaultFits(field, idl)) {
    const message = `The default of \`${field.name}\` is not of its type, \`${printType(field.type)}\`. Correct one of the two.`;
    return [...findings, newFinding('idl-default', field.span, message, { ops: [op] })];
  }
  const owners = namesIn(field.resolved).filter((name) => idl.enums.has(name));
  const [owner] = owners;
  const values = owners.flatMap((name) => idl.enums.get(name) ?? []);
  if (owner && field.default?.type === 'string' && !values.includes(field.default.value)) {
    const { value } = field.default;
    const message = `The default of \`${field.name}\`, "${value}", is not in \`${owner}\`.${didYouMean(value, values)}`;
    findings.push(
      newFinding('unknown-name', field.span, message, {
        ops: [op],
        ...respelling(lineAround(field.span), value, values),
      }),
    );
  }
  return findings;
}

/** An operator's arguments and options have declared types, and defaults of those types. */
export function fieldTypes(declared: Declared): Finding[] {
  return [...declared.methods.values()].flatMap(({ name, args }) => {
    const members = membersOf(declared.idl, declared.operators.get(name)?.options?.dictionary);
    return [...args, ...members].flatMap((field) => fieldFindings(field, name, declared));
  });
}
