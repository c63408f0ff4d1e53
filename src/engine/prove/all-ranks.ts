import { attempt } from '../../base/errors.js';
import type { Step } from '../../model/steps.js';
import { AnyLength } from '../ranks/arguments.js';
import { AllRanksContext } from '../ranks/context.js';
import { IS_FOLLOWED } from '../ranks/evaluator.js';
import { AllRanksExecutor } from '../ranks/executor.js';
import { isImpossible } from '../ranks/instantiation.js';
import type { Heuristics } from '../ranks/invariants.js';
import { Iteration } from '../ranks/iteration.js';
import { Facts, Knowledge } from '../ranks/knowledge.js';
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
import { CallFinder, type CallSpace, type Question } from './calls.js';
import { Claims, type Refuted } from './claims.js';
import { boundOf, isVariadic, lengthsOf } from './lengths.js';
import { holdsIn, type SideChecks, statementsOf } from './side-checks.js';
import type { Witnesses } from './witnesses.js';

/** A claim to prove instead of the table's. It also claims that the steps never break, unless `ignoresFaults`. */
export interface CustomClaim {
  readonly ignoresFaults?: boolean;
  /** Restricts the path to the calls that the claim is about, before the steps run. */
  narrow?(unknowns: Unknowns, scope: Executor): void;
  /** Builds a condition that no accepted call may meet. The claim fails if one does. */
  acceptsNone?(accepted: Accepted, path: AcceptedPath): Term;
}

/** What a claim needs in order to run a second operator's steps on the calls that a path has accepted. */
interface AcceptedPath {
  readonly unknowns: Unknowns;
  readonly facts: Facts;
  /** Runs `other` on the same arguments. The claim fails if its steps break, or reject one of the calls. */
  run(other: Runnable): Accepted;
}

interface Goal {
  readonly budget?: Budget;
  /** If set, the proof continues past a claim that it can't prove, and passes the store with that question here. */
  readonly inspect?: (store: Store, unknowns: Unknowns) => void;
  readonly claim?: CustomClaim;
  /** Collects example calls at the end of each accepted path, as a by-product of the proof. */
  readonly witnesses?: Witnesses;
  readonly sideChecks?: SideChecks;
  readonly mergesDefaults?: boolean;
  /** Keeps the bound on the count of variadic operands, which lets the proof track each operand in full. */
  readonly fewOperands?: boolean;
  readonly refuted?: Refuted;
}

const STEPS_PER_OPERATOR = 4_000_000;
/** A path stops looking for example calls once the interpreter has rejected this many of the solver's calls. */
const MAX_REJECTIONS = 2;

/** One attempt to prove the bounded prover's claims with no bound on ranks or on the lengths of lists. */
class Attempt {
  hasMergedDefault = false;
  private readonly refuted = new Map<Step, Set<string>>();
  /** Set when a guessed loop invariant was refuted. The proof assumed it, so it must start again without it. */
  private mustRestart = false;
  private failed = false;
  private readonly spentOffBudget = { sideChecks: 0, witnesses: 0 };

  constructor(
    private readonly space: CallSpace,
    private readonly goal: Goal,
    private readonly budget: Budget = goal.budget ?? new Budget(STEPS_PER_OPERATOR),
  ) {}

  run(): boolean {
    const { budget } = this;
    const { inspect, sideChecks } = this.goal;
    const strings = new Strings(this.space.universe.dataTypes, this.space.universe.numberFormats);
    const isDone = (gaveUp: boolean): boolean => this.mustRestart || ((gaveUp || this.failed) && !inspect);
    for (;;) {
      this.mustRestart = false;
      this.failed = false;
      if (sideChecks) sideChecks.possible = false;
      const gap = explore({ budget, strings, isDone }, (path) => this.follow(path));
      if (!this.mustRestart) return gap === undefined && !this.failed;
    }
  }

  private follow(path: Path): void {
    const { inspect, claim, fewOperands, refuted, witnesses } = this.goal;
    const { universe, operator } = this.space;
    const knowledge = new Knowledge(path.store);
    const facts = new Facts(knowledge, TRUE);
    const lists = new AnyLength(facts, universe, fewOperands);
    const unknowns = new Unknowns(path, this.space, lists);
    const rulesOut = (question: Question): boolean =>
      isImpossible(knowledge, question, inspect && (() => inspect(path.store, unknowns)));
    const smallest = (question: Question): 'impossible' => {
      if (rulesOut(question)) return 'impossible';
      this.failed = true;
      if (!inspect) throw new GiveUp('a claim may not hold');
      return 'impossible';
    };
    const claims = new Claims(this.space, { smallest }, refuted);
    const monitor: Monitor = {
      unread: () => {
        if (!inspect || claim) throw new GiveUp('a step could not be read');
      },
      fault: (fault, span, fact) => {
        if (!claim?.ignoresFaults || fact === IS_FOLLOWED) claims.noFault(fault, span);
      },
      setPastEnd: (when) => this.askSideCheck(knowledge, when),
    };
    const context = new AllRanksContext(path, this.space, monitor, knowledge, this.heuristics(rulesOut));
    const args = unknowns.bind();
    const run = (steps: Runnable, bound = unknowns.bind(steps)): Accepted =>
      runOperator(context, steps, bound, () => new AllRanksExecutor(context, steps, bound));
    claim?.narrow?.(unknowns, new AllRanksExecutor(context, operator, args));
    const accepted = run(operator, args);
    if (!claim) claims.tableHolds(accepted);
    const unwanted = claim?.acceptsNone?.(accepted, { unknowns, facts, run });
    if (unwanted) smallest(() => unwanted);
    for (const { stated, args } of statementsOf(operator, accepted)) {
      this.askSideCheck(knowledge, () => {
        // The statement is evaluated as an `Iteration`, which never forks, so this check adds no paths to the proof.
        const iteration = new Iteration(facts);
        const scope = new AllRanksExecutor(context.on(iteration), operator, args);
        return not(iteration.follow(() => holdsIn(scope, stated)) ?? FALSE);
      });
    }
    witnesses?.noteCeilings(path.store, unknowns);
    if (witnesses?.missing.length && !isVariadic(operator)) this.offer(witnesses, unknowns, accepted);
  }

  /** Runs optional work without charging it to the proof's budget, unless such work has taken too many steps already. */
  private offBudget(kind: keyof Attempt['spentOffBudget'], work: () => void): void {
    const { budget, spentOffBudget } = this;
    const { spent } = budget;
    if (spentOffBudget[kind] > EASY_STEPS) return;
    try {
      attempt(work, GiveUp);
    } finally {
      spentOffBudget[kind] += budget.spent - spent;
      budget.spent = spent;
    }
  }

  private askSideCheck(knowledge: Knowledge, question: Question): void {
    const { sideChecks } = this.goal;
    if (!sideChecks || sideChecks.possible) return;
    sideChecks.possible = true;
    this.offBudget('sideChecks', () => {
      sideChecks.possible = !isImpossible(knowledge, question);
    });
  }

  /** Looks for example calls within the bounds. Most are accepted, which spares the bounded prover a run. */
  private offer(witnesses: Witnesses, unknowns: Unknowns, accepted: Accepted): void {
    const { space } = this;
    const { store } = unknowns.path;
    this.offBudget('witnesses', () => {
      if (!lengthsOf(space, unknowns).every((length) => store.restrict(length.term, 0, boundOf(space, length)))) return;
      witnesses.seek(new CallFinder(unknowns), accepted, witnesses.missing, MAX_REJECTIONS);
    });
  }

  private heuristics(rulesOut: (question: Question) => boolean): Heuristics {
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

/** True only if no call, of any rank or count of operands, breaks the steps or the table. False proves nothing. */
export function holdsForAllRanks(space: CallSpace, goal: Omit<Goal, 'claim'> = {}): boolean {
  // Merging each list attribute with its default halves the paths, so that is tried first. Few proofs need more.
  const quick = new Attempt(space, { ...goal, mergesDefaults: true });
  if (quick.run()) return true;
  goal.witnesses?.ceilings.clear();
  return quick.hasMergedDefault && new Attempt(space, goal).run();
}

/** Makes one attempt at a goal. With `inspect` and no `claim`, calls that reach an unread step are left out. */
export function holdsWithoutBounds(space: CallSpace, goal: Goal): boolean {
  return new Attempt(space, goal).run();
}
