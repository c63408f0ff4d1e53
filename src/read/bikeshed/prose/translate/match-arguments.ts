import type { Span } from '../../../../base/source.js';
import { inWords } from '../../../../base/wording.js';
import type { Formal } from '../header.js';
import { BUILDER, describeKind, fits, isTensor, UNKNOWN } from '../kinds.js';
import { evidently, quote } from './phrase.js';
import type { Scope, Typed } from './scope.js';
import { literal } from './tree.js';

const listed = (parts: readonly string[]): string => (parts.length > 0 ? inWords(parts, 'and') : 'nothing');

/** Pairs arguments with parameters by position. Where there are too few, an optional one or the builder is left out. */
function pair(formals: readonly Formal[], args: readonly Typed[]): (Typed | undefined)[] | undefined {
  let spare = formals.length - args.length;
  const dispensable = ({ optional, kind }: Formal): boolean => optional === true || kind.is === 'builder';
  const rest = [...args];
  const paired = formals.map((formal, index) => {
    const [next] = rest;
    const later = formals.slice(index + 1).filter(({ optional }) => optional).length;
    if (spare <= 0 || !dispensable(formal) || (next && fits(next.kind, formal.kind) && later >= spare))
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
      ({ name, kind, optional }) =>
        `${optional ? 'optionally ' : ''}${kind.is === 'number' || kind.is === 'unknown' ? `|${name}|` : describeKind(kind)}`,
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
    if (!arg && formal.default !== undefined) return { expression: literal(formal.default, span), kind: formal.kind };
    if (!arg) return { expression: { kind: 'absent', span }, kind: formal.optional ? formal.kind : BUILDER };
    if (fits(arg.kind, formal.kind)) return arg.kind === UNKNOWN ? { ...arg, kind: formal.kind } : arg;
    const at = arg.expression.span;
    const advice = evidently(arg, formal.kind) ? ' Give its shape.' : '';
    report(
      at,
      `“${name}” takes ${describeKind(formal.kind)} here, but ${quote(scope, at)} is ${describeKind(arg.kind)}.${advice}`,
    );
    const meant =
      isTensor(arg.kind) && isTensor(formal.kind) ? { ...arg, kind: formal.kind } : evidently(arg, formal.kind);
    meaningful &&= meant !== undefined;
    return meant ?? arg;
  });
  return meaningful ? values : undefined;
}
