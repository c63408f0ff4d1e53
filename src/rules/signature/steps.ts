import { rewording } from '../../findings/fix.js';
import { argumentNames } from '../../model/specification.js';
import { findingAt, forEachFact, wrongTableLinks } from '../shared/prose.js';

/** These report steps that name another method, option or table than their operator's. */
export const signatureInSteps = [
  // The header of an operator's steps must name that operator.
  forEachFact('misnamedSteps', (fact) => {
    const op = fact.operator.name;
    const message = `These steps are headed ${fact.name}(), but they stand in the section of ${op}(), which has no others. Name ${op}() here.`;
    return findingAt(fact, 'signature', message);
  }),

  forEachFact('doubledSteps', (fact) => {
    const message = `${fact.operator.name}() has steps already, and these are not checked. Remove one of the two, or correct the name.`;
    return findingAt(fact, 'signature', message, { related: [{ span: fact.first, message: 'the other steps' }] });
  }),

  // A step must link an option through the dictionary that its operator takes.
  forEachFact('foreignOption', (fact) => {
    const { dictionary, name, exists, operator, algorithm } = fact;
    const own = operator.options?.dictionary;
    const advice = exists ? `Link {{${own}/${name}}}.` : `That has no member \`${name}\`.`;
    const message = `The step reads {{${dictionary}/${name}}}, but the WebIDL declares the options as ${own}. ${advice}`;
    return findingAt(fact, 'signature', message, {
      cause: `${algorithm.start} ${dictionary}/${name}`,
      fix: exists ? rewording(fact.span, `${dictionary}/${name}`, `${own}/${name}`) : undefined,
    });
  }),

  // The header of a method's steps must list the arguments that its WebIDL declares.
  forEachFact('header', (fact) => {
    const { headed, agrees, operator } = fact;
    if (agrees) return [];
    const message = `The steps are headed (${headed.join(', ')}), but the WebIDL declares ${operator.name}(${argumentNames(operator).join(', ')}). Make them agree.`;
    const variables = argumentNames(operator).map((name) => `|${name}|`);
    return findingAt(fact, 'signature', message, {
      related: [{ span: operator.span, message: 'declared here' }],
      suggestion: rewording(fact.span, /\([^()]*\)/, `(${variables.join(', ')})`),
    });
  }),

  // Steps that were pasted from another operator often still give the graph's node that operator's name.
  forEachFact('nodeNames', (fact, _, { operators }) => {
    const [only, ...more] = fact.names.filter((node) => node.kind === 'literal');
    if (!only || more.length > 0) return [];
    const [made, own] = [String(only.value), fact.operator.name];
    // If the header has the same wrong name, `misnamedSteps` has reported it.
    if (made === own || made === fact.method || !operators.has(made)) return [];
    const message = `The steps of ${own}() make a "${made}" operation, which is another method's. Write "${own}".`;
    return findingAt(fact, 'signature', message, { span: only.span, suggestion: rewording(only.span, made, own) });
  }),

  wrongTableLinks('signature', { exists: true }),
];
