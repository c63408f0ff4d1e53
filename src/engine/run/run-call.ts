import { formatNumber } from '../../base/number.js';
import type { Call, Outcome } from '../../model/call.js';
import type { Operator, Universe } from '../../model/specification.js';
import { FAILURE, formatValue, isList, type Tensor } from '../../model/value.js';
import { bindArguments } from './arguments.js';
import { fault, reject, untilHalt } from './halt.js';
import { asTensor } from './kinds.js';
import { describeValidDimension, isValidDimension } from './limits.js';
import { Machine, type Observer, type Returned } from './machine.js';

function outputsOf({ value, span }: Returned, { limits }: Universe): readonly Tensor[] {
  if (value === FAILURE) reject(span, 'the steps return failure');
  const outputs = (isList(value) ? value : [value]).map((output) => asTensor(output, span));
  for (const output of outputs) {
    const invalid = output.shape.find((dimension) => !isValidDimension(dimension, limits));
    if (invalid === undefined) continue;
    const found = `the output ${formatValue(output)} has the dimension ${formatNumber(invalid)}`;
    fault(output.origin ?? span, `${found}, which is not ${describeValidDimension(limits)}`);
  }
  return outputs;
}

/** Runs a call on the concrete interpreter. */
export function runCall(universe: Universe, operator: Operator, call: Call, observer?: Observer): Outcome {
  return untilHalt((): Outcome => {
    const returned = new Machine(universe, operator, bindArguments(universe, operator, call), observer).runOperator();
    return { kind: 'accepted', outputs: outputsOf(returned, universe), span: returned.span };
  });
}
