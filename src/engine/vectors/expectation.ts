// Compares the `expect` of a test suite's call with the outcome of the steps.
import { isRecord } from '../../base/exact-json.js';
import { compare, isNum, type Num } from '../../base/number.js';
import type { TensorData } from '../../base/public-data.js';
import type { Outcome } from '../../model/call.js';
import type { Operator } from '../../model/specification.js';
import type { Between, Tensor } from '../../model/value.js';

type Size = Num | Between;

/** An output is null if the test does not look at it. */
type Expectation = 'error' | readonly (TensorData<Size> | null)[];

export function isExpectation(json: unknown): json is Expectation {
  const isSize = (size: unknown): boolean => isNum(size) || (isRecord(size) && isNum(size.min) && isNum(size.max));
  const isTensor = (item: unknown): boolean =>
    isRecord(item) && typeof item.dataType === 'string' && Array.isArray(item.shape) && item.shape.every(isSize);
  return json === 'error' || (Array.isArray(json) && json.every((output) => output === null || isTensor(output)));
}

/** A size that depends on the data allows every size in its range. */
function allows(actual: Size, expected: Size): boolean {
  const outer = isNum(actual) ? { min: actual, max: actual } : actual;
  const inner = isNum(expected) ? { min: expected, max: expected } : expected;
  return compare(outer.min, inner.min) <= 0 && compare(inner.max, outer.max) <= 0;
}

export function agrees({ table }: Operator, outcome: Outcome, expected: Expectation): boolean {
  if (expected === 'error' || outcome.kind !== 'accepted') return expected === 'error' && outcome.kind === 'rejected';
  const isOptional = (at: number): boolean => table?.outputs[at]?.optional === true;
  const fits = ({ dataType, sizes }: Tensor, at: number): boolean => {
    const output = expected[at];
    // A test may leave the optional outputs off the end.
    if (!output) return output === null || isOptional(at);
    if (dataType !== output.dataType || sizes.length !== output.shape.length) return false;
    return sizes.every((size, axis) => allows(size, output.shape[axis] as Size));
  };
  // A test may list more outputs than the call gives only if those are optional, and are written as null.
  const areExtrasAllowed = expected.every((output, at) => at < outcome.outputs.length || (!output && isOptional(at)));
  return outcome.outputs.every(fits) && areExtrasAllowed;
}
