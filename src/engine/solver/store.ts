import { type Num, negate } from '../../base/number.js';
import { backward } from './backward.js';
import type { Budget } from './budget.js';
import { doubleAbove } from './exact-bounds.js';
import { forward } from './forward.js';
import type { Strings } from './strings.js';
import { NONE, type Operation, sameTerm, Term } from './term.js';

/** Limits how often a propagation revisits a term. Otherwise `a < b` and `b < a` would narrow each other 2^31 times. */
const MAX_WAKES = 8;
const NARROW_ENOUGH = 32;

/** Variables get lower ids than all other terms, so creating one late does not change the order of any arguments. */
const FIRST_BUILT_ID = 2 ** 24;

/** Holds the hash-consed terms of one path and their intervals. Both narrowing and building can be undone. */
export class Store {
  /** True once the assumptions contradict each other, so that no call meets them. */
  failed = false;
  /** The terms narrowed by an assumption or by a parent term. Only these can be tighter than their arguments imply. */
  readonly demanded: Term[] = [];
  /** The number of open checkpoints. A term built after one must not be cached, as backtracking discards it. */
  depth = 0;
  /** How many expressions the path has evaluated. */
  evaluated = 0;
  private readonly built: Term[] = [];
  private readonly trail: Term[] = [];
  private readonly trailBounds: number[] = [];
  private readonly queue: Term[] = [];
  private demandedForGood = 0;
  private round = 1;
  private variables = 0;

  constructor(
    readonly budget: Budget,
    readonly strings: Strings,
  ) {}

  /** Reserves ids for variables that may be created later, and returns the first of them. */
  reserve(count: number): number {
    this.variables += count;
    return this.variables - count;
  }

  variable(min: Num, max: Num, integer = true, id: number = this.reserve(1)): Term {
    const term = new Term(this, id, 'variable');
    term.integer = integer;
    term.lo = 0 - doubleAbove(negate(min));
    term.hi = doubleAbove(max);
    if (typeof min !== 'number' || typeof max !== 'number') term.exactly = { min, max };
    return term;
  }

  /** The term with this structure, if it has been built. */
  find(operation: Operation, args: readonly Term[], offset = 0, numbers: readonly number[] = NONE): Term | undefined {
    let candidates: readonly Term[] | undefined;
    for (const { store, parents } of args) {
      if (store && (!candidates || parents.length < candidates.length)) candidates = parents;
    }
    this.budget.scan(4 * (candidates?.length ?? 0));
    return candidates?.findLast(
      (term) =>
        term.operation === operation &&
        term.offset === offset &&
        term.args.length === args.length &&
        term.numbers.length === numbers.length &&
        term.numbers.every((number, at) => number === numbers[at]) &&
        term.args.every((arg, at) => sameTerm(arg, args[at] as Term)),
    );
  }

  build(operation: Operation, args: readonly Term[], integer: boolean, offset = 0, numbers?: readonly number[]): Term {
    const found = this.find(operation, args, offset, numbers);
    if (found) return found;
    this.budget.spend(args.length);
    const term = new Term(this, FIRST_BUILT_ID + this.built.length, operation, args, offset, numbers);
    const { lo, hi } = forward(term);
    term.integer = integer;
    term.lo = integer ? Math.ceil(lo) : lo;
    term.hi = integer ? Math.floor(hi) : hi;
    for (const arg of args) if (arg.store) arg.parents.push(term);
    this.built.push(term);
    return term;
  }

  /** Keeps only the calls in which `term` is within the bounds. False if that leaves none. */
  restrict(term: Term, lo: number, hi: number): boolean {
    this.demand(term, lo, hi);
    this.propagate();
    return !this.failed;
  }

  assume(condition: Term): boolean {
    return this.restrict(condition, 1, 1);
  }

  /** Like `restrict`, but leaves the consequences to the propagation that is under way. */
  demand(term: Term, lo: number, hi: number): void {
    if (!this.narrow(term, lo, hi) || term.operation === 'variable') return;
    this.demanded.push(term);
    this.wake(term);
  }

  /** The first term that was constrained since the outermost open checkpoint, which is the question being asked. */
  get question(): Term | undefined {
    return this.depth > 0 ? this.demanded[this.demandedForGood] : undefined;
  }

  /** Opens a checkpoint, and returns a function that closes it and either keeps or undoes all that happened since. */
  checkpoint(): (keeps: boolean) => void {
    const { trail, trailBounds, built, demanded, queue, failed, depth } = this;
    const before = { trail: trail.length, built: built.length, demanded: demanded.length };
    if (this.depth++ === 0) this.demandedForGood = demanded.length;
    return (keeps) => {
      this.depth = depth;
      if (keeps) return;
      // A propagation that ran out of budget leaves terms in the queue. Their intervals may rest on what is undone here.
      while (queue.length > 0) (queue.pop() as Term).queued = false;
      while (trail.length > before.trail) {
        const term = trail.pop() as Term;
        term.hi = trailBounds.pop() as number;
        term.lo = trailBounds.pop() as number;
      }
      while (built.length > before.built) {
        for (const arg of (built.pop() as Term).args) if (arg.store) arg.parents.pop();
      }
      demanded.length = before.demanded;
      this.failed = failed;
    };
  }

  /** Runs `action`, and then forgets what it assumed and built. */
  tentatively<Result>(action: () => Result): Result {
    const close = this.checkpoint();
    try {
      return action();
    } finally {
      close(false);
    }
  }

  private narrow(term: Term, from: number, to: number): boolean {
    if (this.failed || !(from > term.lo || to < term.hi)) return false;
    const lo = from > term.lo ? (term.integer ? Math.ceil(from) + 0 : from) : term.lo;
    const hi = to < term.hi ? (term.integer ? Math.floor(to) + 0 : to) : term.hi;
    if (lo > hi) this.failed = true;
    if (lo > hi || !term.store) return false;
    this.trail.push(term);
    this.trailBounds.push(term.lo, term.hi);
    term.lo = lo;
    term.hi = hi;
    if (term.round !== this.round) {
      term.round = this.round;
      term.wakes = 0;
    }
    if (++term.wakes <= MAX_WAKES || (term.integer && hi - lo < NARROW_ENOUGH))
      for (const parent of term.parents) this.wake(parent);
    return true;
  }

  private wake(term: Term): void {
    if (term.queued || (term.round === this.round && term.wakes > MAX_WAKES + NARROW_ENOUGH)) return;
    term.queued = true;
    this.queue.push(term);
  }

  private propagate(): void {
    const { queue } = this;
    for (let next = 0; next < queue.length; next++) {
      const term = queue[next] as Term;
      term.queued = false;
      if (this.failed) continue;
      const { lo, hi } = forward(term);
      this.narrow(term, lo, hi);
      if (!this.failed && (term.lo > lo || term.hi < hi)) backward(this, term);
    }
    const steps = queue.length;
    queue.length = 0;
    this.round++;
    this.budget.spend(steps);
  }
}

/** The store of the first term that has one. */
export function storeOf(terms: readonly Term[]): Store | undefined {
  return terms.find((term) => term.store)?.store;
}
