import type { Call } from '../../model/call.js';
import { type CallSpace, type Calls, exploreCalls, isCall, type Question } from '../prove/calls.js';
import { not } from '../solver/logic.js';
import { type Term, TRUE } from '../solver/term.js';
import type { Coverage, Target } from './coverage.js';
import { boundaryQuestions, distinctValues, IDEAL_SIZE, STEPS_PER_CALL } from './test-values.js';

/** At most this many paths look for a call that fails a given requirement and passes all the later ones. */
const MAX_ATTEMPTS = 8;
/** Only this many requirements are followed past their failure. Each reruns the steps, which takes quadratic time. */
const MAX_FOLLOWED_ON = 48;

interface Breaking {
  calls: readonly Call[];
  attempts: number;
}

function callsFor({ finder, unknowns }: Calls, edges: readonly Question[], anyCall: Question = () => TRUE): Call[] {
  const find = (question: Question): Call[] =>
    [finder.easy(question, distinctValues(unknowns, true), STEPS_PER_CALL)].filter(isCall);
  const atEdges = edges.flatMap(find);
  return atEdges.length > 0 ? atEdges : find(anyCall);
}

/**
 * Adds calls that fail each requirement at its boundary, and calls for the branches that only rejected calls take.
 * Where possible a call passes all the other requirements, so that it tests this one alone. Returns whether every path
 * was explored.
 */
export function addRejected(space: CallSpace, coverage: Coverage): boolean {
  const breaking = new Map<Target, Breaking>();
  const followedOn = new Set([...coverage.requirements.values()].slice(0, MAX_FOLLOWED_ON));
  const isSettled = (target: Target): boolean =>
    target.covered || (breaking.get(target)?.attempts ?? 0) >= MAX_ATTEMPTS;
  const isDone = (): boolean => coverage.targets.every(isSettled);
  const gaps = exploreCalls(space, { idealSize: IDEAL_SIZE, isDone }, (calls) => {
    const { path, unknowns, finder } = calls;
    let broken: { state: Breaking; edges: readonly Question[] } | undefined;
    const breakHere = (target: Target, condition: Term): Term => {
      const state = breaking.get(target) ?? { calls: [], attempts: 0 };
      if (state.attempts >= MAX_ATTEMPTS) path.abandon();
      broken = { state, edges: boundaryQuestions(condition, false) };
      breaking.set(target, state);
      path.assume(not(condition));
      if (state.calls.length === 0 && !path.retracing) {
        const plain = finder.any(() => TRUE);
        if (plain === 'impossible') path.abandon();
        target.reachable = true;
        state.calls = callsFor(calls, broken.edges);
        if (state.calls.length === 0 && isCall(plain)) state.calls = [plain];
      }
      if (state.calls.length > 0) state.attempts++;
      return TRUE;
    };
    const breakInPassing = (target: Target, condition: Term): void => {
      const fails = (): Term => path.reaches(not(condition));
      const edges = boundaryQuestions(condition, false).map((edge) => () => path.reaches(edge()));
      const found = callsFor(calls, edges, fails);
      for (const call of found) coverage.add(call);
      target.reachable ||= found.length > 0 || finder.any(fails) !== 'impossible';
    };
    const { unread, cut } = calls.gapMonitor;
    calls.run({
      unread,
      cut: (list, outputs) => broken ?? cut?.(list, outputs),
      require: (condition, span) => {
        const target = coverage.requirements.get(span);
        if (broken || !target || condition.lo === 1) return condition;
        if (followedOn.has(target)) {
          // The choice is recorded even if it has only one side, so that a replay makes the same choices.
          const breaks = path.choose(path.store.variable(0, 1), 0, isSettled(target) ? 0 : 1) === 1;
          return breaks ? breakHere(target, condition) : condition;
        }
        if (!target.covered && !path.retracing) breakInPassing(target, condition);
        return condition;
      },
      branch: (condition, test) => {
        for (const [taken, target] of broken || path.retracing ? [] : (coverage.branches.get(test) ?? []).entries()) {
          if (target.covered) continue;
          const found = finder.any(() => path.reaches(taken ? condition : not(condition)), distinctValues(unknowns));
          target.reachable ||= found !== 'impossible';
          if (isCall(found)) coverage.add(found);
        }
      },
    });

    if (!broken) return;
    const { state, edges } = broken;
    const alone = state.attempts === Infinity ? [] : callsFor(calls, edges);
    if (alone.length === 0) return;
    // Some boundaries can't be crossed without failing a later requirement too, so the earlier calls are kept for
    // those.
    state.calls = alone.length < state.calls.length ? [...alone, ...state.calls] : alone;
    state.attempts = Infinity;
  });
  for (const { calls } of breaking.values()) for (const call of calls) coverage.add(call);
  return gaps.all.length === 0;
}
