import { compare, multiply, type Num } from '../../base/number.js';
import type { Call } from '../../model/call.js';
import type { Universe } from '../../model/specification.js';
import { isList, Tensor, type Value } from '../../model/value.js';
import { isSmall, nearestZero, type Suggest } from '../solver/candidates.js';
import { total } from '../solver/linear.js';
import { EASY_STEPS, search } from '../solver/search.js';
import type { Store } from '../solver/store.js';
import type { Term } from '../solver/term.js';
import type { Unknowns } from '../symbolic/unknowns.js';

type Found = Call | 'impossible' | 'unknown';

/** A condition to solve for. It is a function so that the terms it builds are discarded after the search. */
export type Question = () => Term;

/** To make a call small, its numbers are limited to each of these distances from zero in turn, until one works. */
const WIDTHS = [1, 3, 15, 255];

export function isCall(found: Found): found is Call {
  return typeof found !== 'string';
}

/** Asks the solver for calls that follow a path up to its current point and also meet a condition. */
export class CallFinder {
  constructor(
    readonly store: Store,
    readonly unknowns: Unknowns,
    private readonly universe: Universe,
  ) {}

  any(question: Question, suggest?: Suggest): Found {
    return this.assuming(question, () => this.solve(suggest));
  }

  /** Like `any`, but gives up early. Use it where no verdict depends on the answer. */
  easy(question: Question, suggest?: Suggest): Found {
    return this.assuming(question, () => this.solve(suggest, EASY_STEPS));
  }

  /** Finds a minimal call: first the lowest ranks and the fewest arguments, and then the smallest numbers. */
  smallest(question: Question): Found {
    return this.assuming(question, () => {
      const first = this.solve();
      if (!isCall(first)) return first;
      const sizes = [...this.unknowns.roles].filter(([term, role]) => role === 'size' && !term.preferred);
      const size = total(sizes.map(([term]) => term));
      for (let limit = size.lo; limit <= size.hi; limit++) {
        const found = this.store.tentatively(() => this.store.restrict(size, 0, limit) && this.withSmallNumbers());
        if (found) return found;
      }
      return first;
    });
  }

  private withSmallNumbers(): Call | undefined {
    const { store } = this;
    const free = this.solve(undefined, EASY_STEPS);
    if (!isCall(free)) return undefined;
    const wide = [...this.unknowns.roles.keys()].filter((term) => term.integer && !isSmall(term));
    for (const width of WIDTHS) {
      const found = store.tentatively(() => {
        for (const term of wide) {
          const origin = nearestZero(term);
          const { preferred = origin } = term;
          store.restrict(term, Math.min(preferred, origin - width), Math.max(preferred, origin + width));
        }
        return this.solve(undefined, EASY_STEPS);
      });
      if (isCall(found)) return found;
    }
    return free;
  }

  private assuming(question: Question, find: () => Found): Found {
    return this.store.tentatively(() => (this.store.assume(question()) ? find() : 'impossible'));
  }

  private solve(suggest?: Suggest, steps?: number): Found {
    const attempt = (): Found =>
      this.store.tentatively(() => {
        const answer = search(this.store, suggest, steps);
        if (answer !== 'possible') return answer;
        // Every call that is found will be run on the interpreter, so the budget is charged for that run here.
        this.store.budget.spend(this.store.evaluated);
        return this.unknowns.call(suggest);
      });
    const found = attempt();
    if (found === 'impossible' || (isCall(found) && [...found.args.values()].every((value) => this.fits(value))))
      return found;
    return this.assuming(() => this.unknowns.withinElementLimit(), attempt);
  }

  private fits(value: Value): boolean {
    if (isList(value)) return value.every((item) => this.fits(item));
    if (!(value instanceof Tensor)) return true;
    const count = value.shape.reduce<Num>(multiply, 1);
    if (isList(value.value) && count !== value.value.length) return false;
    return compare(count, this.universe.limits.maxElements) <= 0;
  }
}
