// The symbolic counterpart of the checks in ../run/arguments.ts.
import { negate } from '../../base/number.js';
import { LARGEST_DOUBLE } from '../../model/number-formats.js';
import { memberFor, type ParameterType, rangeOf } from '../../model/specification.js';
import { all, atMost, isWhole } from '../solver/logic.js';
import { constant, FALSE, type Term, TRUE } from '../solver/term.js';
import { isWithin, validShape } from './builtins.js';
import type { Context } from './context.js';
import type { Symbolic } from './values.js';

/** Builds the condition that a value is within a type. A tensor is checked only if `isMade`: an input is always valid. */
export function conforms(value: Symbolic, declared: ParameterType, context: Context, isMade = false): Term {
  const type = memberFor(declared, value.kind === 'list');
  if (!type) return FALSE;
  if (value.kind === 'list' || type.kind === 'list') {
    if (value.kind !== 'list' || type.kind !== 'list') return FALSE;
    const items = context.every(value, (item) => conforms(item, type.item, context, isMade));
    return type.item.kind === 'tensor' && !type.mayBeEmpty ? all([items, atMost(constant(1), value.length)]) : items;
  }
  if (value.kind === 'tensor' && isMade)
    return all([context.isAmong(value.type, context.universe.dataTypes), validShape(context, value.shape)]);
  if (value.kind === 'string' && (type.kind === 'enum' || type.kind === 'dataType'))
    return context.isAmong(value.term, type.kind === 'enum' ? type.values : context.universe.dataTypes);
  if (value.kind !== 'number') return TRUE;
  const { term } = value;
  if (type.kind === 'float' && !type.unrestricted && term.unbounded)
    return isWithin(term, [negate(LARGEST_DOUBLE), LARGEST_DOUBLE]);
  return type.kind === 'uint' || type.kind === 'int' ? all([isWhole(term), isWithin(term, rangeOf(type))]) : TRUE;
}
