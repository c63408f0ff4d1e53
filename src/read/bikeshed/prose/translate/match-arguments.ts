import type { Span } from '../../../../base/source.js';
import { BUILDER, fits, isTensor, UNKNOWN } from '../../../../model/types.js';
import type { Mention } from '../facts.js';
import type { Formal } from '../header.js';
import { placeholder, type Typed } from '../resolve/typed.js';
import { asShape, type Scope } from './scope.js';
import { literal } from './tree.js';

/** Pairs arguments with parameters by position. Where there are too few, an optional one or the builder is left out. */
export function pair<Arg extends Pick<Typed, 'type'>>(
  formals: readonly Formal[],
  args: readonly Arg[],
): (Arg | undefined)[] | undefined {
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
  const mention = ({ expression, type }: Typed): Mention => ({ span: expression.span, type });
  const call = { name, formals, args: args.map(mention), paired: paired?.map((arg) => arg && mention(arg)), span };
  const fitting = formals.every(({ type, optional }, index) => {
    const arg = paired?.[index];
    return arg ? fits(arg.type, type) : optional;
  });
  if (paired && fitting) scope.reporter.record({ kind: 'call', ...call });
  else scope.reporter.recordTypeError({ kind: 'call', ...call });
  let meaningful = true;
  const values = paired?.map((arg, index): Typed => {
    const formal = formals[index] as Formal;
    if (!arg && formal.default !== undefined) return { expression: literal(formal.default, span), type: formal.type };
    if (!arg) return placeholder(formal.optional ? formal.type : BUILDER, span);
    if (fits(arg.type, formal.type)) return arg.type === UNKNOWN ? { ...arg, type: formal.type } : arg;
    const meant =
      isTensor(arg.type) && isTensor(formal.type) ? { ...arg, type: formal.type } : asShape(arg, formal.type);
    meaningful &&= meant !== undefined;
    return meant ?? arg;
  });
  return meaningful ? values : undefined;
}
