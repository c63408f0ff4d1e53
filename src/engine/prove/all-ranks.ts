import { remember } from '../../base/collections.js';
import { attempt } from '../../base/errors.js';
import { anyLength } from '../ranks/arguments.js';
import { AllRanksContext } from '../ranks/context.js';
import { AllRanksExecutor, IS_FOLLOWED } from '../ranks/executor.js';
import { isImpossible } from '../ranks/instantiation.js';
import type { Guessing, Loop } from '../ranks/invariants.js';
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
import { boundOf, isVariadic, type Length, lengthsOf } from './lengths.js';
import { type SideChecks, statementsOf } from './side-checks.js';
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
  /** Keeps the bound on the count of variadic operands, which lets the proof track each operand in full. */
  readonly fewOperands?: boolean;
  readonly refuted?: Refuted;
}

const STEPS_PER_OPERATOR = 4_000_000;
/** A path stops looking for example calls once the interpreter has rejected this many of the solver's calls. */
const MAX_REJECTIONS = 2;

/** Runs optional work without charging it to the budget, until that work has taken too many steps in all. */
function offBudget(budget: Budget): (work: () => void) => void {
  let taken = 0;
  return (work) => {
    const { spent } = budget;
    try {
      if (taken <= EASY_STEPS) attempt(work, GiveUp);
    } finally {
      taken += budget.spent - spent;
      budget.spent = spent;
    }
  };
}

/**
 * True only if no call, of any rank or count of operands, breaks the steps or the claim. False proves nothing. With
 * `inspect` and no `claim`, calls that reach an unread step are left out.
 */
export function holdsWithoutBounds(space: CallSpace, goal: Goal = {}): boolean {
  const { universe, operator } = space;
  const { budget = new Budget(STEPS_PER_OPERATOR), inspect, claim, witnesses, sideChecks } = goal;
  const strings = new Strings(universe.dataTypes, universe.numberFormats);
  const [forSideChecks, forWitnesses] = [offBudget(budget), offBudget(budget)];
  const wrongGuesses = new Map<Loop, Set<string>>();
  /** Set when a guessed loop invariant was refuted. The proof assumed it, so it must start again without it. */
  let mustRestart = false;
  let failed = false;

  function follow(path: Path): void {
    const knowledge = new Knowledge(path.store);
    const facts = new Facts(knowledge, TRUE);
    const unknowns = new Unknowns(path, space, anyLength(facts, universe, goal.fewOperands));
    const rulesOut = (question: Question): boolean =>
      isImpossible(knowledge, question, inspect && (() => inspect(path.store, unknowns)));
    const smallest = (question: Question): 'impossible' => {
      if (rulesOut(question)) return 'impossible';
      failed = true;
      if (!inspect) throw new GiveUp('a claim may not hold');
      return 'impossible';
    };
    const askSideCheck = (question: Question): void => {
      if (!sideChecks || sideChecks.possible) return;
      sideChecks.possible = true;
      forSideChecks(() => {
        sideChecks.possible = !isImpossible(knowledge, question);
      });
    };
    const claims = new Claims(space, { smallest }, goal.refuted);
    const monitor: Monitor = {
      unread: () => {
        if (!inspect || claim) throw new GiveUp('a step could not be read');
      },
      fault: (fault, span, fact) => {
        if (!claim?.ignoresFaults || fact === IS_FOLLOWED) claims.noFault(fault, span);
      },
      setPastEnd: askSideCheck,
    };
    const guessing: Guessing = {
      refuted: (loop) => remember(wrongGuesses, loop, () => new Set()),
      check: (loop, guesses) => {
        const wrong = guesses.filter(([, holds]) => !rulesOut(() => not(holds())));
        if (wrong.length === 0) return;
        for (const [name] of wrong) guessing.refuted(loop).add(name);
        mustRestart = true;
        throw new GiveUp('a guess at an invariant is wrong');
      },
    };
    const context = new AllRanksContext(path, space, monitor, knowledge, guessing);
    const args = unknowns.bind();
    const run = (steps: Runnable, bound = unknowns.bind(steps)): Accepted =>
      runOperator(context, steps, bound, AllRanksExecutor);
    claim?.narrow?.(unknowns, new AllRanksExecutor(context, operator, args));
    const accepted = run(operator, args);
    if (!claim) claims.tableHolds(accepted);
    const unwanted = claim?.acceptsNone?.(accepted, { unknowns, facts, run });
    if (unwanted) smallest(() => unwanted);
    for (const { stated, args } of statementsOf(operator, accepted)) {
      askSideCheck(() => {
        // The statement is evaluated as an `Iteration`, which never forks, so this check adds no paths to the proof.
        const iteration = new Iteration(facts);
        const scope = new AllRanksExecutor(context.on(iteration), operator, args);
        return not(iteration.follow(() => scope.evaluateCell(stated.test, 'boolean')) ?? FALSE);
      });
    }
    witnesses?.noteCeilings(unknowns);
    if (!witnesses?.missing.length || isVariadic(operator)) return;
    // This also finds calls that the bounded prover can't follow, as when the steps go through `range(n)` for a large n.
    forWitnesses(() => {
      const restrict = (length: Length): boolean => path.store.restrict(length.term, 0, boundOf(space, length));
      if (lengthsOf(space, unknowns).every(restrict))
        witnesses.seek(new CallFinder(unknowns), accepted, witnesses.missing, MAX_REJECTIONS);
    });
  }

  const isDone = (gaveUp: boolean): boolean => mustRestart || ((gaveUp || failed) && !inspect);
  for (;;) {
    [mustRestart, failed] = [false, false];
    if (sideChecks) sideChecks.possible = false;
    const gap = explore({ budget, strings, isDone }, follow);
    if (mustRestart) continue;
    if (gap === undefined && !failed) return true;
    witnesses?.ceilings.clear();
    return false;
  }
}
