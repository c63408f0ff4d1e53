import { didYouMean } from '../../../../base/wording.js';
import type { PhraseOf } from '../../../../english/phrases.js';
import { respelling } from '../../../../findings/fix.js';
import { WIRING } from '../../../../model/types.js';
import type { Scope, Typed } from './scope.js';
import { valueOfParameter } from './variables.js';

/** The operator's options dictionary, then those that it inherits from. */
function lineage({ translation: { operator, library } }: Scope): string[] {
  const names: string[] = [];
  let name = operator.options?.dictionary;
  while (name !== undefined && !names.includes(name)) {
    names.push(name);
    name = library.input.idl.dictionaries.get(name)?.parent;
  }
  return names;
}

/** Reads `|options|.{{Dictionary/name}}`. */
export function optionOf(scope: Scope, { name, dictionary, span }: PhraseOf<'field'>): Typed {
  const { operator, library } = scope.translation;
  const own = lineage(scope);
  const members = own.flatMap((owner) => [...(library.input.idl.dictionaries.get(owner)?.members.keys() ?? [])]);
  if (dictionary !== undefined && !own.includes(dictionary)) {
    scope.record({ kind: 'foreignOption', dictionary, name, exists: members.includes(name), span });
  } else if (!members.includes(name)) {
    const message = `${own[0]} has no member \`${name}\`.${didYouMean(name, members) || ' Add it to the WebIDL, or correct the step.'}`;
    scope.report({
      rule: 'unknown-name',
      span,
      message,
      ...respelling(span, name, members),
      cause: `${dictionary}/${name}`,
      within: scope.definition.span,
    });
  }
  const parameter = operator.parameters.find((candidate) => candidate.inOptions && candidate.name === name);
  if (parameter) return valueOfParameter(scope, parameter, span);
  return members.includes(name) ? { expression: { kind: 'absent', span }, type: WIRING } : scope.giveUp(span);
}
