// Decides which steps can run once with their branches merged, and which must fork the path.

import { BUILTINS } from '../../model/builtins.js';
import type { Expression, Step } from '../../model/steps.js';
import { expressionsOf, operandsOf, substepsOf, variablesSetBy } from '../../model/steps.js';

/** Whether the step can leave its block by `return`, `break` or `continue`. Such a step's branches cannot be merged. */
export function jumps(step: Step, inLoop = false): boolean {
  if (step.kind === 'return') return true;
  if (step.kind === 'break' || step.kind === 'continue') return !inLoop;
  return substepsOf(step).some((substep) => jumps(substep, inLoop || step.kind !== 'if'));
}

/**
 * Whether an expression only adds, compares and selects items, so that it can run for all list lengths at once. Other
 * arithmetic is solved more easily with a path for each length, where requirements narrow its operands unconditionally.
 */
export function isMergeable(node: Expression | undefined): boolean {
  if (!node) return true;
  if (node.kind === 'call' || (node.kind === 'builtin' && !BUILTINS[node.name].merges)) return false;
  return !(node.kind === 'binary' && '*/%'.includes(node.operator)) && operandsOf(node).every(isMergeable);
}

/** Whether a loop body can run for all list lengths at once: it has no jump, `while` or unmergeable expression. */
export function isMergeableBody(body: readonly Step[]): boolean {
  const fits = (step: Step): boolean => !jumps(step) && step.kind !== 'while' && expressionsOf(step).every(isMergeable);
  return body.every((step) => fits(step) && isMergeableBody(substepsOf(step)));
}

/** The variables that a step or its substeps assign. A name occurs once for each assignment to it. */
export function namesSetBy(step: Step): string[] {
  return [...variablesSetBy(step), ...substepsOf(step).flatMap(namesSetBy)];
}
