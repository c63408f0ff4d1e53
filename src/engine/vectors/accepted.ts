import type { Call } from '../../model/call.js';
import { type CallSpace, exploreCalls, isCall, type Question } from '../prove/calls.js';
import { combinationTest } from '../prove/witnesses.js';
import { Budget } from '../solver/budget.js';
import { all, not } from '../solver/logic.js';
import { Pairs, type Round } from './pairs.js';
import { boundaryQuestions, distinctValues, IDEAL_SIZE, STEPS_PER_CALL } from './test-values.js';

/** Something that a test vector should exercise. Its key is the same on every path, so each goal is met only once. */
type Goal = readonly [key: unknown, questions: readonly Question[]];

/** This round covers each kind of value with no options, and with all of them. */
const SINGLES: Round = { wants: (a, b) => a === 'call' && b !== 'relation', steps: 100_000 };

/** Adds accepted calls through each branch, at the boundary of each requirement, and with each combination of types. */
export function addBoundaries(space: CallSpace, pairs: Pairs): void {
  const met = new Set<unknown>();
  exploreCalls(space, { idealSize: IDEAL_SIZE, budget: new Budget(100_000) }, ({ path, unknowns, finder, run }) => {
    const goals: Goal[] = [];
    const accepted = run({
      require: (condition, span): undefined => {
        if (met.has(span)) return;
        const reached = path.reaches();
        goals.push([span, boundaryQuestions(condition, true).map((edge) => () => all([reached, edge()]))]);
      },
      branch: (condition, test) => {
        const reached = path.reaches();
        const [ifFalse, ifTrue] = pairs.coverage.branches.get(test) ?? [];
        if (!ifTrue?.covered) goals.push([ifTrue, [() => all([reached, condition])]]);
        if (!ifFalse?.covered) goals.push([ifFalse, [() => all([reached, not(condition)])]]);
      },
    });
    const isCombined = combinationTest(accepted);
    for (const combination of space.operator.table?.combinations ?? []) {
      goals.push([combination, [() => isCombined({ combination })]]);
    }
    const add = (question: Question): boolean => {
      const found = finder.easy(question, distinctValues(unknowns), STEPS_PER_CALL);
      return isCall(found) && pairs.add(found, true);
    };
    for (const [key, questions] of goals) if (!met.has(key) && questions.map(add).includes(true)) met.add(key);
  });
}

/** Returns a few accepted calls, smallest first. Between them they have each kind of value of each argument. */
export function variedCalls(space: CallSpace): Call[] {
  const pairs = new Pairs(space);
  pairs.cover(SINGLES);
  return pairs.accepted.map(({ call }) => call);
}
