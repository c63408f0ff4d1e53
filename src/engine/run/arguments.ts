import { findMap } from '../../base/collections.js';
import * as exact from '../../base/number.js';
import { formatNumber, isFiniteNum, isNum, type Num } from '../../base/number.js';
import type { Span } from '../../base/source.js';
import { didYouMean } from '../../base/wording.js';
import { type Call, tensorsIn } from '../../model/call.js';
import { elementsProblem } from '../../model/elements.js';
import { castNumber, LARGEST_DOUBLE } from '../../model/number-formats.js';
import type { Operator, ParameterType, Universe } from '../../model/specification.js';
import { isConstant, isInRange, rangeOf } from '../../model/specification.js';
import { type Dimension, formatValue, isList, Tensor, type Value } from '../../model/value.js';
import { Halt, reject } from './halt.js';
import { describeValidDimension, isValidDimension } from './limits.js';

export function isNumeric(type: ParameterType | undefined): boolean {
  return type?.kind === 'uint' || type?.kind === 'int' || type?.kind === 'float';
}

function hasKind(value: Value, type: ParameterType): boolean {
  if (type.kind === 'list') return isList(value) && value.every((item) => hasKind(item, type.item));
  if (type.kind === 'union') return type.members.some((member) => hasKind(value, member));
  if (type.kind === 'tensor') return value instanceof Tensor;
  if (type.kind === 'bool') return typeof value === 'boolean';
  return isNumeric(type) ? isNum(value) : typeof value === 'string';
}

function describeKind(type: ParameterType): string {
  if (type.kind === 'list') return `a list, each item ${describeKind(type.item)}`;
  if (type.kind === 'union') return type.members.map(describeKind).join(' or ');
  const words = { tensor: 'a tensor', bool: 'true or false', dataType: 'a data type', string: 'a string' };
  return { ...words, enum: words.string, uint: 'a number', int: 'a number', float: 'a number' }[type.kind];
}

function tensorProblem({ dataType, shape }: Tensor, universe: Universe, anySize: boolean): string | undefined {
  const { dataTypes, limits } = universe;
  if (!dataTypes.includes(dataType)) return `has the unknown data type ${JSON.stringify(dataType)}`;
  const invalid = shape.find((dimension) => !isValidDimension(dimension, limits));
  if (invalid !== undefined) return `has the dimension ${formatNumber(invalid)}, not ${describeValidDimension(limits)}`;
  if (anySize) return undefined;
  let count: Num = shape.includes(0) ? 0 : 1;
  for (const dimension of shape) {
    count = exact.multiply(count, dimension);
    if (exact.compare(count, limits.maxElements) > 0)
      return `has more than ${formatNumber(limits.maxElements)} elements`;
  }
  return undefined;
}

function numberProblem(value: Num, type: ParameterType, anySize: boolean): string | undefined {
  if (type.kind === 'uint' || type.kind === 'int') {
    if (isInRange(value, type)) return undefined;
    return `is ${formatNumber(value)}, not a whole number from ${rangeOf(type).map(formatNumber).join(' to ')}`;
  }
  if (!isFiniteNum(value)) return 'unrestricted' in type && type.unrestricted ? undefined : 'is not a finite number';
  const isWithinDouble = [value, exact.negate(value)].every((each) => exact.compare(each, LARGEST_DOUBLE) <= 0);
  return anySize || isWithinDouble ? undefined : 'is past the largest 64-bit float';
}

/** Explains why a value of the right kind is still invalid, such as an integer that is out of range. */
function problemWith(value: Value, type: ParameterType, universe: Universe, anySize = false): string | undefined {
  if (type.kind === 'tensor') return tensorProblem(value as Tensor, universe, anySize);
  if (type.kind === 'union') {
    const member = type.members.find((candidate) => hasKind(value, candidate));
    return member && problemWith(value, member, universe, anySize);
  }
  if (type.kind === 'list' && isList(value)) {
    if (value.length === 0 && type.item.kind === 'tensor' && !type.mayBeEmpty) return 'needs at least one operand';
    const problem = findMap(value, (item) => problemWith(item, type.item, universe, anySize));
    return problem && `has an item that ${problem}`;
  }
  if (isNum(value)) return numberProblem(value, type, anySize);
  if (type.kind !== 'enum' && type.kind !== 'dataType') return undefined;
  const values = type.kind === 'enum' ? type.values : universe.dataTypes;
  return values.includes(value as string) ? undefined : `is ${formatValue(value)}, not one of ${values.join(', ')}`;
}

/** Whether a caller could pass this value. A default need not be such a value. */
export function isOfType(value: Value, type: ParameterType, universe: Universe): boolean {
  return hasKind(value, type) && problemWith(value, type, universe) === undefined;
}

/** Rejects what steps can't pass to an operator. Unlike a caller's, a value may have any element count or magnitude. */
export function checkPassed(args: Call['args'], { parameters }: Operator, universe: Universe, span: Span): void {
  for (const { name, type } of parameters.filter(({ name }) => args.has(name))) {
    const value = args.get(name) as Value;
    const problem = hasKind(value, type) ? problemWith(value, type, universe, true) : `must be ${describeKind(type)}`;
    if (problem) reject(span, `${name} ${problem}`);
  }
}

/** Applies WebIDL's conversion of numbers to integer types (truncating, clamping or wrapping) to an argument. */
export function converted(value: Value, type: ParameterType): Value {
  if (type.kind === 'union') return type.members.reduce(converted, value);
  if (type.kind === 'list' && isList(value)) return value.map((item) => converted(item, type.item));
  if (!isNum(value) || !('truncates' in type || 'converts' in type)) return value;
  const truncated = exact.compare(value, 0) < 0 ? exact.ceil(value) : exact.floor(value);
  if ('truncates' in type) return truncated;
  const [min, max] = rangeOf(type);
  if (type.converts === 'clamp') return castNumber(value, { kind: 'integer', min, max });
  const count = exact.add(exact.subtract(max, min), 1);
  return isFiniteNum(value) ? exact.add(min, exact.modulo(exact.subtract(truncated, min), count)) : 0;
}

function stop(kind: 'invalid' | 'rejected', reason: string): never {
  throw new Halt({ kind, reason });
}

/** Ends the run if a constant input's elements are invalid. The named dimensions in `names` count as elements. */
export function checkElements(name: string, input: Value<Dimension>, universe: Universe, names?: string[]): void {
  for (const tensor of tensorsIn(input)) {
    const problem = elementsProblem(tensor, universe, names);
    if (problem) stop('invalid', `\`${name}\` ${problem.text}`);
  }
}

/** Checks a call against its signature, and fills in the defaults. */
export function bindArguments(universe: Universe, { name: op, parameters }: Operator, call: Call): Map<string, Value> {
  const names = parameters.map(({ name }) => name);
  for (const name of call.args.keys()) {
    if (names.includes(name) || universe.ignoredArguments.includes(name)) continue;
    const hint = didYouMean(name, names);
    stop('invalid', `${op} has no argument \`${name}\`${hint && `.${hint}`}`);
  }
  const args = new Map<string, Value>();
  for (const { name, type, optional, default: usual } of parameters) {
    const value = call.args.get(name) ?? usual;
    if (value === undefined && !optional) stop('invalid', `${op} needs the argument \`${name}\``);
    if (value === undefined) continue;
    if (!hasKind(value, type)) stop('invalid', `\`${name}\` must be ${describeKind(type)}`);
    if (isConstant(type)) checkElements(name, value, universe);
    args.set(name, converted(value, type));
  }
  for (const { name, type } of parameters) {
    const problem = call.args.has(name) && problemWith(args.get(name) as Value, type, universe);
    if (problem) stop('rejected', `${name} ${problem}`);
  }
  return args;
}
