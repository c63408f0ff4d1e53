import type { Span } from '../../../../base/source.js';
import { BUILDER, fits, isTensor, UNKNOWN } from '../../../../model/types.js';
import type { Mention } from '../facts.js';
import type { Formal } from '../header.js';
import { placeholder, type Typed } from '../resolve/typed.js';
import { asShape, type Scope } from './scope.js';
import { literal } from './tree.js';

/** A pairing has an entry for each parameter, which is undefined if the call leaves that argument out. */
type Pairing = readonly (Typed | undefined)[];

/** Pairs arguments with parameters by position. A call may leave out optional arguments and the builder. */
export function pairArguments(formals: readonly Formal[], args: readonly Typed[]): Pairing | undefined {
  let missing = formals.length - args.length;
  const rest = [...args];
  const paired = formals.map(({ optional, type }, index) => {
    const [next] = rest;
    const optionalLater = formals.slice(index + 1).filter((formal) => formal.optional).length;
    const isRequired = !optional && type.kind !== 'builder';
    if (missing <= 0 || isRequired || (next && fits(next.type, type) && optionalLater >= missing)) return rest.shift();
    missing--;
    return undefined;
  });
  return missing === 0 ? paired : undefined;
}

/** Records the call, and returns a value of the right type for each parameter. Returns undefined if one has none. */
export function convertArguments(
  scope: Scope,
  call: { readonly name: string; readonly formals: readonly Formal[]; readonly span: Span },
  args: readonly Typed[],
  paired: Pairing | undefined,
): Typed[] | undefined {
  const { formals, span } = call;
  const mention = ({ expression, type }: Typed): Mention => ({ span: expression.span, type });
  const fact = { ...call, args: args.map(mention), paired: paired?.map((arg) => arg && mention(arg)) };
  const fitting = formals.every(({ type, optional }, index) => {
    const arg = paired?.[index];
    return arg ? fits(arg.type, type) : optional;
  });
  if (paired && fitting) scope.reporter.record({ kind: 'call', ...fact });
  else scope.reporter.recordTypeError({ kind: 'call', ...fact });
  const values = paired?.map((arg, index): Typed | undefined => {
    const { type, optional, default: fallback } = formals[index] as Formal;
    if (!arg && fallback !== undefined) return { expression: literal(fallback, span), type };
    if (!arg) return placeholder(optional ? type : BUILDER, span);
    if (fits(arg.type, type)) return arg.type === UNKNOWN ? { ...arg, type } : arg;
    return isTensor(arg.type) && isTensor(type) ? { ...arg, type } : asShape(arg, type);
  });
  return values?.every((value) => value !== undefined) ? values : undefined;
}
