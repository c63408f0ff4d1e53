// Lowers resolved prose to graph steps, which say what an algorithm does with the builder and the graph.

import type { GraphStep, GraphValue } from '../../../../model/graph.js';
import type { Operator } from '../../../../model/specification.js';
import type { Type } from '../../../../model/types.js';
import type { ReadingLog } from '../reading-log.js';
import type { Resolution } from '../resolve/resolution.js';
import { Frame, type Lowering } from './frame.js';
import { lowerStatement } from './statements.js';
import { parameterValue } from './values.js';

/** This many statements and phrases may be lowered. Each call is inlined, so nested calls can multiply their number. */
const BUDGET = 50_000;

/** Lowers one call of an algorithm. `args` are in the order of its parameters. */
function lowerCall(lowering: Lowering, resolution: Resolution, args: readonly GraphValue[]): GraphStep[] {
  const frame = new Frame(lowering, resolution);
  const isSentence = !['method', 'steps'].includes(resolution.definition.form);
  for (const [index, binding] of [...resolution.parameters.values()].entries()) {
    frame.bind(binding, args[index] as GraphValue);
  }
  if (isSentence && args[0]) frame.bind(resolution.unnamed, args[0]);
  lowerStatement(frame, resolution.body);
  return [...frame.prologue, ...frame.block];
}

export function lowerMethod(resolution: Resolution, operator: Operator, log: ReadingLog): GraphStep[] {
  const { span } = resolution.definition;
  const args = [...resolution.parameters.keys()].map((name): GraphValue => {
    const parameter = operator.parameters.find((each) => each.name === name);
    return parameter ? parameterValue(parameter, span) : { kind: 'data', uses: [name], key: name, span };
  });
  const lowering = { operator, log, lowerCall, count: 0, budget: BUDGET };
  const steps = lowerCall(lowering, resolution, args);
  if (lowering.budget >= 0) return steps;
  const message = 'The graph that the steps build is not checked. They are too many or too intricate.';
  log.report({ rule: 'unread-step', span, message, cause: `budget ${operator.name}` }, operator.name);
  return [{ kind: 'unread', span }];
}

/** Lowers the definition of "can build" or of validating an operand, for arguments of these types. */
export function lowerGuard(resolution: Resolution, types: readonly Type[], operator: Operator): GraphStep[] {
  const { span } = resolution.definition;
  const args = types.map(({ kind }): GraphValue => ({ kind: kind === 'tensor' ? 'newOperand' : 'builder', span }));
  const lowering = { operator, isGuard: true, lowerCall, count: 0, budget: BUDGET };
  const steps = lowerCall(lowering, resolution, args);
  return lowering.budget >= 0 ? steps : [{ kind: 'unread', span }];
}
