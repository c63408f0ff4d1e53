import type { Num } from '../../base/number.js';
import type { Operation } from '../solver/term.js';

/**
 * The structure of a solver term, without the interval that it had on one path. Every term is a formula, but a formula
 * must be converted with `Sizes.termOf` before the solver can use it.
 */
export interface Formula {
  readonly operation: Operation;
  readonly args: readonly Formula[];
  readonly offset: number;
  readonly numbers: readonly number[];
  /** For a variable, this is the index of its dimension's name. */
  readonly id?: number;
  readonly value?: Num;
}

export function formula(operation: Operation, args: readonly Formula[], offset = 0, numbers: number[] = []): Formula {
  return { operation, args, offset, numbers };
}

export const negation = (condition: Formula): Formula => formula('not', [condition]);
export const conjunction = (conditions: readonly Formula[]): Formula => formula('and', conditions);
export const disjunction = (conditions: readonly Formula[]): Formula => negation(conjunction(conditions.map(negation)));
export const difference = (a: Formula, b: Formula): Formula => formula('sum', [a, b], 0, [1, -1]);
export const equality = (a: Formula, b: Formula): Formula => formula('equals', [difference(a, b)]);
export const choice = (test: Formula, ifTrue: Formula, ifFalse: Formula): Formula =>
  formula('select', [test, ifFalse, ifTrue]);

/** Returns the indices of the named dimensions that a formula depends on. */
export function variablesOf(root: Formula): number[] {
  const parts = new Set([root]);
  for (const part of parts) for (const arg of part.args) parts.add(arg);
  return [...parts].flatMap(({ operation, id }) => (operation === 'variable' ? (id as number) : []));
}
