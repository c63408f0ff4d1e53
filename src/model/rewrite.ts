// Copies of the step tree with parts replaced.
import type { Span } from '../base/source.js';
import { type Expression, OPERAND_FIELDS, type OperandFields, type Step } from './steps.js';

export type Replace = (node: Expression) => Expression;

/** The expression with each of its direct operands replaced. */
export function withOperands(node: Expression, replace: Replace): Expression {
  const fields = OPERAND_FIELDS[node.kind];
  if (!fields) return node;
  const copy = { ...node } as unknown as OperandFields;
  for (const field of fields) {
    const held = copy[field];
    copy[field] = Array.isArray(held) ? held.map(replace) : held && replace(held);
  }
  return copy as unknown as Expression;
}

/** Copies a step, applying `replace` to its expressions, except an assignment's target, and `block` to its substeps. */
export function withParts(step: Step, replace: Replace, block: (steps: readonly Step[]) => Step[]): Step {
  if (step.kind === 'if') {
    return { ...step, test: replace(step.test), ifTrue: block(step.ifTrue), ifFalse: block(step.ifFalse) };
  }
  if (step.kind === 'each') return { ...step, list: replace(step.list), body: block(step.body) };
  if (step.kind === 'while') return { ...step, test: replace(step.test), body: block(step.body) };
  if ('value' in step) return { ...step, value: replace(step.value) };
  return 'test' in step ? { ...step, test: replace(step.test) } : step;
}

const UNREAD_VALUE = 'a value that was not read';

/**
 * Builds the placeholder for a value that was not understood. Evaluating it stops the run, like an unread step. Unlike
 * such a step, it is known to have no side effects and to reject no call.
 */
export function unreadValue(span: Span, reason?: string): Expression {
  const routine = { name: UNREAD_VALUE, parameters: [], body: [{ kind: 'unread' as const, reason, span }], span };
  return { kind: 'call', routine, args: [], span };
}

export function isUnreadValue(node: Step | Expression): boolean {
  return node.kind === 'call' && node.routine.name === UNREAD_VALUE;
}
