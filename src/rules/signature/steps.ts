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
  factRule('signature', 'header', ({ headed, operator, span }, report) => {
    const message = `The steps are headed (${headed.join(', ')}), but the WebIDL declares ${operator.name}(${argumentNames(operator).join(', ')}). Make them agree.`;
    const variables = argumentNames(operator).map((name) => `|${name}|`);
    const suggestion = rewording(span, /\([^()]*\)/, `(${variables.join(', ')})`);
    report(message, { related: [{ span: operator.span, message: 'declared here' }], suggestion });
  }),

  // Steps that were pasted from another operator often still give the graph's node that operator's name.
  factRule('signature', 'nodeName', ({ name, operator: { name: op }, reached, span }, report, { declared, facts }) => {
    if (!reached || name === op || !declared.operators.has(name)) return;
    if (facts('nodeName').filter((each) => each.operator.name === op && each.reached).length > 1) return;
    // If the header has the same wrong name, `misnamedSteps` has reported it.
    if (facts('misnamedSteps').some((each) => each.operator.name === op && each.name === name)) return;
    const message = `The steps of ${op}() make a "${name}" operation, which is another method's. Write "${op}".`;
    report(message, { suggestion: rewording(span, name, op) });
  }),

  wrongTableLinks('signature', { exists: true }),
];
