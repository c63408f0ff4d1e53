import { spanAt, textOf } from '../../base/source.js';
import type { Finding } from '../../findings/finding.js';
import { type Fix, rewording } from '../../findings/fix.js';
import { describeInProse, standsForShape } from '../../model/types.js';
import { printType } from '../../read/bikeshed/idl/declarations.js';
import type { Recorded } from '../../read/bikeshed/prose/facts.js';
import type { Prose } from '../../read/bikeshed/prose/read-prose.js';
import { findingAt } from './finding-at.js';

function misfits({ facts, quote }: Prose): Finding[] {
  return facts('misfit').map((fact) => {
    const { span, found, wanted } = fact;
    const advice = standsForShape(found, wanted) ? ' Write its shape, if that is meant.' : '';
    const message = `${quote(span)} is ${describeInProse(found)}, but this step needs ${describeInProse(wanted)}.`;
    return findingAt(fact, 'step-fault', message + advice);
  });
}

function comparisons({ facts, quote }: Prose): Finding[] {
  return facts('unlikeCompared').map((fact) => {
    const [first, second] = fact.sides.map(({ span, type }) => `${quote(span)}, which is ${describeInProse(type)}`);
    return findingAt(fact, 'step-fault', `The step compares ${first}, with ${second}. They are never equal.`);
  });
}

function ranksOfLists({ facts, quote }: Prose): Finding[] {
  return facts('rankOfList').map((fact) =>
    findingAt(fact, 'step-fault', `${quote(fact.list)} is a list, which has a size but no rank. Write its size.`, {
      fix: rewording(fact.span, /\[=[\w/]*rank=\]|(?<![|\w])rank\b(?!\|)/, '[=list/size=]'),
    }),
  );
}

function extension({ span, list, added }: Recorded<'listAsItem'>): Fix | undefined {
  const verb = /Append/.test(textOf(spanAt(span.file, span.start, added.start))) ? 'Extend' : 'extend';
  const statement = spanAt(span.file, span.start, Math.max(list.end, added.end));
  return rewording(
    statement,
    /(?:\[=[\w/]*append=\]|\bappend\b).*/is,
    `[=list/${verb}=] ${textOf(list)} with ${textOf(added)}`,
  );
}

function listsAsItems({ facts, quote }: Prose): Finding[] {
  return facts('listAsItem').map((fact) => {
    const [list, added] = [quote(fact.list), quote(fact.added)];
    const advice = fact.atEnd ? `Write “Extend ${list} with ${added}”.` : 'Add its items one by one.';
    const message = `This adds the list ${added} as a single item to ${list}, a list of numbers. ${advice}`;
    return findingAt(fact, 'step-fault', message, { fix: fact.atEnd ? extension(fact) : undefined });
  });
}

function booleansAsFailure({ facts, quote }: Prose): Finding[] {
  return facts('booleanAsFailure').map((fact) => {
    const message = `${quote(fact.tested)} gives true or false, never failure. Test whether it returns false.`;
    return findingAt(fact, 'step-fault', message);
  });
}

function results({ facts, quote }: Prose): Finding[] {
  return facts('wrongResult').map((fact) => {
    const { span, found, method } = fact;
    const advice = found.kind === 'list' ? 'Return one operand' : 'Return a list';
    const message = `${quote(span)} is ${describeInProse(found)}, but by the WebIDL, ${method.name}() returns \`${printType(method.returns)}\`. ${advice}, or correct the WebIDL.`;
    return findingAt(fact, 'step-fault', message, { related: [{ span: method.span, message: 'the WebIDL' }] });
  });
}

/** A step uses a value as one of another type. */
export function wrongType(prose: Prose): Finding[] {
  return [misfits, comparisons, ranksOfLists, listsAsItems, booleansAsFailure, results].flatMap((find) => find(prose));
}
