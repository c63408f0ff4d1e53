// A loop over a list of any length is never unrolled. One path checks a single arbitrary iteration, and another
// continues after the loop. Both start from the loop's invariants.
import { type Expression, expressionsOf, operandsOf, type Step, type StepOf, substepsOf } from '../../model/steps.js';
import type { Flow } from '../run/machine.js';
import { shift, subtract } from '../solver/linear.js';
import { atMost, below, equal, not } from '../solver/logic.js';
import { constant, FALSE, GiveUp, isFixed, type Term, TRUE } from '../solver/term.js';
import { jumps, namesSetBy } from '../symbolic/flow.js';
import { always, type Binding, type List, listOf, type Symbolic } from '../symbolic/values.js';
import { AllRanksEvaluator } from './evaluator.js';
import { type Guess, Invariants, type Loop } from './invariants.js';
import { eachPath } from './iteration.js';
import { type Facts, within } from './knowledge.js';
import { concat, itemOf, MAX_SHORT_LENGTH } from './lists.js';

const hasCall = (node: Expression): boolean => node.kind === 'call' || operandsOf(node).some(hasCall);

const COLLECTS = 'it only collects items';

/** Whether the loop's body mentions the list only in steps of the form `list = concat(list, …)`. */
function onlyAppends({ variable, body }: StepOf<'each'>, name: string): boolean {
  const isIt = (node: Expression | undefined): boolean => node?.kind === 'name' && node.name === name;
  const mentions = (node: Expression): boolean => isIt(node) || operandsOf(node).some(mentions);
  const fits = (step: Step): boolean => {
    if (step.kind === 'assign' && isIt(step.target) && step.value.kind === 'builtin' && step.value.name === 'concat') {
      const [first, ...rest] = step.value.args;
      return isIt(first) && !rest.some(mentions);
    }
    const setsIt = step.kind !== 'if' && namesSetBy(step).includes(name);
    return !setsIt && !expressionsOf(step).some(mentions) && substepsOf(step).every(fits);
  };
  return variable !== name && body.every(fits);
}

export class AllRanksExecutor extends AllRanksEvaluator {
  protected override loop(step: Loop, listed: Symbolic | undefined): Flow<Symbolic> {
    const source = listed && this.isOpen(listed) ? listed : undefined;
    const distance = step.kind === 'while' ? this.distanceToEnd(step.test) : undefined;
    const isOpen = source || (distance && !isFixed(distance) && distance.hi > MAX_SHORT_LENGTH);
    if (!isOpen) return super.loop(step, listed);
    const collected = source && step.kind === 'each' && this.collectedBy(step);
    if (collected) return this.collectInto(collected, step, source);
    if (this.inIteration) throw new GiveUp('a loop over a list of any length is run for each item of another');

    const { path } = this.context;
    const invariants = new Invariants(this.context, step, this.variables, this.context.guessing.refuted(step));
    if (!path.retracing) this.check(step, invariants.guesses(this.context.facts, this.variables, constant(0)));
    this.stale = new Set([...this.stale, ...invariants.forgotten]);
    const iterations = this.context.facts.variable(0, Infinity);
    const inside = this.context.facts.variable(0, 1);
    inside.preferred = 1;
    if (path.decide(inside)) return this.anyIteration(step, source, invariants, iterations);
    this.skip(step, source, invariants, source?.length ?? iterations);
    if (step.kind === 'while') path.assume(not(this.test(step.test)));
    return undefined;
  }

  /** Returns the name of a list if appending to it is the only state that the loop carries between iterations. */
  private collectedBy(step: StepOf<'each'>): string | undefined {
    const [name, ...others] = new Set(namesSetBy(step).filter((set) => this.variables.get(set)));
    if (name === undefined || others.length > 0 || step.body.some((inner) => jumps(inner))) return undefined;
    const { given, value } = this.variables.get(name) as Binding;
    const isList = given.lo === 1 && value.kind === 'list';
    return isList && onlyAppends(step, name) && !this.context.guessing.refuted(step).has(COLLECTS) ? name : undefined;
  }

  /** Treats a loop that only appends as a comprehension, which keeps more facts than invariants would. */
  private collectInto(name: string, step: StepOf<'each'>, source: List): undefined {
    const before = this.variables.get(name)?.value as List;
    this.stale = new Set([...this.stale, ...namesSetBy(step).filter((set) => set !== name)]);
    try {
      const added = this.collect(source, step.variable, (iteration) => {
        iteration.variables.set(name, always(listOf([])));
        iteration.block(step.body);
        const { length, at } = (iteration.variables.get(name) as Binding).value as List;
        if (length.hi > 1) throw new GiveUp('a round appends several items');
        return { kept: equal(length, constant(1)), item: at(0) };
      });
      this.variables.set(name, always(concat(before, added)));
    } catch (signal) {
      if (signal instanceof GiveUp && !this.inIteration) this.context.guessing.check(step, [[COLLECTS, () => FALSE]]);
      throw signal;
    }
    return undefined;
  }

  /** Returns a termination measure: `b - a` for a test `a < b`. The loop ends if each iteration lowers it. */
  private distanceToEnd(test: Expression): Term | undefined {
    if (test.kind !== 'binary' || !['<', '<=', '>', '>='].includes(test.operator) || hasCall(test)) return undefined;
    const number = (side: Expression): Term => this.context.finite(this.evaluate(side), side.span);
    const [left, right] = [number(test.left), number(test.right)];
    return test.operator.startsWith('<') ? subtract(right, left) : subtract(left, right);
  }

  private check(step: Loop, guesses: readonly Guess[]): void {
    const { path } = this.context;
    const whereReached = guesses.map(([name, holds]): Guess => [name, () => not(path.reaches(not(holds())))]);
    this.context.guessing.check(step, whereReached);
  }

  /** Checks that the iteration at `index` preserves the invariants. The path continues only if it leaves the loop. */
  private anyIteration(step: Loop, source: List | undefined, invariants: Invariants, index: Term): Flow<Symbolic> {
    const { context, options } = this;
    if (source) context.path.assume(within(index, source.length));
    this.skip(step, source, invariants, index);
    const before = new Map(this.variables);
    this.enter(step, source, index);
    const distance = step.kind === 'while' ? this.distanceToEnd(step.test) : undefined;
    const flow = this.block(step.body);
    if (flow === 'break') return undefined;
    if (typeof flow === 'object') return flow;

    const names = [...before.keys(), ...this.variables.keys()].filter((name) => !invariants.assigned.has(name));
    if (this.options !== options || names.some((name) => this.variables.get(name) !== before.get(name))) {
      throw new GiveUp('a loop changes more than its own variables');
    }
    this.check(step, invariants.guesses(this.context.facts, this.variables, shift(index, 1)));
    if (step.kind === 'while' && distance) {
      context.ensure(atMost(this.distanceToEnd(step.test) as Term, shift(distance, -1)), step.span, 'ends');
    }
    return context.path.abandon();
  }

  private enter(step: Loop, source: List | undefined, index: Term): void {
    const { context } = this;
    if (step.kind === 'while') context.path.assume(this.test(step.test));
    else this.variables.set(step.variable, always(itemOf(source as List, index) ?? context.unreachable()));
  }

  /** Advances the variables past that many iterations, and assumes that none of them left the loop. */
  private skip(step: Loop, source: List | undefined, invariants: Invariants, iterations: Term): void {
    const { facts } = this.context;
    const scope = this.copy();
    const passes = (index: Term, inRange: Facts): Term => {
      scope.repeat(step, source, invariants, index, inRange);
      return TRUE;
    };
    facts.each(iterations, passes);
    if (!source) facts.later(iterations, 0, () => passes(shift(iterations, -1), facts.under(below(FALSE, iterations))));
    this.variables = invariants.after(facts, iterations);
  }

  /** States the conditions under which the iteration at `index` completes without leaving the loop. */
  private repeat(step: Loop, source: List | undefined, invariants: Invariants, index: Term, facts: Facts): void {
    const variables = invariants.after(facts, index);
    eachPath(facts, (iteration) => {
      const executor = this.copy(this.context.on(iteration));
      executor.variables = new Map(variables);
      try {
        executor.enter(step, source, index);
        const flow = executor.block(step.body);
        if (flow === 'break' || typeof flow === 'object') iteration.assume(FALSE);
      } catch (signal) {
        // Giving up midway is harmless: the facts that the iteration has stated so far are still true.
        if (!(signal instanceof GiveUp) || facts.knowledge.store.budget.exhausted) throw signal;
      }
    });
  }
}
