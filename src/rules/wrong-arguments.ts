import { textOf } from '../base/source.js';
import { inWords } from '../base/wording.js';
import { before, type Fix, replacement } from '../findings/fix.js';
import { describeInProse, fits, standsForShape } from '../model/types.js';
import type { Mention, Recorded } from '../read/bikeshed/prose/facts.js';
import type { Formal } from '../read/bikeshed/prose/header.js';
import { factRule, usualWording } from './shared/prose.js';

const allOrNothing = (parts: readonly string[]): string => (parts.length > 0 ? inWords(parts, 'and') : 'nothing');

function described({ name, type, optional }: Formal): string {
  const what = type.kind === 'number' || type.kind === 'unknown' ? `|${name}|` : describeInProse(type);
  return optional ? `optionally ${what}` : what;
}

/** If a call omits only the builder, the fix passes `this`, which is the only builder that a step can mean. */
function withBuilder({ formals, paired, args }: Recorded<'call'>): Fix | undefined {
  const [missing, ...others] = formals.flatMap(({ optional }, index) => (optional || paired?.[index] ? [] : [index]));
  if (missing === undefined || others.length > 0 || formals[missing]?.type.kind !== 'builder') return undefined;
  const next = paired?.slice(missing).find((arg) => arg !== undefined);
  const text = args.length > 1 ? '[=this=], ' : '[=this=] and ';
  return next && { title: 'Give it `[=this=]` too', edits: [before(next.span, text)] };
}

function shapeOf({ span }: Mention): Fix {
  const written = textOf(span);
  const link = usualWording(span.file, /\[=[\w/]*\bshape=\]/g) ?? 'shape';
  const possessive = /^it$/i.test(written) ? `${written}s` : `${written}'s`;
  return replacement(span, `${possessive} ${link}`);
}

/** A call must give an algorithm the number and the types of arguments that its header declares. */
export const wrongArguments = factRule('wrong-arguments', 'call', (call, report, { quote }) => {
  const { name, formals, args, paired, span } = call;
  const cause = String(span.start);
  if (!paired || formals.some(({ optional }, index) => !optional && !paired[index])) {
    const given = `${args.length < formals.length ? 'only ' : ''}${allOrNothing(args.map((arg) => quote(arg.span)))}`;
    const message = `“${name}” takes ${allOrNothing(formals.map(described))}, but is given ${given}.`;
    report(message, { cause, fix: withBuilder(call) });
  }
  for (const [index, { type }] of formals.entries()) {
    const arg = paired?.[index];
    if (!arg || fits(arg.type, type)) continue;
    const advice = standsForShape(arg.type, type) ? ' Give its shape.' : '';
    const message = `“${name}” takes ${describeInProse(type)} here, but ${quote(arg.span)} is ${describeInProse(arg.type)}.${advice}`;
    report(message, { span: arg.span, cause, fix: advice ? shapeOf(arg) : undefined });
  }
});
