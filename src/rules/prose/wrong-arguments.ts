import { inWords } from '../../base/wording.js';
import type { Finding } from '../../findings/finding.js';
import { describeInProse, fits, standsForShape } from '../../model/types.js';
import type { Recorded } from '../../read/bikeshed/prose/facts.js';
import type { Formal } from '../../read/bikeshed/prose/header.js';
import type { Prose } from '../../read/bikeshed/prose/read-prose.js';
import { findingAt } from './finding-at.js';

const listed = (parts: readonly string[]): string => (parts.length > 0 ? inWords(parts, 'and') : 'nothing');

function described({ name, type, optional }: Formal): string {
  const what = type.kind === 'number' || type.kind === 'unknown' ? `|${name}|` : describeInProse(type);
  return optional ? `optionally ${what}` : what;
}

function wrongCount(call: Recorded<'call'>, { quote }: Prose): Finding[] {
  const { name, formals, args, paired, span } = call;
  if (paired && formals.every(({ optional }, index) => optional || paired[index])) return [];
  const given = `${args.length < formals.length ? 'only ' : ''}${listed(args.map((arg) => quote(arg.span)))}`;
  const message = `“${name}” takes ${listed(formals.map(described))}, but is given ${given}.`;
  return [findingAt(call, 'wrong-arguments', message, { cause: String(span.start) })];
}

function wrongTypes(call: Recorded<'call'>, { quote }: Prose): Finding[] {
  return call.formals.flatMap(({ type }, index) => {
    const arg = call.paired?.[index];
    if (!arg || fits(arg.type, type)) return [];
    const advice = standsForShape(arg.type, type) ? ' Give its shape.' : '';
    const message = `“${call.name}” takes ${describeInProse(type)} here, but ${quote(arg.span)} is ${describeInProse(arg.type)}.${advice}`;
    return [findingAt(call, 'wrong-arguments', message, { span: arg.span, cause: String(call.span.start) })];
  });
}

/** A call gives an algorithm what its header asks for. */
export function wrongArguments(prose: Prose): Finding[] {
  return prose.facts('call').flatMap((call) => [...wrongCount(call, prose), ...wrongTypes(call, prose)]);
}
