// The symbolic comparison gives each argument only the finite values of its type. This file uses the interpreter to
// compare how two signatures treat other numbers, and arguments that they don't declare.

import { findMap } from '../../base/collections.js';
import { add, isNum, type Num, ratio, subtract } from '../../base/number.js';
import { type Call, withArgument } from '../../model/call.js';
import type { Bounds } from '../../model/report.js';
import { type ParameterType, rangeOf, scalarsOf } from '../../model/specification.js';
import { isList, type Value } from '../../model/value.js';
import { spaceOf } from '../prove/calls.js';
import { variedCalls } from '../vectors/accepted.js';
import { type Compared, differenceIn } from './comparison.js';
import { commonUniverse, type Side, twinOf } from './signatures.js';

/** Summarises how a type converts numbers outside its range. The text is empty if it rejects them all. */
function leniencyOf(type: ParameterType): string {
  const ways = scalarsOf(type).flatMap((scalar) => {
    if (scalar.kind === 'float') return scalar.unrestricted ? 'infinite' : [];
    return 'converts' in scalar ? `${scalar.converts} ${rangeOf(scalar).join()}` : [];
  });
  return ways.join();
}

/** Lists numbers outside the type, chosen so that wrapping, clamping or rounding turns them into valid ones. */
function outside(number: Num, type: ParameterType): Num[] {
  if (type.kind !== 'uint' && type.kind !== 'int') return [Infinity, -Infinity];
  const [min, max] = rangeOf(type);
  return [subtract(min, 1), add(max, 1), add(number, add(subtract(max, min), 1)), add(number, ratio(3n, 4n))];
}

function variantsOf(value: Value | undefined, type: ParameterType): Value[] {
  if (isList(value)) return variantsOf(value[0], type).map((first) => [first, ...value.slice(1)]);
  return value !== undefined && isNum(value) ? scalarsOf(type).flatMap((scalar) => outside(value, scalar)) : [];
}

/** Finds at most one difference per argument. If the conversions differ but no call shows it, that is a gap. */
export function compareOutsideTypes(ours: Side, theirs: Side, bounds: Bounds): Compared {
  const { differences, gaps }: Compared = { differences: [], gaps: [] };
  let accepted: Call[] | undefined;
  const shows = (name: string, valuesFor: (call: Call) => Value[]): boolean => {
    accepted ??= variedCalls(spaceOf(commonUniverse(ours, theirs), ours.operator, bounds));
    const calls = accepted.flatMap((call) => valuesFor(call).map((value) => withArgument(call, name, value)));
    const difference = findMap(calls, (call) => differenceIn(ours, theirs, call));
    if (difference) differences.push(difference);
    return difference !== undefined;
  };
  for (const own of ours.operator.parameters) {
    const { name, span } = own;
    const twin = twinOf(own, theirs.operator);
    if (!twin || leniencyOf(own.type) + leniencyOf(twin.type) === '') continue;
    const variants = ({ args }: Call): Value[] =>
      [own, twin].flatMap(({ type }) => variantsOf(args.get(name) ?? own.default, type));
    const reason = `the two sources differ in what they make of a number outside the type of \`${name}\``;
    if (!shows(name, variants) && leniencyOf(own.type) !== leniencyOf(twin.type)) gaps.push({ reason, span });
  }
  const ignored = [ours, theirs].map(({ universe }) => universe.ignoredArguments);
  for (const name of ignored.flat()) if (!ignored.every((names) => names.includes(name))) shows(name, () => ['']);
  return { differences, gaps };
}
