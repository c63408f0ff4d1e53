import type { Call } from '../../model/call.js';
import { type CallSpace, exploreCalls, isCall, type Question } from '../prove/calls.js';
import { combinationTest } from '../prove/witnesses.js';
import { Budget } from '../solver/budget.js';
import { all, not } from '../solver/logic.js';
import { Coverage } from './coverage.js';
import { Pairs, sizeOf, type Wanted } from './pairs.js';
import { boundaryQuestions, distinctValues, IDEAL_SIZE } from './test-values.js';

/** Something that a test vector should exercise. Its key is the same on every path, so each goal is met only once. */
type Goal = readonly [key: unknown, questions: readonly Question[]];

/** One round of the search. It covers the pairs that it wants, as far as its budget of solver steps goes. */
export interface Round {
  readonly wanted: Wanted;
  readonly steps: number;
}

/** This round covers each kind of value with no options, and with all of them. */
export const SINGLES: Round = { wanted: (a, b) => a === 'call' && b !== 'relation', steps: 300_000 };

/** Returns whether each wanted pair is now covered or shown to be impossible. */
export function coverPairs(space: CallSpace, pairs: Pairs, { wanted, steps }: Round, isFull = () => false): boolean {
  const explicit = new Set(space.operator.parameters.map(({ name }) => name));
  let decided = true;
  pairs.want(wanted);
  const options = { idealSize: IDEAL_SIZE, budget: new Budget(steps), isDone: isFull };
  const gaps = exploreCalls({ ...space, explicit }, options, (calls) => {
    const { outputs } = calls.run(calls.gapMonitor);
    decided = pairs.coverPath(calls, outputs.at(0)) && decided;
  });
  pairs.retype();
  return decided && gaps.all.length === 0;
}

/** Adds accepted calls through each branch, at the boundary of each requirement, and with each combination of types. */
export function addBoundaries(space: CallSpace, coverage: Coverage, pairs: Pairs): void {
  const met = new Set<unknown>();
  exploreCalls(space, { idealSize: IDEAL_SIZE, budget: new Budget(400_000) }, ({ path, unknowns, finder, run }) => {
    const goals: Goal[] = [];
    const accepted = run({
      require: (condition, span): undefined => {
        if (met.has(span)) return;
        const reached = path.reaches();
        goals.push([span, boundaryQuestions(condition, true).map((edge) => () => all([reached, edge()]))]);
      },
      branch: (condition, test) => {
        const reached = path.reaches();
        const [ifFalse, ifTrue] = coverage.branches.get(test) ?? [];
        if (!ifTrue?.covered) goals.push([ifTrue, [() => all([reached, condition])]]);
        if (!ifFalse?.covered) goals.push([ifFalse, [() => all([reached, not(condition)])]]);
      },
    });
    const isCombined = combinationTest(accepted);
    for (const combination of space.operator.table?.combinations ?? []) {
      goals.push([combination, [() => isCombined({ combination })]]);
    }
    const add = (question: Question): boolean => {
      const found = finder.easy(question, distinctValues(unknowns));
      return isCall(found) && pairs.add(found, true);
    };
    for (const [key, questions] of goals) if (!met.has(key) && questions.map(add).includes(true)) met.add(key);
  });
}

/** Returns a few accepted calls, smallest first. Between them they have each kind of value of each argument. */
export function variedCalls(space: CallSpace): Call[] {
  const pairs = new Pairs(space, new Coverage(space));
  coverPairs(space, pairs, SINGLES);
  const sized = [...pairs.kindsOf.keys()].map((vector) => ({ call: vector.call, size: sizeOf(vector) }));
  return sized.sort((a, b) => a.call.args.size - b.call.args.size || a.size - b.size).map(({ call }) => call);
}

export { variedCalls as acceptedCalls };
