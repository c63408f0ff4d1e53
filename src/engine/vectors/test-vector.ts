import { callToJson, outputToJson, tensorsIn } from '../../model/call.js';
import { operandLimits } from '../../model/operand-limits.js';
import { printCall } from '../../model/print.js';
import type { Operator, Universe } from '../../model/specification.js';
import type { Row } from '../../model/table.js';
import type { Value } from '../../model/value.js';
import { bindArguments } from '../run/arguments.js';
import { matchOutputs, presentOutputs } from '../run/cells.js';
import { Machine } from '../run/machine.js';
import { untilHalt } from '../run/run-call.js';
import type { Vector } from './coverage.js';

export interface TestVector extends Vector {
  /** The call in call notation. It depends on nothing else, so it stays the same when other vectors come and go. */
  readonly name: string;
  /** Whether the type and rank of each input and output are among those that every implementation must support. */
  readonly required: boolean;
}

function isRequired(universe: Universe, operator: Operator, { call, outcome }: Vector): boolean {
  const { table } = operator;
  if (!table) return false;
  const isWithin = (row: Row, operands: Value): boolean => {
    const { dataTypes, rankRange } = operandLimits(universe, table, row);
    const { min, max = Infinity } = rankRange;
    return tensorsIn(operands).every(
      ({ dataType, shape }) => dataTypes.includes(dataType) && shape.length >= min && shape.length <= max,
    );
  };
  if (!table.inputs.every((row) => isWithin(row, call.args.get(row.name) ?? []))) return false;
  if (outcome.kind !== 'accepted' || table.outputs.length === 0) return true;
  const scope = new Machine(universe, operator, bindArguments(universe, operator, call));
  const outputs = (): [Row, Value][] | undefined => matchOutputs(presentOutputs(table, scope), outcome.outputs);
  return untilHalt(() => outputs()?.every(([row, tensors]) => isWithin(row, tensors))) === true;
}

export function testVector(universe: Universe, operator: Operator, { call: { args }, outcome }: Vector): TestVector {
  const call = { op: operator.name, args };
  const required = isRequired(universe, operator, { call, outcome });
  return { call, outcome, name: printCall(call, operator, universe), required };
}

export function vectorToJson({ call, outcome, name, required }: TestVector): object {
  const answer =
    outcome.kind === 'accepted'
      ? { expect: outcome.outputs.map(outputToJson) }
      : { expect: 'error', reason: outcome.reason };
  return { ...callToJson(call), ...answer, name, required };
}
