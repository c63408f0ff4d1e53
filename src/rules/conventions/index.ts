import type { Exploration } from '../../engine/graph/explore.js';
import type { Finding } from '../../findings/finding.js';
import type { Declared } from '../../read/bikeshed/declared.js';
import { argumentNotRecorded } from './argument-not-recorded.js';
import { oddOnesOut } from './convention.js';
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

/** It takes the whole document, so that an operator's findings don't depend on which others are being checked. */
export function conventionFindings(declared: Declared, explored: readonly Exploration[]): Finding[] {
  const conventions = [...OF_STEPS.flatMap((rule) => rule(explored)), ...OF_IDL.flatMap((rule) => rule(declared))];
  return conventions.flatMap(oddOnesOut);
}
