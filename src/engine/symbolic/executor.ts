// The symbolic counterpart of step execution in ../run/machine.ts.

import { findMap } from '../../base/collections.js';
import type { Span } from '../../base/source.js';
import type { Expression, ExpressionOf, Step, StepOf } from '../../model/steps.js';
import type { Flow, Returned } from '../run/machine.js';
import { shift } from '../solver/linear.js';
import { below, equal, not } from '../solver/logic.js';
import { constant, GiveUp, isFixed, type Term } from '../solver/term.js';
import { Evaluator } from './evaluator.js';
import { isMergeableBody, jumps } from './flow.js';
import { withItem } from './lists.js';
import { always, type List, mergeVariables, type Operand, type Symbolic, type Variables } from './values.js';

interface State {
  readonly variables: Variables;
  readonly options: Variables;
}

/** The limit on a `while` loop's iterations. A loop over any list within the bounds needs far fewer. */
const MAX_ROUNDS = 200;

/** Runs steps on all the calls of a path at once. */
export class Executor extends Evaluator {
  run(body: readonly Step[], span: Span): Returned<Symbolic> {
    const flow = this.block(body);
    return typeof flow === 'object' ? flow : this.context.fault(span);
  }

  /** Converts the operator's return value, a tensor or a list of them, to a list of outputs. */
  outputsOf({ value, span }: Returned<Symbolic>): Operand[] {
    const { context } = this;
    return (value.kind === 'list' ? context.items(value, span) : [value]).map((item) => context.tensor(item, span));
  }

  protected block(steps: readonly Step[]): Flow<Symbolic> {
    return findMap(steps, (step) => this.execute(step));
  }

  protected execute(step: Step): Flow<Symbolic> {
    const { context } = this;
    switch (step.kind) {
      case 'assign':
        this.assign(step.target, this.evaluate(step.value));
        return undefined;
      case 'unpack':
        this.unpack(step);
        return undefined;
      case 'require':
        context.require(this.test(step.test), step.span);
        return undefined;
      case 'assert':
        context.ensure(this.test(step.test), step.span, 'holds');
        return undefined;
      case 'return':
        return { value: this.evaluate(step.value), span: step.span };
      case 'if': {
        const test = this.branchOn(step.test, jumps(step));
        if (isFixed(test)) return this.block(test.lo === 1 ? step.ifTrue : step.ifFalse);
        this.followBoth(test, step.ifTrue, step.ifFalse);
        return undefined;
      }
      case 'each':
      case 'while':
        return this.inLoop(() => this.loop(step, step.kind === 'each' ? this.evaluate(step.list) : undefined));
      case 'break':
      case 'continue':
        return step.kind;
      case 'unread':
        context.monitor.unread?.(step);
        return context.unreachable();
    }
  }

  private followBoth(test: Term, ifTrue: readonly Step[], ifFalse: readonly Step[], item?: [string, Symbolic]): void {
    const { path } = this.context;
    const { variables, options } = this;
    const follow = (condition: Term, steps: readonly Step[]): State | undefined =>
      path.under(condition, () => {
        this.variables = steps.length > 0 ? new Map(variables) : variables;
        this.options = options;
        if (item && steps === ifTrue) this.variables.set(item[0], always(item[1]));
        this.block(steps);
        return { variables: this.variables, options: this.options };
      });
    const a = follow(test, ifTrue);
    const b = follow(not(test), ifFalse);
    const state = a && b ? (this.mergeStates(test, a, b) ?? (path.decide(test) ? a : b)) : (a ?? b);
    ({ variables: this.variables, options: this.options } = state ?? this.context.unreachable());
  }

  private mergeStates(test: Term, a: State, b: State): State | undefined {
    const variables = mergeVariables(test, a.variables, b.variables);
    const options = a.options === b.options ? a.options : mergeVariables(test, a.options, b.options);
    return variables && options && { variables, options };
  }

  protected loop(step: StepOf<'each' | 'while'>, listed: Symbolic | undefined): Flow<Symbolic> {
    let items: readonly Symbolic[] = [];
    if (step.kind === 'each' && listed) {
      const list = this.context.list(listed, step.list.span);
      if (!isFixed(list.length) && this.context.mergesFreely && step.body.length > 0 && isMergeableBody(step.body)) {
        // The loop runs for all lengths at once. Each iteration is a branch, taken where the list is that long.
        for (let at = 0, item = list.at(0); item && at < list.length.hi; item = list.at(++at)) {
          this.followBoth(below(constant(at), list.length), step.body, [], [step.variable, item]);
        }
        return undefined;
      }
      items = this.context.items(list, step.list.span);
    }
    for (let round = 0; step.kind === 'each' ? round < items.length : this.goesOn(step, round); round++) {
      if (step.kind === 'each') this.variables.set(step.variable, always(items[round] as Symbolic));
      const flow = this.block(step.body);
      if (flow === 'break') break;
      if (typeof flow === 'object') return flow;
    }
    return undefined;
  }

  private goesOn({ test, span }: StepOf<'while'>, round: number): boolean {
    if (round < MAX_ROUNDS) return this.branchOn(test, true).lo === 1;
    // This is a possible fault. The concrete interpreter runs more iterations, and decides if the loop is infinite.
    this.context.monitor.fault?.(this.context.path.reaches(), span, 'ends');
    throw new GiveUp(`a loop goes on for more than ${MAX_ROUNDS} rounds`);
  }

  private unpack({ names, value }: StepOf<'unpack'>): void {
    const { context } = this;
    const list = context.anyList(this.evaluate(value), value.span);
    context.ensure(equal(list.length, constant(names.length)), value.span, `has ${names.length} items`);
    for (const [index, name] of names.entries())
      this.variables.set(name, always(list.at(index) ?? context.unreachable()));
  }

  /** Evaluates the index that a step sets, and tells the monitor if it may be the one just past the end. */
  protected positionToSet(target: ExpressionOf<'index'>, { length }: List): Term {
    const { path, monitor } = this.context;
    const at = this.position(target, shift(length, 1));
    if (at.hi >= length.lo && !path.retracing) monitor.setPastEnd?.(() => path.reaches(equal(at, length)), target.span);
    return at;
  }

  /** Returns a copy of the target's list, with `value` at the target's index. */
  protected withItem(target: ExpressionOf<'index'>, value: Symbolic): List {
    const list = this.context.list(this.evaluate(target.list), target.list.span);
    return withItem(this.context, list, this.positionToSet(target, list), value);
  }

  protected assign(target: Expression, value: Symbolic): void {
    const { context } = this;
    if (target.kind === 'name') this.variables.set(target.name, always(value));
    // The map is copied, so that a branch can detect a change of the options by comparing references.
    else if (target.kind === 'option') this.options = new Map(this.options).set(target.name, always(value));
    else if (target.kind === 'index') this.assign(target.list, this.withItem(target, value));
    else if (target.kind === 'member' && (target.member === 'shape' || target.member === 'type')) {
      const old = context.tensor(this.evaluate(target.tensor), target.tensor.span);
      const type = target.member === 'type' ? context.scalar(value, 'string', target.span) : old.type;
      const shape = target.member === 'shape' ? context.numbers(value, target.span) : old.shape;
      this.assign(target.tensor, { kind: 'tensor', type, shape });
    } else context.fault(target.span);
  }
}
