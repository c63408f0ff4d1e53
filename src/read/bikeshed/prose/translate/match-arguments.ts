import type { Span } from '../../../../base/source.js';
import { inWords } from '../../../../base/wording.js';
import { BUILDER, describeInProse, fits, isTensor, UNKNOWN } from '../../../../model/types.js';
import type { Formal } from '../header.js';
import { evidently, quote } from './phrase.js';
import type { Scope, Typed } from './scope.js';
import { literal } from './tree.js';

const listed = (parts: readonly string[]): string => (parts.length > 0 ? inWords(parts, 'and') : 'nothing');

/** Pairs arguments with parameters by position. Where there are too few, an optional one or the builder is left out. */
function pair(formals: readonly Formal[], args: readonly Typed[]): (Typed | undefined)[] | undefined {
  let spare = formals.length - args.length;
  const dispensable = ({ optional, type }: Formal): boolean => optional === true || type.kind === 'builder';
  const rest = [...args];
  const paired = formals.map((formal, index) => {
    const [next] = rest;
    const later = formals.slice(index + 1).filter(({ optional }) => optional).length;
    if (spare <= 0 || !dispensable(formal) || (next && fits(next.type, formal.type) && later >= spare))
      return rest.shift();
    spare--;
    return undefined;
  });
  return spare === 0 ? paired : undefined;
}

/** Gives a value for each parameter, or undefined if the call has no evident meaning. */
export function matchArguments(
  scope: Scope,
  name: string,
  formals: readonly Formal[],
  args: readonly Typed[],
  span: Span,
): Typed[] | undefined {
  const paired = pair(formals, args);
  const report = (at: Span, message: string): void =>
    scope.report({ rule: 'wrong-arguments', span: at, message, cause: String(span.start) });
  if (!paired || formals.some(({ optional }, index) => !optional && !paired[index])) {
    const wanted = formals.map(
      ({ name, type, optional }) =>
        `${optional ? 'optionally ' : ''}${type.kind === 'number' || type.kind === 'unknown' ? `|${name}|` : describeInProse(type)}`,
    );
    const given = args.map(({ expression }) => quote(scope, expression.span));
    report(
      span,
      `“${name}” takes ${listed(wanted)}, but is given ${args.length < formals.length ? 'only ' : ''}${listed(given)}.`,
    );
  }
  let meaningful = true;
  const values = paired?.map((arg, index): Typed => {
    const formal = formals[index] as Formal;
    if (!arg && formal.default !== undefined) return { expression: literal(formal.default, span), type: formal.type };
    if (!arg) return { expression: { kind: 'absent', span }, type: formal.optional ? formal.type : BUILDER };
    if (fits(arg.type, formal.type)) return arg.type === UNKNOWN ? { ...arg, type: formal.type } : arg;
    const at = arg.expression.span;
    const advice = evidently(arg, formal.type) ? ' Give its shape.' : '';
    report(
      at,
      `“${name}” takes ${describeInProse(formal.type)} here, but ${quote(scope, at)} is ${describeInProse(arg.type)}.${advice}`,
    );
    const meant =
      isTensor(arg.type) && isTensor(formal.type) ? { ...arg, type: formal.type } : evidently(arg, formal.type);
    meaningful &&= meant !== undefined;
    return meant ?? arg;
  });
  return meaningful ? values : undefined;
}
