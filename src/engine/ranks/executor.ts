// Extends the symbolic executor to lists of any length. A loop over such a list is never unrolled. One path checks a
// single arbitrary iteration, and another continues after the loop. Both start from the loop's invariants.

import type { Span } from '../../base/source.js';
import type { Expression, ExpressionOf, Step, StepOf } from '../../model/steps.js';
import { expressionsOf, operandsOf, substepsOf } from '../../model/steps.js';
import type { Flow, Returned } from '../run/machine.js';
import { shift, subtract } from '../solver/linear.js';
import { atMost, below, equal, min, not } from '../solver/logic.js';
import { constant, FALSE, GiveUp, isFixed, sameTerm, type Term, TRUE, truth, ZERO } from '../solver/term.js';
import type { Arguments, Primitive } from '../symbolic/builtins.js';
import type { Monitor } from '../symbolic/context.js';
import { Executor } from '../symbolic/executor.js';
import { jumps, namesSetBy } from '../symbolic/flow.js';
import { withItem as withShortItem } from '../symbolic/lists.js';
import { always, type Binding, type List, listOf, merge, type Operand, type Symbolic } from '../symbolic/values.js';
import { compare, LONG_BUILTINS } from './builtins.js';
import type { AllRanksContext } from './context.js';
import { filtered } from './folds.js';
import { type Guess, Invariants, type Loop } from './invariants.js';
import { eachPath, Iteration } from './iteration.js';
import { Facts, within } from './knowledge.js';
import type { LazyList } from './lists.js';
import { concat, isLong, itemOf, lazyList, MAX_SHORT_LENGTH, mergeLong, withItem } from './lists.js';

/** Marks a check that only the proof needs. If it fails, a value was not tracked, but the steps may be right. */
export const IS_FOLLOWED = 'has a value that was followed through the loop';

/** The item that one iteration makes, and the condition under which it is added to the list. */
interface Produced {
  readonly kept: Term;
  readonly item: Symbolic | undefined;
}

/** Whether two values are the same in every call, as far as their identity shows. */
function isSame(a: Symbolic | undefined, b: Symbolic | undefined): boolean {
  if (a?.kind === 'tensor' && b?.kind === 'tensor')
    return sameTerm(a.type, b.type) && a.shape === b.shape && a.elements === b.elements;
  return a && b && 'term' in a && 'term' in b ? a.kind === b.kind && sameTerm(a.term, b.term) : a === b;
}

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

export class AllRanksExecutor extends Executor {
  declare readonly context: AllRanksContext;
  /** The variables that were not tracked through a loop. Each read must be proved to follow a new assignment. */
  private stale: ReadonlySet<string> = new Set();

  /** Returns an executor with a snapshot of the current variables. */
  private copy(context: AllRanksContext = this.context): AllRanksExecutor {
    const copy = new AllRanksExecutor(context, this.operator, this.args);
    copy.variables = new Map(this.variables);
    copy.options = this.options;
    copy.stale = this.stale;
    copy.loops = this.loops + 1;
    return copy;
  }

  private get inIteration(): boolean {
    return this.context.path instanceof Iteration;
  }

  /** Whether a list must be handled without expanding it. In an iteration, any list of unknown length must. */
  private isOpen(value: Symbolic): value is List {
    return isLong(value) || (this.inIteration && value.kind === 'list' && !isFixed(value.length));
  }

  /** Returns an output for each of the table's rows. One output at an arbitrary later index represents all the rest. */
  override outputsOf({ value, span }: Returned<Symbolic>): Operand[] {
    if (!this.isOpen(value)) return super.outputsOf({ value, span });
    const { context } = this;
    const rows = this.operator.table?.outputs.length ?? 0;
    const count = context.path.choose(min([value.length, constant(rows + 1)]));
    const indices = Array.from({ length: Math.min(count, rows) }, (_, index) => constant(index));
    if (count > rows) {
      const index = context.facts.index(value.length);
      context.path.assume(atMost(constant(rows), index));
      context.path.assume(below(index, value.length));
      indices.push(index);
    }
    return indices.map((index) => context.tensor(itemOf(value, index) ?? context.unreachable(), span));
  }

  protected override evaluateOptional(node: Expression): Binding | undefined {
    const binding = super.evaluateOptional(node);
    if (node.kind === 'name' && this.stale.has(node.name))
      this.context.ensure(binding?.given ?? FALSE, node.span, IS_FOLLOWED);
    return binding;
  }

  protected override itemAt(list: LazyList, index: Term): Symbolic {
    const isExpanded = list.numeric && !isLong(list) && !(list.item && this.inIteration);
    return isExpanded ? super.itemAt(list, index) : (itemOf(list, index) ?? this.context.unreachable());
  }

  /**
   * A shared function gives the same result for the same arguments. Running it twice would hide that, because each
   * filter or sum gets new variables. Prose is left out, since its algorithms can read and set options.
   */
  protected override call(node: ExpressionOf<'call'>, values: readonly (Binding | undefined)[]): Symbolic {
    const { knowledge, path } = this.context;
    if (this.operator.algorithm?.form !== 'yaml' || this.inIteration) return super.call(node, values);
    for (const { source, value } of knowledge.entriesOf('call')) {
      const [args, result] = value as [typeof values, Symbolic];
      const agrees = (arg: Binding | undefined, at: number): boolean =>
        arg?.given === values[at]?.given && isSame(arg?.value, values[at]?.value);
      if (source === node.routine && args.every(agrees)) return result;
    }
    const result = super.call(node, values);
    // A result from inside a branch holds only for the calls that take the branch.
    if (path.reaches() === TRUE)
      knowledge.add({ kind: 'call', source: node.routine, index: TRUE, value: [values, result] });
    return result;
  }

  override apply(name: Primitive, args: Arguments, span: Span): Symbolic {
    if (name === '==' || name === '!=' || name === 'in') return compare(this.context, name, args, span);
    const long = (name === 'repeat' || args.some((arg) => this.isOpen(arg))) && LONG_BUILTINS[name];
    if (!long && args.some(isLong)) throw new GiveUp(`${name} is given a list of any length`);
    return long ? long(this.context, args, span) : super.apply(name, args, span);
  }

  /** Merges two values only inside a loop. Elsewhere the path forks, which keeps more facts about each list. */
  protected override either(condition: Term, a: Symbolic | undefined, b: Symbolic | undefined): Symbolic {
    return (a && b && this.loops > 0 && merge(condition, a, b, mergeLong)) || super.either(condition, a, b);
  }

  protected override withItem(target: ExpressionOf<'index'>, value: Symbolic): List {
    const list = this.context.anyList(this.evaluate(target.list), target.list.span);
    const index = this.positionToSet(target, list);
    return isLong(list) ? withItem(list, index, value) : withShortItem(this.context, list, index, value);
  }

  protected override comprehend(node: ExpressionOf<'comprehension'>, source: Symbolic): Symbolic {
    if (!this.isOpen(source)) return super.comprehend(node, source);
    const { variable, filter, item } = node;
    return this.collect(source, variable, (iteration) => {
      const kept = filter ? iteration.test(filter) : TRUE;
      return { kept, item: iteration.under(kept, () => iteration.evaluate(item)) };
    });
  }

  /**
   * Builds a list from independent iterations over `source`. Faults are checked once, at an arbitrary index. After
   * that, each item is computed only when it is read.
   */
  private collect(source: List, variable: string, make: (iteration: AllRanksExecutor) => Produced): LazyList {
    const { context } = this;
    const { facts, knowledge } = context;
    const { length } = source;
    const scope = this.copy();
    const run = (index: Term, inRange: Facts, monitor: Monitor): Produced | undefined => {
      const path = new Iteration(inRange);
      const iteration = scope.copy(context.on(path, monitor));
      return path.follow(() => {
        iteration.variables.set(variable, always(itemOf(source, index) ?? iteration.context.unreachable()));
        const result = make(iteration);
        if (iteration.options !== scope.options) throw new GiveUp('an option is set for each item of a list');
        return result;
      });
    };
    if (context.monitor.fault && !context.path.retracing) {
      knowledge.tentatively(() => {
        const index = facts.index(length);
        if (!knowledge.store.assume(facts.under(within(index, length)).guard)) return;
        run(index, new Facts(knowledge, TRUE), context.monitor);
      });
    }
    let requires = false;
    const monitor: Monitor = {
      require: (condition): undefined => {
        requires ||= condition.lo === 0;
      },
    };
    const made = (index: Term): Produced | undefined =>
      knowledge.remember('round', scope, index, () => run(index, facts.under(within(index, length)), monitor));

    const { result: sample, ...probe } = facts.probe(length, made);
    if (!sample) {
      context.path.assume(atMost(length, ZERO));
      return listOf([]);
    }
    // An accepted call has passed every iteration, so the requirements in the body hold at every index.
    if (requires) facts.each(length, (index) => truth(made(index) !== undefined), { ...probe, result: TRUE });

    const numeric = (sample.item?.kind ?? 'number') === 'number';
    const item = (index: Term): Symbolic | undefined => made(index)?.item;
    if (sample.kept.lo === 1) return { ...lazyList(length, numeric, item), madeFrom: source };
    return filtered(facts, source, numeric, (index) => made(index)?.kept ?? FALSE, item);
  }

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
    if (!path.retracing) this.check(step, invariants.guesses(this.context.facts, this.variables, ZERO));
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
    // This states the conditions under which the iteration at `index` completes without leaving the loop.
    const passes = (index: Term, inRange: Facts): Term => {
      const variables = invariants.after(inRange, index);
      eachPath(inRange, (iteration) => {
        const executor = scope.copy(this.context.on(iteration));
        executor.variables = new Map(variables);
        try {
          executor.enter(step, source, index);
          const flow = executor.block(step.body);
          if (flow === 'break' || typeof flow === 'object') iteration.assume(FALSE);
        } catch (signal) {
          // Giving up midway is harmless: the facts that the iteration has stated so far are still true.
          if (!(signal instanceof GiveUp) || iteration.store.budget.exhausted) throw signal;
        }
      });
      return TRUE;
    };
    facts.each(iterations, passes);
    if (!source) facts.later(iterations, 0, () => passes(shift(iterations, -1), facts.under(below(ZERO, iterations))));
    this.variables = invariants.after(facts, iterations);
  }
}
