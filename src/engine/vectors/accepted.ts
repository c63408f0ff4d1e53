import type { Call } from '../../model/call.js';
import { type CallSpace, exploreCalls, isCall, type Question } from '../prove/calls.js';
import { combinationTest } from '../prove/witnesses.js';
import { all, equal, not } from '../solver/logic.js';
import { constant, TRUE } from '../solver/term.js';
import type { Unknowns } from '../symbolic/unknowns.js';
import { Coverage } from './coverage.js';
import { boundaryQuestions, distinctValues, IDEAL_SIZE } from './test-values.js';

/** Most paths differ only in a rank, so after this many, a path adds a call only if it meets a new goal. */
const PLAIN_PATHS = 4;

/** Something that a test vector should exercise. Its key is the same on every path, so each goal is met only once. */
type Goal = readonly [key: unknown, questions: readonly Question[]];

/** Lists goals for each argument: omitted, given, each value of an enum or a boolean, and rank 0 for an input. */
function argumentGoals({ given: args }: Unknowns): Goal[] {
  return [...args].flatMap(([name, { given, value }]) => {
    const goals: Goal[] = [
      [`${name} absent`, [() => not(given)]],
      [`${name} given`, [() => given]],
    ];
    if (value.kind === 'tensor')
      goals.push([`${name} scalar`, [() => all([given, equal(value.shape.length, constant(0))])]]);
    if (value.kind !== 'string' && value.kind !== 'boolean') return goals;
    for (let code = value.term.lo; code <= value.term.hi && code < value.term.lo + 16; code++) {
      goals.push([`${name} is ${code}`, [() => all([given, equal(value.term, constant(code))])]]);
    }
    return goals;
  });
}

/** Adds accepted calls: through each branch, at the boundary of each requirement, and with each choice of argument. */
export function addAccepted(space: CallSpace, coverage: Coverage): void {
  const met = new Set<unknown>();
  let plain = 0;
  exploreCalls(space, { idealSize: IDEAL_SIZE }, ({ path, unknowns, finder, run }) => {
    const goals: Goal[] = [];
    const accepted = run({
      require: (condition, span): undefined => {
        const reached = path.reaches();
        goals.push([span, boundaryQuestions(condition, true).map((edge) => () => all([reached, edge()]))]);
      },
      branch: (condition, test) => {
        const reached = path.reaches();
        const [ifFalse, ifTrue] = coverage.branches.get(test) ?? [];
        goals.push([ifTrue, [() => all([reached, condition])]], [ifFalse, [() => all([reached, not(condition)])]]);
      },
    });
    const isCombined = combinationTest(accepted);
    for (const combination of space.operator.table?.combinations ?? []) {
      goals.push([combination, [() => isCombined({ combination })]]);
    }
    const add = (question: Question, keepsDefaults = false): boolean => {
      const found = finder.easy(question, distinctValues(unknowns, keepsDefaults));
      if (isCall(found)) coverage.add(found);
      return isCall(found);
    };
    if (plain < PLAIN_PATHS && add(() => TRUE, true) && add(() => TRUE)) plain++;
    for (const [key, questions] of [...goals, ...argumentGoals(unknowns)]) {
      if (!met.has(key) && questions.map((question) => add(question)).includes(true)) met.add(key);
    }
  });
}

/** Returns a variety of calls that the interpreter accepts, simplest first. */
export function acceptedCalls(space: CallSpace): Call[] {
  const coverage = new Coverage(space);
  addAccepted(space, coverage);
  return coverage.vectors.filter(({ outcome }) => outcome.kind === 'accepted').map(({ call }) => call);
}
