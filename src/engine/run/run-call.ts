import { formatNumber } from '../../base/number.js';
import type { Call, Outcome } from '../../model/call.js';
import type { Operator, Universe } from '../../model/specification.js';
import { isList } from '../../model/value.js';
import { bindArguments } from './arguments.js';
import { fault, untilHalt } from './halt.js';
import { asTensor } from './kinds.js';
import { describeValidDimension, isValidDimension } from './limits.js';
import { Machine, type Observer } from './machine.js';

export function runCall(universe: Universe, operator: Operator, call: Call, observer?: Observer): Outcome {
  const { limits } = universe;
  return untilHalt((): Outcome => {
    const args = bindArguments(universe, operator, call);
    const { value, span } = new Machine(universe, operator, args, observer).runOperator();
    const outputs = isList(value) ? value.map((output) => asTensor(output, span)) : [asTensor(value, span)];
    for (const output of outputs) {
      const invalid = output.shape.find((dimension) => !isValidDimension(dimension, limits));
      if (invalid === undefined) continue;
      const found = `the output ${output} has the dimension ${formatNumber(invalid)}`;
      fault(output.origin ?? span, `${found}, which is not ${describeValidDimension(limits)}`);
    }
    return { kind: 'accepted', outputs, span };
  });
}
