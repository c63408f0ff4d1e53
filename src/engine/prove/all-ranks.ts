import type { Step } from '../../model/steps.js';
import { AnyCount, AnyLength } from '../ranks/arguments.js';
import { LongContext } from '../ranks/context.js';
import { IS_FOLLOWED } from '../ranks/evaluator.js';
import { type Guesser, LongExecutor } from '../ranks/executor.js';
import { Facts } from '../ranks/facts.js';
import { isImpossible } from '../ranks/inquiry.js';
import { Knowledge } from '../ranks/knowledge.js';
import { Round } from '../ranks/round.js';
import { Budget } from '../solver/budget.js';
import { not } from '../solver/logic.js';
import { EASY_STEPS } from '../solver/search.js';
import type { Store } from '../solver/store.js';
import { Strings } from '../solver/strings.js';
import { FALSE, GiveUp, type Term, TRUE } from '../solver/term.js';
import type { Monitor } from '../symbolic/context.js';
import type { Executor } from '../symbolic/executor.js';
import { explore, type Path } from '../symbolic/path.js';
import { type Accepted, type Runnable, runOperator } from '../symbolic/run-operator.js';
import { Unknowns } from '../symbolic/unknowns.js';
import { CallFinder, type Question } from './call-finder.js';
import type { CallSpace } from './calls.js';
import { Claims, type Refuted } from './claims.js';
import { Gaps } from './gaps.js';
import { isVariadic, lengthsOf } from './lengths.js';
import { holdsIn, statedOf } from './stated.js';
import type { Witnesses } from './witnesses.js';

/** Is shown a store that holds a question which could not be ruled out. */
type Inspect = (store: Store, unknowns: Unknowns) => void;

/** A claim to prove in place of the table's. It includes that the steps don't break, unless it `ignoresFaults`. */
export interface OtherClaim {
  readonly ignoresFaults?: boolean;
  /** Keeps only the calls that it is about. */
  narrow?(unknowns: Unknowns, scope: Executor): void;
  /** No accepted call meets this. */
  acceptsNone?(accepted: Accepted, sameCalls: SameCalls): Term;
}

/** The accepted calls of a path, for a claim about other steps. */
export interface SameCalls {
  readonly unknowns: Unknowns;
  readonly facts: Facts;
  /** The claim fails where these steps break, or reject one of the calls. */
  run(other: Runnable): Accepted;
}

/** What is reported beside the claims: an item that is set past its list's end, and a misstatement of the result. */
export interface Asides {
  /** Some call may show one. */
  possible: boolean;
}

interface Goal {
  /** The attempt goes on past a claim that it can't prove, and shows it to this. */
  readonly inspect?: Inspect;
  readonly claim?: OtherClaim;
  /** Is offered the calls at the end of each accepted path. */
  readonly witnesses?: Witnesses;
  readonly asides?: Asides;
  readonly mergesDefaults?: boolean;
  /** Variadic inputs keep their bound, and more is known of each operand. */
  readonly fewOperands?: boolean;
  readonly refuted?: Refuted;
}

const STEPS_PER_OPERATOR = 4_000_000;
/** A path that offers so many calls which are rejected lacks a fact that matters, and the bounded prover does better. */
const MAX_REJECTIONS = 2;

/** Holds the steps against the same claims as the bounded proof, with lists of any length. */
class Attempt {
  hasMergedDefault = false;
  private readonly refuted = new Map<Step, Set<string>>();
  /** A guess at an invariant has failed, so all that rested on it must be done again. */
  private mustRestart = false;
  private failed = false;
  private spentOnAsides = 0;
  private spentOnWitnesses = 0;

  constructor(
    private readonly space: CallSpace,
    private readonly operator: Runnable,
    private readonly goal: Goal,
    private readonly budget: Budget = new Budget(STEPS_PER_OPERATOR),
  ) {}

  run(): boolean {
    const { budget } = this;
    const { inspect, asides } = this.goal;
    const strings = new Strings(this.space.universe.dataTypes, this.space.universe.numberFormats);
    const isDone = (): boolean => this.mustRestart || (this.failed && !inspect);
    for (;;) {
      this.mustRestart = false;
      this.failed = false;
      if (asides) asides.possible = false;
      const gap = explore({ budget, strings, isDone }, (path) => {
        try {
          this.follow(path);
        } catch (signal) {
          this.failed ||= signal instanceof GiveUp;
          throw signal;
        }
      });
      if (!this.mustRestart) return gap === undefined && !this.failed;
    }
  }

  private follow(path: Path): void {
    const { operator } = this;
    const { inspect, claim, fewOperands, refuted, witnesses } = this.goal;
    const { universe, bounds, op, parameters, explicit } = this.space;
    const knowledge = new Knowledge(path.store);
    const facts = new Facts(knowledge, TRUE);
    const lists = new (fewOperands ? AnyLength : AnyCount)(facts, universe);
    const unknowns = new Unknowns(path, universe, bounds, op, parameters, explicit, lists);
    const rulesOut = (question: Question): boolean =>
      isImpossible(knowledge, question, inspect && (() => inspect(path.store, unknowns)));
    const finder = {
      smallest: (question: Question): 'impossible' => {
        if (rulesOut(question)) return 'impossible';
        this.failed = true;
        if (!inspect) throw new GiveUp('a claim may not hold');
        return 'impossible';
      },
    };
    const claims = new Claims(universe, operator, new Gaps(), refuted);
    const monitor: Monitor = {
      unread: () => {
        if (!inspect || claim) throw new GiveUp('a step could not be read');
      },
      fault: (fault, span, fact) => {
        if (!claim?.ignoresFaults || fact === IS_FOLLOWED) claims.noFault(finder, fault, span);
      },
      setPastEnd: (when) => this.askAside(knowledge, when),
    };
    const context = new LongContext(path, universe, bounds, monitor, true);
    const args = unknowns.bind(parameters);
    const guesser = this.guesser(rulesOut);
    const newExecutor = (): Executor => new LongExecutor(context, operator, args, knowledge, guesser);
    claim?.narrow?.(unknowns, newExecutor());
    const accepted = runOperator(context, operator, args, newExecutor);
    if (!claim) claims.tableHolds(finder, accepted);
    const run = (other: Runnable): Accepted => {
      const bound = unknowns.bind(other.parameters);
      return runOperator(context, other, bound, () => new LongExecutor(context, other, bound, knowledge, guesser));
    };
    const unwanted = claim?.acceptsNone?.(accepted, { unknowns, facts, run });
    if (unwanted) finder.smallest(() => unwanted);
    for (const { stated, args } of statedOf(operator, accepted)) {
      this.askAside(knowledge, () => {
        // A round can't split the path.
        const round = new Round(new Facts(knowledge, TRUE));
        const scope = new LongExecutor(context.on(round), operator, args, knowledge, guesser);
        return not(round.follow(() => holdsIn(scope, stated)) ?? FALSE);
      });
    }
    witnesses?.noteCeilings(path.store, unknowns);
    if (witnesses?.missing.length && !isVariadic(operator)) this.offer(witnesses, unknowns, accepted);
  }

  /** Does work that the proof does not rest on, and that its budget is not for. Gives the steps that it took. */
  private offBudget(work: () => void): number {
    const { budget } = this;
    const { spent } = budget;
    let steps = 0;
    try {
      work();
    } catch (signal) {
      if (!(signal instanceof GiveUp)) throw signal;
    } finally {
      steps = budget.spent - spent;
      budget.spent = spent;
    }
    return steps;
  }

  private askAside(knowledge: Knowledge, question: Question): void {
    const { asides } = this.goal;
    if (!asides || asides.possible) return;
    asides.possible = true;
    if (this.spentOnAsides > EASY_STEPS) return;
    this.spentOnAsides += this.offBudget(() => {
      asides.possible = !isImpossible(knowledge, question);
    });
  }

  /** Facts are missing, so a call may be rejected after all. But most are accepted, which saves following the steps again. */
  private offer(witnesses: Witnesses, unknowns: Unknowns, accepted: Accepted): void {
    const { universe, bounds } = this.space;
    const { store } = accepted.executor.context.path;
    if (this.spentOnWitnesses > EASY_STEPS) return;
    this.spentOnWitnesses += this.offBudget(() => {
      for (const { term, isRank } of lengthsOf(this.space, unknowns)) {
        if (!store.restrict(term, 0, isRank ? bounds.rank : bounds.listLength)) return;
      }
      witnesses.seek(new CallFinder(store, unknowns, universe), accepted, witnesses.missing, MAX_REJECTIONS);
    });
  }

  private guesser(rulesOut: (question: Question) => boolean): Guesser {
    return {
      mergesDefault: () => {
        this.hasMergedDefault = this.goal.mergesDefaults ?? false;
        return this.hasMergedDefault;
      },
      refuted: (loop) => this.refuted.get(loop) ?? new Set(),
      check: (loop, guesses) => {
        const wrong = guesses.filter(([, holds]) => !rulesOut(() => not(holds()))).map(([name]) => name);
        if (wrong.length === 0) return;
        this.refuted.set(loop, new Set([...(this.refuted.get(loop) ?? []), ...wrong]));
        this.mustRestart = true;
        throw new GiveUp('a guess at an invariant is wrong');
      },
    };
  }
}

/** True only if no call, of any rank and with any count of operands, breaks the steps or the table. False shows nothing. */
export function holdsForAllRanks(space: CallSpace, operator: Runnable, goal: Omit<Goal, 'claim'> = {}): boolean {
  // Each list attribute with a default would double the paths, and few proofs need the two apart.
  const quick = new Attempt(space, operator, { ...goal, mergesDefaults: true });
  if (quick.run()) return true;
  goal.witnesses?.ceilings.clear();
  return quick.hasMergedDefault && new Attempt(space, operator, goal).run();
}

export function holdsWithoutBounds(space: CallSpace, operator: Runnable, budget: Budget, claim: OtherClaim): boolean {
  return new Attempt(space, operator, { claim }, budget).run();
}

/**
 * Shows `inspect` each question that the proof for all ranks leaves open. Like the bounded prover, it leaves out the calls
 * that reach an unread step. True if the table's claims hold for all others, or `claim` holds for every call.
 */
export function inspectOpenClaims(
  space: CallSpace,
  operator: Runnable,
  inspect: Inspect,
  claim?: OtherClaim,
  refuted?: Refuted,
): boolean {
  return new Attempt(space, operator, { inspect, claim, refuted, fewOperands: !claim }).run();
}
