import { didYouMean } from '../../../../base/wording.js';
import type { PhraseOf } from '../../../../english/phrases.js';
import { WIRING } from '../../../../model/types.js';
import type { Scope, Typed } from './scope.js';
import { valueOfParameter } from './variables.js';

/** The operator's options dictionary, then those that it inherits from. */
function lineage({ translation: { operator, library } }: Scope): string[] {
  const names: string[] = [];
  let name = operator.options?.dictionary;
  while (name !== undefined && !names.includes(name)) {
    names.push(name);
    name = library.input.dictionaries.get(name)?.parent;
  }
  return names;
}

/** Reads `|options|.{{Dictionary/name}}`. */
export function optionOf(scope: Scope, { name, dictionary, span }: PhraseOf<'field'>): Typed {
  const { operator, library } = scope.translation;
  const own = lineage(scope);
  const members = own.flatMap((owner) => library.input.dictionaries.get(owner)?.members ?? []);
  const cause = `${scope.definition.span.start} ${dictionary}/${name}`;
  if (dictionary !== undefined && !own.includes(dictionary)) {
    const advice = members.includes(name) ? `Link {{${own[0]}/${name}}}.` : `That has no member \`${name}\`.`;
    const message = `The step reads {{${dictionary}/${name}}}, but the WebIDL declares the options as ${own[0]}. ${advice}`;
    scope.report({ rule: 'signature', span, message, cause });
  } else if (!members.includes(name)) {
    const message = `${own[0]} has no member \`${name}\`.${didYouMean(name, members) || ' Add it to the WebIDL, or correct the step.'}`;
    scope.report({ rule: 'unknown-name', span, message, cause });
  }
  const parameter = operator.parameters.find((candidate) => candidate.inOptions && candidate.name === name);
  if (parameter) return valueOfParameter(scope, parameter, span);
  return members.includes(name) ? { expression: { kind: 'absent', span }, type: WIRING } : scope.giveUp(span);
}
