// Which steps can be followed for all cases at once, and which need a path for each case.

import { BUILTINS } from '../../model/builtins.js';
import { type Expression, expressionsOf, operandsOf, rootOf, type Step, substepsOf } from '../../model/steps.js';

/** It can leave the block that it stands in, so its branches cannot be merged. */
export function jumps(step: Step, inLoop = false): boolean {
  if (step.kind === 'return') return true;
  if (step.kind === 'break' || step.kind === 'continue') return !inLoop;
  return substepsOf(step).some((substep) => jumps(substep, inLoop || step.kind !== 'if'));
}

/**
 * It only adds, compares and picks items, so it can be followed for all lengths of a list at once. Other arithmetic
 * is better followed for one length at a time, where requirements narrow its operands outright.
 */
export function onlyPicks(node: Expression | undefined): boolean {
  if (!node) return true;
  if (node.kind === 'call' || (node.kind === 'builtin' && !BUILTINS[node.name].merges)) return false;
  return !(node.kind === 'binary' && '*/%'.includes(node.operator)) && operandsOf(node).every(onlyPicks);
}

/** A loop's body that does no more than `onlyPicks`, and runs to its end. */
export function isPlain(body: readonly Step[]): boolean {
  return body.every(
    (step) =>
      !jumps(step) && step.kind !== 'while' && expressionsOf(step).every(onlyPicks) && isPlain(substepsOf(step)),
  );
}

/** The variables that a step may set, once for each place that does. */
export function namesSetBy(step: Step): string[] {
  if (step.kind === 'unpack') return [...step.names];
  if (step.kind !== 'assign') {
    return [...(step.kind === 'each' ? [step.variable] : []), ...substepsOf(step).flatMap(namesSetBy)];
  }
  const root = rootOf(step.target);
  return root.kind === 'name' ? [root.name] : [];
}
