import { add, ceil, compare, floor, isFiniteNum, isNum, modulo, type Num, subtract } from '../../base/number.js';
import { castNumber } from '../../model/number-formats.js';
import { type IntegerType, type ParameterType, rangeOf } from '../../model/specification.js';
import { isList, type Value } from '../../model/value.js';

function truncated(number: Num): Num {
  return compare(number, 0) < 0 ? ceil(number) : floor(number);
}

function wrapped(number: Num, type: IntegerType): Num {
  if (!isFiniteNum(number)) return 0;
  const [min, max] = rangeOf(type);
  return add(min, modulo(subtract(truncated(number), min), add(subtract(max, min), 1)));
}

function clamped(number: Num, type: IntegerType): Num {
  const [min, max] = rangeOf(type);
  return castNumber(number, { kind: 'integer', min, max });
}

/** Applies WebIDL's conversion of numbers to integer types (truncating, clamping or wrapping) to an argument. */
export function converted(value: Value, type: ParameterType): Value {
  if (type.kind === 'union') return type.members.reduce(converted, value);
  if (type.kind === 'list' && isList(value)) return value.map((item) => converted(item, type.item));
  if (isNum(value) && 'truncates' in type) return truncated(value);
  if (!isNum(value) || !('converts' in type)) return value;
  return type.converts === 'clamp' ? clamped(value, type) : wrapped(value, type);
}
