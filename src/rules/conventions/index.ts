import type { Exploration } from '../../engine/prose/graph/explore.js';
import type { Declared } from '../../read/bikeshed/declared.js';
import { argumentNotRecorded } from './argument-not-recorded.js';
import type { Convention } from './convention.js';
import { enforceRange } from './enforce-range.js';
import { exception } from './exception.js';
import { firstStep } from './first-step.js';
import { operandNotConnected } from './operand-not-connected.js';
import { operandNotValidated } from './operand-not-validated.js';
import { operandOrder } from './operand-order.js';
import { operatorName } from './operator-name.js';
import { optionsParent } from './options-parent.js';
import { resultNotConnected } from './result-not-connected.js';

const OF_STEPS = [
  firstStep,
  operandNotValidated,
  exception,
  operatorName,
  argumentNotRecorded,
  operandNotConnected,
  operandOrder,
  resultNotConnected,
];
const OF_IDL = [enforceRange, optionsParent];

export function conventionsOfSteps(explored: readonly Exploration[]): Convention[] {
  return OF_STEPS.flatMap((rule) => rule(explored));
}

export function conventionsOfIdl(declared: Declared): Convention[] {
  return OF_IDL.flatMap((rule) => rule(declared));
}
