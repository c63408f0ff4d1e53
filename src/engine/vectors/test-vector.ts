import { callToJson, outputToJson, type TestVector, tensorsIn } from '../../model/call.js';
import { operandLimits, requiredRanks } from '../../model/operand-limits.js';
import { printCall } from '../../model/print.js';
import { includes, intervalsOf } from '../../model/ranks.js';
import type { Operator, Universe } from '../../model/specification.js';
import type { Row, Table } from '../../model/table.js';
import type { Tensor } from '../../model/value.js';
import { bindArguments } from '../run/arguments.js';
import { matchOutputs, presentOutputs } from '../run/cells.js';
import { untilHalt } from '../run/halt.js';
import { Machine } from '../run/machine.js';
import type { Vector } from './coverage.js';

type RowOperands = readonly [Row, readonly Tensor[]];

/** Pairs the rows of the table with a vector's operands. Returns undefined if the outputs do not match the rows. */
export function operandsByRow(universe: Universe, operator: Operator, vector: Vector): RowOperands[] | undefined {
  const { call, outcome } = vector;
  const { table } = operator;
  const inputs = table?.inputs.map((row) => [row, tensorsIn(call.args.get(row.name) ?? [])] as const);
  if (!inputs || outcome.kind !== 'accepted' || !table?.outputs.length) return inputs;
  const scope = new Machine(universe, operator, bindArguments(universe, operator, call));
  const outputs = untilHalt(() => matchOutputs(presentOutputs(table, scope), outcome.outputs));
  return Array.isArray(outputs) ? [...inputs, ...outputs] : undefined;
}

function isRequired(universe: Universe, operator: Operator, vector: Vector): boolean {
  const isWithin = ([row, operands]: RowOperands): boolean => {
    const { dataTypes, rankRange } = operandLimits(universe, operator.table as Table, row);
    const ranks = requiredRanks(operator.table as Table, row);
    const hasRank = (rank: number): boolean =>
      ranks.kind === 'range' ? includes(intervalsOf(ranks), rank) : rank >= rankRange.min;
    return operands.every(({ dataType, shape }) => dataTypes.includes(dataType) && hasRank(shape.length));
  };
  return operandsByRow(universe, operator, vector)?.every(isWithin) ?? false;
}

export function testVector(universe: Universe, operator: Operator, { call: { args }, outcome }: Vector): TestVector {
  const call = { op: operator.name, args };
  const required = isRequired(universe, operator, { call, outcome });
  return { call, outcome, name: printCall(call, operator, universe), required };
}

export function vectorToJson({ call, outcome, name, required }: TestVector): object {
  const { op, args } = callToJson(call);
  if (outcome.kind !== 'accepted') return { op, args, expect: 'error', reason: outcome.reason, name, required };
  return { op, args, expect: outcome.outputs.map(outputToJson), name, required };
}
