// Compares the `expect` of a test suite's call with the outcome of the steps.
import { compare, isNum, type Num } from '../../base/number.js';
import type { Outcome } from '../../model/call.js';
import type { Operator } from '../../model/specification.js';
import { Between, formatValue, Tensor } from '../../model/value.js';
import { isRecord } from '../run/json-call.js';

type Size = Num | { readonly min: Num; readonly max: Num };

/** An output is null if the test does not look at it. */
type Output = { readonly dataType: string; readonly shape: readonly Size[] } | null;

export type Expectation = 'error' | readonly Output[];

export function isExpectation(json: unknown): json is Expectation {
  const isSize = (size: unknown): boolean => isNum(size) || (isRecord(size) && isNum(size.min) && isNum(size.max));
  const isOutput = (output: unknown): boolean =>
    isRecord(output) &&
    typeof output.dataType === 'string' &&
    Array.isArray(output.shape) &&
    output.shape.every(isSize);
  return json === 'error' || (Array.isArray(json) && json.every((output) => output === null || isOutput(output)));
}

export function formatExpectation(expected: Expectation): string {
  if (expected === 'error') return 'an error';
  const text = (size: Size): string => formatValue(isNum(size) ? size : new Between(size.min, size.max));
  return (
    expected.map((output) => (output ? new Tensor(output.dataType, output.shape.map(text)) : 'null')).join(', ') ||
    'no outputs'
  );
}

/** A size that depends on the data allows every size in its range. */
function allows(actual: Num | Between, expected: Size): boolean {
  const range = (size: Size): Between => (isNum(size) ? new Between(size, size) : size);
  return compare(range(actual).min, range(expected).min) <= 0 && compare(range(expected).max, range(actual).max) <= 0;
}

function fits({ dataType, sizes }: Tensor, expected: Output): boolean {
  if (!expected) return true;
  if (dataType !== expected.dataType || sizes.length !== expected.shape.length) return false;
  return sizes.every((size, axis) => allows(size, expected.shape[axis] as Size));
}

export function agrees({ table }: Operator, outcome: Outcome, expected: Expectation): boolean {
  if (expected === 'error' || outcome.kind !== 'accepted') return expected === 'error' && outcome.kind === 'rejected';
  // A test may leave the optional outputs off the end.
  const fitsAt = (output: Tensor, at: number): boolean =>
    at < expected.length ? fits(output, expected[at] as Output) : table?.outputs[at]?.optional === true;
  return outcome.outputs.every(fitsAt) && expected.slice(outcome.outputs.length).every((output) => output === null);
}
