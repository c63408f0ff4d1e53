import { listed } from '../base/wording.js';
import type { Finding } from '../findings/finding.js';
import { scalarsOf } from '../model/specification.js';
import type { Declared } from '../read/bikeshed/declared.js';
import { membersOf } from '../read/bikeshed/idl/declarations.js';
import { type Observation, OMITTED, oddOnesOut } from './shared/convention.js';

export function rangeNotEnforced({ idl, methods, operators }: Declared): Finding[] {
  const observations = [...operators.values()].flatMap(({ name: op, parameters, options }) => {
    const fields = [...(methods.get(op)?.args ?? []), ...membersOf(idl, options?.dictionary)];
    return parameters.flatMap(({ name, type, span }): Observation[] => {
      const annotations = fields.find((field) => field.name === name)?.annotations ?? [];
      // Each integer within a type needs its own `[EnforceRange]`.
      const integers = scalarsOf(type).filter(({ kind }) => kind === 'uint' || kind === 'int').length;
      // `[Clamp]` is a deliberate alternative to `[EnforceRange]`, so it is not reported.
      if (integers === 0 || annotations.includes('Clamp')) return [];
      const enforced = annotations.filter((annotation) => annotation === 'EnforceRange').length >= integers;
      return [{ op, span, subject: name, behavior: enforced ? 'enforces' : OMITTED }];
    });
  });
  return oddOnesOut('range-not-enforced', observations, {
    message: ({ subjects }) =>
      `An integer in ${listed(subjects)} lacks the [EnforceRange] that most have, so a value out of its range wraps around. Add it.`,
  });
}
