import type { Finding } from '../../findings/finding.js';
import { rewording } from '../../findings/fix.js';
import { argumentNames } from '../../model/specification.js';
import type { Prose } from '../../read/bikeshed/prose/read-prose.js';
import { findingAt } from './finding-at.js';

/** A method's steps are headed with the arguments that its WebIDL declares. */
export function methodHeader({ facts }: Prose): Finding[] {
  return facts('header').flatMap((fact) => {
    const { headed, agrees, operator } = fact;
    if (agrees) return [];
    const message = `The steps are headed (${headed.join(', ')}), but the WebIDL declares ${operator.name}(${argumentNames(operator).join(', ')}). Make them agree.`;
    return [
      findingAt(fact, 'signature', message, {
        related: [{ span: operator.span, message: 'declared here' }],
        suggestion: rewording(
          fact.span,
          /\([^()]*\)/,
          `(${argumentNames(operator)
            .map((name) => `|${name}|`)
            .join(', ')})`,
        ),
      }),
    ];
  });
}

/** Each operator has one list of steps, whose header names it. */
export function stepsOwner({ facts }: Prose): Finding[] {
  const misnamed = facts('misnamedSteps').map((fact) => {
    const op = fact.operator.name;
    const message = `These steps are headed ${fact.name}(), but they stand in the section of ${op}(), which has no others. Name ${op}() here.`;
    return findingAt(fact, 'signature', message);
  });
  const doubled = facts('doubledSteps').map((fact) => {
    const message = `${fact.operator.name}() has steps already, and these are not checked. Remove one of the two, or correct the name.`;
    return findingAt(fact, 'signature', message, { related: [{ span: fact.first, message: 'the other steps' }] });
  });
  return [...misnamed, ...doubled];
}
