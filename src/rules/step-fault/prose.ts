import { spanAt, textOf } from '../../base/source.js';
import { type Fix, rewording } from '../../findings/fix.js';
import { describeInProse, standsForShape } from '../../model/types.js';
import { printType } from '../../read/bikeshed/idl/declarations.js';
import type { Recorded } from '../../read/bikeshed/prose/facts.js';
import { factRule, usualWording } from '../shared/prose.js';

/** Rewrites "Append |b| to |a|" as "Extend |a| with |b|". */
function asExtend({ span, list, added }: Recorded<'listAsItem'>): Fix | undefined {
  const verb = /Append/.test(textOf(spanAt(span.file, span.start, added.start))) ? 'Extend' : 'extend';
  const statement = spanAt(span.file, span.start, Math.max(list.end, added.end));
  const text = `[=list/${verb}=] ${textOf(list)} with ${textOf(added)}`;
  return rewording(statement, /(?:\[=[\w/]*append=\]|\bappend\b).*/is, text);
}

/** These report the faults that show in a document's steps without running them. Most are type errors. */
export const stepFault = [
  // Only helper algorithms may return failure. A method must throw an exception instead.
  factRule('step-fault', 'returnedFailure', (fact, report) => {
    const message = fact.perhaps
      ? 'The method may return this failure to its caller, in place of an operand. Test for it, and throw a TypeError.'
      : 'The method returns failure, but its WebIDL says that it returns an operand. Throw a TypeError instead.';
    const { file, start, end } = fact.span;
    const verb = /[Rr]eturn\s+$/.exec(file.text.slice(Math.max(0, start - 40), start))?.[0] ?? '';
    const thrown = usualWording(file, /\[=[\w/]*throw=\] an? \{\{\w+\}\}/g) ?? '[=exception/throw=] a {{TypeError}}';
    const text = verb.startsWith('R') ? thrown.replace('throw', 'Throw') : thrown;
    const fix = fact.perhaps ? undefined : rewording(spanAt(file, start - verb.length, end), /return\s+failure/i, text);
    report(message, { fix });
  }),

  // The steps must set a new descriptor's data type and shape before they use it.
  factRule('step-fault', 'unsetRead', (fact, report) => {
    const members = fact.members.map((member) => (member === 'type' ? 'data type' : member)).join(' or ');
    const related = [{ span: fact.made, message: 'made here' }];
    const message = `|${fact.name}| is used here, but no step has set its ${members}.`;
    report(message, { cause: `${fact.made.start}`, related });
  }),

  factRule('step-fault', 'misfit', ({ span, found, wanted }, report, { quote }) => {
    const advice = standsForShape(found, wanted) ? ' Write its shape, if that is meant.' : '';
    report(`${quote(span)} is ${describeInProse(found)}, but this step needs ${describeInProse(wanted)}.${advice}`);
  }),

  factRule('step-fault', 'unlikeCompared', (fact, report, { quote }) => {
    const [first, second] = fact.sides.map(({ span, type }) => `${quote(span)}, which is ${describeInProse(type)}`);
    report(`The step compares ${first}, with ${second}. They are never equal.`);
  }),

  factRule('step-fault', 'rankOfList', (fact, report, { quote }) => {
    const fix = rewording(fact.span, /\[=[\w/]*rank=\]|(?<![|\w])rank\b(?!\|)/, '[=list/size=]');
    report(`${quote(fact.list)} is a list, which has a size but no rank. Write its size.`, { fix });
  }),

  factRule('step-fault', 'listAsItem', (fact, report, { quote }) => {
    const [list, added] = [quote(fact.list), quote(fact.added)];
    const advice = fact.atEnd ? `Write “Extend ${list} with ${added}”.` : 'Add its items one by one.';
    const message = `This adds the list ${added} as a single item to ${list}, a list of numbers. ${advice}`;
    report(message, { fix: fact.atEnd ? asExtend(fact) : undefined });
  }),

  factRule('step-fault', 'booleanAsFailure', (fact, report, { quote }) => {
    report(`${quote(fact.tested)} gives true or false, never failure. Test whether it returns false.`);
  }),

  factRule('step-fault', 'wrongResult', ({ span, found, method }, report, { quote }) => {
    const advice = found.kind === 'list' ? 'Return one operand' : 'Return a list';
    const message = `${quote(span)} is ${describeInProse(found)}, but by the WebIDL, ${method.name}() returns \`${printType(method.returns)}\`. ${advice}, or correct the WebIDL.`;
    report(message, { related: [{ span: method.span, message: 'the WebIDL' }] });
  }),
];
