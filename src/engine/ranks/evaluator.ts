// Extends the symbolic executor's expressions to lists of any length. executor.ts adds the loops.
import type { Span } from '../../base/source.js';
import type { BuiltinName } from '../../model/builtins.js';
import type { Expression, ExpressionOf } from '../../model/steps.js';
import type { Returned } from '../run/machine.js';
import { atMost, below, min, not } from '../solver/logic.js';
import { constant, FALSE, GiveUp, isFixed, sameTerm, type Term, TRUE, truth } from '../solver/term.js';
import { type Arguments, IMPLEMENTATIONS, OPERATORS } from '../symbolic/builtins.js';
import type { Monitor } from '../symbolic/context.js';
import { Executor } from '../symbolic/executor.js';
import { itemAt, withItem as withShortItem } from '../symbolic/lists.js';
import type { Binding, List, Operand, Scalar, Symbolic } from '../symbolic/values.js';
import { always, booleanOf, listOf } from '../symbolic/values.js';
import { LONG_BUILTINS } from './builtins.js';
import type { AllRanksContext } from './context.js';
import { filtered } from './folds.js';
import { Iteration } from './iteration.js';
import { Facts, within } from './knowledge.js';
import { areEqualLong, containsLong, isLong, itemOf, type LazyList, lazyList, mergeLong, withItem } from './lists.js';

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

export class AllRanksEvaluator extends Executor {
  declare readonly context: AllRanksContext;
  /** The variables that were not tracked through a loop. Each read must be proved to follow a new assignment. */
  protected stale: ReadonlySet<string> = new Set();

  /** Returns an executor with a snapshot of the current variables. */
  protected copy(context: AllRanksContext = this.context): this {
    const copy = new (this.constructor as typeof AllRanksEvaluator)(context, this.operator, this.args) as this;
    copy.variables = new Map(this.variables);
    copy.options = this.options;
    copy.stale = this.stale;
    copy.loops = this.loops + 1;
    return copy;
  }

  protected get inIteration(): boolean {
    return this.context.path instanceof Iteration;
  }

  /** Whether a list must be handled without expanding it. In an iteration, any list of unknown length must. */
  protected isOpen(value: Symbolic): value is List {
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

  override countOf(shape: List, span: Span): Term {
    return (this.builtin('product', [shape], span) as Scalar).term;
  }

  protected override evaluateOptional(node: Expression): Binding | undefined {
    const binding = super.evaluateOptional(node);
    if (node.kind === 'name' && this.stale.has(node.name))
      this.context.ensure(binding?.given ?? FALSE, node.span, IS_FOLLOWED);
    return binding;
  }

  protected override evaluate(node: Expression): Symbolic {
    if (node.kind === 'index') return this.item(node);
    if (node.kind === 'builtin') {
      const args = node.args.map((arg) => this.evaluate(arg));
      return this.builtin(node.name, args, node.span);
    }
    if (node.kind === 'binary' && (node.operator === '==' || node.operator === '!=' || node.operator === 'in')) {
      return this.compare(node.operator, this.evaluate(node.left), this.evaluate(node.right), node.span);
    }
    return super.evaluate(node);
  }

  /**
   * A shared function gives the same result for the same arguments. Running it twice would hide that, because each
   * filter or sum gets new variables. Prose is left out, since its algorithms can read and set options.
   */
  protected override call(node: ExpressionOf<'call'>, values: readonly (Binding | undefined)[]): Symbolic {
    const { knowledge, path } = this.context;
    if (this.operator.algorithm?.form !== 'yaml' || this.inIteration) return super.call(node, values);
    for (const { owner, value } of knowledge.notes('call')) {
      const [args, result] = value as [typeof values, Symbolic];
      const agrees = (arg: Binding | undefined, at: number): boolean =>
        arg?.given === values[at]?.given && isSame(arg?.value, values[at]?.value);
      if (owner === node.routine && args.every(agrees)) return result;
    }
    const result = super.call(node, values);
    // A result from inside a branch holds only for the calls that take the branch.
    if (path.reaches() === TRUE)
      knowledge.add({ kind: 'note', topic: 'call', owner: node.routine, key: TRUE, value: [values, result] });
    return result;
  }

  private item(node: ExpressionOf<'index'>): Symbolic {
    const { context } = this;
    const list = context.anyList(this.evaluate(node.list), node.list.span);
    const index = this.position(node, list.length);
    if (list.numeric && !isLong(list) && !('item' in list && this.inIteration)) return itemAt(context, list, index);
    return itemOf(list, index) ?? context.unreachable();
  }

  private builtin(name: BuiltinName, args: readonly Symbolic[], span: Span): Symbolic {
    const long = (name === 'repeat' || args.some((arg) => this.isOpen(arg))) && LONG_BUILTINS[name];
    if (!long && args.some(isLong)) throw new GiveUp(`${name} is given a list of any length`);
    return (long || IMPLEMENTATIONS[name])(this.context, args as Arguments, span);
  }

  private compare(operator: '==' | '!=' | 'in', a: Symbolic, b: Symbolic, span: Span): Symbolic {
    const { context } = this;
    const isPlain = (value: Symbolic): boolean =>
      'term' in value || (value.kind === 'list' && value.numeric && !isLong(value));
    const inRange = operator === 'in' && a.kind === 'number' && !a.term.unbounded && b.kind === 'list' && b.start;
    if (inRange || (isPlain(a) && isPlain(b))) return OPERATORS[operator](context, [a, b], span);
    if (operator === 'in') return booleanOf(containsLong(context.facts, context.anyList(b, span), a));
    const same = areEqualLong(context.facts, a, b);
    return booleanOf(operator === '==' ? same : not(same));
  }

  /** Merges two values only inside a loop. Elsewhere the path forks, which keeps more facts about each list. */
  protected override either(condition: Term, a: Symbolic | undefined, b: Symbolic | undefined): Symbolic {
    return (a && b && this.loops > 0 && mergeLong(condition, a, b)) || super.either(condition, a, b);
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
  protected collect(source: List, variable: string, make: (iteration: this) => Produced): LazyList {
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
      context.path.assume(atMost(length, FALSE));
      return listOf([]);
    }
    // An accepted call has passed every iteration, so the requirements in the body hold at every index.
    if (requires) facts.each(length, (index) => truth(made(index) !== undefined), { ...probe, result: TRUE });

    const numeric = (sample.item?.kind ?? 'number') === 'number';
    const item = (index: Term): Symbolic | undefined => made(index)?.item;
    if (sample.kept.lo === 1) return { ...lazyList(length, numeric, item), madeFrom: source };
    return filtered(facts, source, numeric, (index) => made(index)?.kept ?? FALSE, item);
  }
}
