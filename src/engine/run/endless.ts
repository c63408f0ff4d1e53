// Distinguishes an infinite loop, which is a fault of the steps, from a loop that only exceeds the step limit.
import { compare, isNum } from '../../base/number.js';
import { returning } from '../../model/constructors.js';
import type { Expression, Step, StepOf } from '../../model/steps.js';
import { canReject, namesUsed, nodesIn, variablesSetBy } from '../../model/steps.js';

/** Whether the step may change a variable or an option that the expression reads. */
function changes(step: Step | Expression, node: Expression): boolean {
  const namesIn = (value: Expression): string[] => [...namesUsed(returning(value))];
  const changed = step.kind === 'assign' ? namesIn(step.target) : variablesSetBy(step);
  return namesIn(node).some((name) => changed.includes(name));
}

/** Whether the step is `variable = variable + n`, or the same with `-`, for a non-negative literal n. */
function moves(step: Step | Expression, variable: Expression, operator: '+' | '-'): boolean {
  if (step.kind !== 'assign' || step.value.kind !== 'binary' || step.value.operator !== operator) return false;
  const { left, right } = step.value;
  const isVariable = (node: Expression): boolean =>
    node.kind === 'name' && variable.kind === 'name' && node.name === variable.name;
  const isAmount = right.kind === 'literal' && isNum(right.value) && compare(right.value, 0) >= 0;
  return isAmount && isVariable(step.target) && isVariable(left);
}

function staysTrue(test: Expression, step: Step | Expression): boolean {
  if (!changes(step, test)) return true;
  if (test.kind !== 'binary') return false;
  const { operator, left, right } = test;
  if (operator === 'and' || operator === 'or') return staysTrue(left, step) && staysTrue(right, step);
  if (!/^[<>]=?$/.test(operator)) return false;
  const [low, high] = operator.startsWith('<') ? [left, right] : [right, left];
  return (moves(step, low, '-') && !changes(step, high)) || (moves(step, high, '+') && !changes(step, low));
}

/** Whether a loop that has started can never end: its body has no exit, and no step that could make the test false. */
export function cannotEnd({ test, body }: StepOf<'while'>): boolean {
  const exits = ['break', 'return', 'require', 'unread'];
  return nodesIn(body).every((node) => !exits.includes(node.kind) && !canReject(node) && staysTrue(test, node));
}
