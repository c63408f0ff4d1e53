import { rewording } from '../../findings/fix.js';
import { argumentNames } from '../../model/specification.js';
import { factRule, wrongTableLinks } from '../shared/prose.js';

/** These report steps that name another method, option or table than their operator's. */
export const signatureInSteps = [
  // The header of an operator's steps must name that operator.
  factRule('signature', 'misnamedSteps', ({ name, operator: { name: op } }, report) => {
    const message = `These steps are headed ${name}(), but they stand in the section of ${op}(), which has no others. Name ${op}() here.`;
    report(message);
  }),

  factRule('signature', 'doubledSteps', (fact, report) => {
    const message = `${fact.operator.name}() has steps already, and these are not checked. Remove one of the two, or correct the name.`;
    report(message, { related: [{ span: fact.first, message: 'the other steps' }] });
  }),

  // A step must link an option through the dictionary that its operator takes.
  factRule('signature', 'foreignOption', ({ dictionary, name, exists, operator, algorithm, span }, report) => {
    const own = operator.options?.dictionary;
    const advice = exists ? `Link {{${own}/${name}}}.` : `That has no member \`${name}\`.`;
    const message = `The step reads {{${dictionary}/${name}}}, but the WebIDL declares the options as ${own}. ${advice}`;
    const fix = exists ? rewording(span, `${dictionary}/${name}`, `${own}/${name}`) : undefined;
    report(message, { cause: `${algorithm.start} ${dictionary}/${name}`, fix });
  }),

  // The header of a method's steps must list the arguments that its WebIDL declares.
  factRule('signature', 'header', ({ headed, agrees, operator, span }, report) => {
    if (agrees) return;
    const message = `The steps are headed (${headed.join(', ')}), but the WebIDL declares ${operator.name}(${argumentNames(operator).join(', ')}). Make them agree.`;
    const variables = argumentNames(operator).map((name) => `|${name}|`);
    const suggestion = rewording(span, /\([^()]*\)/, `(${variables.join(', ')})`);
    report(message, { related: [{ span: operator.span, message: 'declared here' }], suggestion });
  }),

  // Steps that were pasted from another operator often still give the graph's node that operator's name.
  factRule('signature', 'nodeNames', (fact, report, { declared }) => {
    const [only, ...more] = fact.names.filter((node) => node.kind === 'literal');
    if (!only || more.length > 0) return;
    const [made, own] = [String(only.value), fact.operator.name];
    // If the header has the same wrong name, `misnamedSteps` has reported it.
    if (made === own || made === fact.method || !declared.operators.has(made)) return;
    const message = `The steps of ${own}() make a "${made}" operation, which is another method's. Write "${own}".`;
    report(message, { span: only.span, suggestion: rewording(only.span, made, own) });
  }),

  wrongTableLinks('signature', { exists: true }),
];
