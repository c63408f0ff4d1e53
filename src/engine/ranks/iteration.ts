import { all, implies, not } from '../solver/logic.js';
import { GiveUp, isFixed, type Term, TRUE } from '../solver/term.js';
import { DEAD_BRANCH, Path } from '../symbolic/path.js';
import type { Facts } from './knowledge.js';

function noFork(): never {
  throw new GiveUp('the steps for one item of a list have cases that cannot be merged');
}

/**
 * One iteration of a loop or a comprehension, for the calls that meet the guard of `facts`. It runs inside another path
 * or question, so it can't fork, and it states its assumptions as implications.
 */
export class Iteration extends Path {
  private readonly taken: Term[] = [];

  /** If `sideAt` is given, it picks a side at each fork, and all later assumptions are guarded by that side. */
  constructor(
    private readonly facts: Facts,
    private readonly sideAt: (fork: number) => boolean = noFork,
  ) {
    super(facts.knowledge.store, noFork);
  }

  /** Runs the iteration. The result is undefined if no call gets through it. */
  follow<Result>(run: () => Result): Result | undefined {
    return this.facts.guard.hi === 0 ? undefined : this.under(TRUE, run);
  }

  override reaches(condition: Term = TRUE): Term {
    return all([this.facts.guard, ...this.taken, super.reaches(condition)]);
  }

  override assume(condition: Term): void {
    if (condition.lo !== 1) this.facts.knowledge.state(implies(this.reaches(), condition));
    if (condition.hi === 0) throw DEAD_BRANCH;
  }

  override decide(condition: Term): boolean {
    if (isFixed(condition)) return condition.lo === 1;
    const side = this.sideAt(this.taken.length);
    this.taken.push(side ? condition : not(condition));
    return side;
  }

  override choose(term: Term): number {
    return isFixed(term) ? term.lo : noFork();
  }
}

const MAX_PATHS = 8;

/** Runs an iteration once for each sequence of decisions at its forks, up to `MAX_PATHS` sequences. */
export function eachPath(facts: Facts, run: (iteration: Iteration) => void): void {
  const routes: boolean[][] = [[]];
  for (const route of routes) {
    const iteration = new Iteration(facts, (fork) => {
      if (fork === route.length && routes.length < MAX_PATHS) routes.push([...route, true]);
      route[fork] ??= false;
      return route[fork];
    });
    iteration.follow(() => run(iteration));
  }
}
