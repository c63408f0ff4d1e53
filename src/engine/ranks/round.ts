import { all, implies, not } from '../solver/logic.js';
import { GiveUp, isFixed, type Term, TRUE } from '../solver/term.js';
import { DEAD_BRANCH, Path } from '../symbolic/path.js';
import type { Facts } from './facts.js';

const NO_ROUTE = { choices: [], cost: 0 };

function noFork(): never {
  throw new GiveUp('the steps for one item of a list have cases that cannot be merged');
}

/**
 * One round of a loop or a comprehension, for the calls that meet the guard of `facts`. It is run in the midst of
 * another path, or of a question, so it never narrows the store to one case.
 */
export class Round extends Path {
  private readonly taken: Term[] = [];

  /** With `decisions` it may take one side of a condition, and all that it then assumes is under that side. */
  constructor(
    private readonly facts: Facts,
    private readonly decisions?: () => boolean,
  ) {
    super(facts.knowledge.store, NO_ROUTE, 0, noFork);
  }

  /** Undefined if no call comes out of it. */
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
    const side = this.decisions?.() ?? noFork();
    this.taken.push(side ? condition : not(condition));
    return side;
  }

  override choose(term: Term): number {
    return isFixed(term) ? term.lo : noFork();
  }
}

const MAX_WAYS = 8;

/** Runs a round once for each of the first few ways through its decisions. */
export function eachWay(facts: Facts, run: (round: Round) => void): void {
  const routes: boolean[][] = [[]];
  for (let at = 0; at < Math.min(routes.length, MAX_WAYS); at++) {
    const route = routes[at] as boolean[];
    const made: boolean[] = [];
    const round = new Round(facts, () => {
      if (made.length >= route.length) routes.push([...made, true]);
      made.push(route[made.length] ?? false);
      return made.at(-1) as boolean;
    });
    round.follow(() => run(round));
  }
}
