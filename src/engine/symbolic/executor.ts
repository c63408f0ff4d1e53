// The symbolic counterpart of ../run/machine.ts.
import { findMap } from '../../base/collections.js';
import type { Span } from '../../base/source.js';
import { type Algorithm, givesList, type Operator } from '../../model/specification.js';
import type { Domain, Expression, ExpressionOf, Step, StepOf } from '../../model/steps.js';
import { rowNamed } from '../../model/table.js';
import { bindingCells } from '../run/cells.js';
import type { Flow, Returned } from '../run/machine.js';
import { add, negate, shift } from '../solver/linear.js';
import { all, any, atMost, below, equal, implies, not } from '../solver/logic.js';
import { constant, FALSE, GiveUp, isFixed, type Term, truth } from '../solver/term.js';
import { type Arguments, IMPLEMENTATIONS, integer, type Primitive } from './builtins.js';
import { allows, allowsArgument, type CellScope } from './cells.js';
import { conforms } from './conforms.js';
import type { Context } from './context.js';
import { isMergeable, isMergeableBody, jumps } from './flow.js';
import { byValue, concat, withItem } from './lists.js';
import type { Binding, Bindings, List, Operand, Scalar, Symbolic, Variables } from './values.js';
import { always, booleanOf, fromValue, listOf, merge, mergeVariables, numberOf, stringOf, termAt } from './values.js';

type State = Record<'variables' | 'options', Variables>;

/** The limit on a `while` loop's iterations. A loop over any list within the bounds needs far fewer. */
const MAX_ROUNDS = 200;
/** An expression takes about as long as this many steps of the solver. */
const STEPS_PER_EXPRESSION = 5;

/** Runs steps on all the calls of a path at once. */
export class Executor implements CellScope {
  protected variables: Variables;
  protected options: Variables;
  /** How many loops and comprehensions enclose the current step. */
  protected loops = 0;

  constructor(
    readonly context: Context,
    readonly operator: Operator,
    readonly args: Bindings,
  ) {
    this.variables = new Map(args);
    this.options = new Map(args);
  }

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
        return this.assign(step.target, this.evaluate(step.value));
      case 'unpack': {
        const { names, value } = step;
        const list = context.anyList(this.evaluate(value), value.span);
        context.ensure(equal(list.length, constant(names.length)), value.span, `has ${names.length} items`);
        for (const [at, name] of names.entries())
          this.variables.set(name, always(list.at(at) ?? context.unreachable()));
        return undefined;
      }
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
    const merged = (a: State, b: State): State | undefined => {
      const variables = mergeVariables(test, a.variables, b.variables);
      const options = mergeVariables(test, a.options, b.options);
      return variables && options && { variables, options };
    };
    const a = follow(test, ifTrue);
    const b = follow(not(test), ifFalse);
    const state = a && b ? (merged(a, b) ?? (path.decide(test) ? a : b)) : (a ?? b);
    ({ variables: this.variables, options: this.options } = state ?? this.context.unreachable());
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

  private assign(target: Expression, value: Symbolic): undefined {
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

  evaluateCell(node: Expression, kind: 'number' | 'boolean'): Term {
    return this.withVariables(new Map(this.args), () => this.context.scalar(this.evaluate(node), kind, node.span));
  }

  protected test(node: Expression): Term {
    return this.context.scalar(this.evaluate(node), 'boolean', node.span);
  }

  /** Evaluates a branch's condition. If the path forks on it, the result is the constant for this path. */
  private branchOn(node: Expression, mustFork = false): Term {
    const { path, monitor } = this.context;
    const test = this.test(node);
    monitor.branch?.(test, node);
    return mustFork || (!this.context.mergesFreely && this.loops === 0) ? truth(path.decide(test)) : test;
  }

  private inLoop<Result>(run: () => Result): Result {
    this.loops++;
    try {
      return run();
    } finally {
      this.loops--;
    }
  }

  /** Evaluates a list index, and faults unless it is an integer from 0 to `end`, exclusive. */
  private position({ index, span }: ExpressionOf<'index'>, end: Term): Term {
    const at = integer(this.context, this.evaluate(index), index.span);
    this.context.ensure(all([atMost(constant(0), at), below(at, end)]), span, 'stays within its list', () => [
      ['negative', below(at, constant(0))],
      ['past the end', atMost(end, at)],
    ]);
    return at;
  }

  protected evaluate(node: Expression): Symbolic {
    const { context } = this;
    context.path.store.budget.spend(STEPS_PER_EXPRESSION);
    context.path.store.evaluated++;
    switch (node.kind) {
      case 'literal':
        return fromValue(node.value, context.path.store.strings);
      case 'name':
      case 'option':
      case 'absent': {
        const binding = this.evaluateOptional(node) ?? context.fault(node.span);
        context.ensure(binding.given, node.span, 'has a value');
        return binding.value;
      }
      case 'list':
        return listOf(node.items.map((item) => this.evaluate(item)));
      case 'member':
        return this.member(node);
      case 'index': {
        const list = context.anyList(this.evaluate(node.list), node.list.span);
        return this.itemAt(list, this.position(node, list.length));
      }
      case 'unary':
        if (node.operator === 'not') return booleanOf(not(this.test(node.operand)));
        return numberOf(negate(context.scalar(this.evaluate(node.operand), 'number', node.operand.span)));
      case 'binary':
        if (node.operator === 'and' || node.operator === 'or') return booleanOf(this.shortCircuit(node));
        return this.apply(node.operator, [this.evaluate(node.left), this.evaluate(node.right)], node.span);
      case 'conditional':
        return this.conditional(node);
      case 'comprehension':
        return this.comprehend(node, this.evaluate(node.list));
      case 'builtin':
        return this.apply(node.name, node.args.map(this.evaluate, this), node.span);
      case 'call': {
        const { callee } = node.routine;
        // A left-out argument may be passed on, except to a parameter that an operator needs.
        const values = node.args.map((arg, at) =>
          callee?.parameters[at]?.optional === false ? always(this.evaluate(arg)) : this.evaluateOptional(arg),
        );
        return callee ? this.callOperator(callee, values, node.span) : this.call(node, values);
      }
      case 'given':
        return booleanOf(this.evaluateOptional(node.operand)?.given ?? FALSE);
      case 'failure':
        return { kind: 'failure' };
      case 'failed':
        return booleanOf(truth(this.evaluate(node.operand).kind === 'failure'));
      case 'allows': {
        const row = rowNamed(this.operator.table, node.row);
        const value = this.evaluate(node.value);
        const kind = node.column === 'types' ? 'string' : 'number';
        return booleanOf(row ? allows(row, node.column, context.scalar(value, kind, node.span), this) : truth(true));
      }
    }
  }

  protected call({ routine, span }: ExpressionOf<'call'>, values: readonly (Binding | undefined)[]): Symbolic {
    const variables = new Map(routine.parameters.map((name, index) => [name, values[index]]));
    const { standIn } = routine;
    const isCovered = standIn && all(standIn.domains.map((domain, at) => this.isIn(domain, values[at], span)));
    const usesStandIn = isCovered && this.context.path.decide(isCovered);
    return this.withVariables(variables, () =>
      usesStandIn ? this.evaluate(standIn.value) : this.run(routine.body, routine.span).value,
    );
  }

  private callOperator(callee: Operator, values: readonly (Binding | undefined)[], span: Span): Symbolic {
    const { context } = this;
    const bound = new Map<string, Binding>();
    for (const [at, { name, type, default: usual }] of callee.parameters.entries()) {
      const passed = values[at]?.given.hi ? values[at] : undefined;
      if (passed) context.require(implies(passed.given, conforms(passed.value, type, context, true)), span);
      if (usual !== undefined && !passed?.given.lo) {
        const value = fromValue(usual, context.path.store.strings);
        bound.set(name, always(this.either(passed?.given ?? FALSE, passed?.value, value)));
      } else if (passed) bound.set(name, passed);
    }
    // A callee gets an executor of its own, because a lazy list may read the arguments long after the call.
    const inner: this = Reflect.construct(this.constructor, [context, callee, bound]);
    inner.loops = this.loops;
    for (const [row, column] of bindingCells(callee))
      context.require(allowsArgument(row, column, inner), row[column].span);
    const algorithm = callee.algorithm as Algorithm;
    const { value, span: end } = inner.run(algorithm.body, algorithm.span);
    if (value.kind === 'failure') context.require(FALSE, end);
    if (value.kind !== 'list') return givesList(callee) ? listOf([value]) : value;
    if (givesList(callee) !== false) return value;
    context.ensure(below(constant(0), value.length), end, 'gives an output');
    return value.at(0) ?? context.unreachable();
  }

  /** The condition that an argument is surely in a stand-in's domain. Items are judged by their intervals alone. */
  private isIn(domain: Domain, argument: Binding | undefined, span: Span): Term {
    if (!argument) return FALSE;
    const { given, value } = argument;
    if (domain === 'number') return value.kind === 'number' ? given : FALSE;
    if (typeof domain !== 'string')
      return value.kind === 'string' ? all([given, this.context.isAmong(value.term, domain)]) : FALSE;
    if (value.kind !== 'list' || !value.numeric) return FALSE;
    const least = domain === 'dimensions' ? 1 : Number.MIN_SAFE_INTEGER;
    const fits = (item: Symbolic): Term => {
      const { lo, hi, integer } = (item as Scalar).term;
      return truth(integer && lo >= least && hi <= Number.MAX_SAFE_INTEGER);
    };
    return this.context.every(this.context.numbers(value, span), fits).lo === 1 ? given : FALSE;
  }

  private withVariables<Result>(variables: Variables, run: () => Result): Result {
    const outer = this.variables;
    this.variables = variables;
    try {
      return run();
    } finally {
      this.variables = outer;
    }
  }

  protected evaluateOptional(node: Expression): Binding | undefined {
    if (node.kind === 'name') return this.variables.get(node.name);
    if (node.kind === 'option') return this.options.get(node.name);
    return node.kind === 'absent' ? undefined : always(this.evaluate(node));
  }

  private member({ tensor, member, span }: ExpressionOf<'member'>): Symbolic {
    const { type, shape, elements } = this.context.tensor(this.evaluate(tensor), tensor.span);
    if (member === 'shape') return shape;
    if (member === 'value') return elements?.list ?? this.context.fault(span);
    if (member === 'type') return stringOf(type);
    return member === 'rank' ? numberOf(shape.length) : this.apply('product', [shape], span);
  }

  protected itemAt(list: List, index: Term): Symbolic {
    if (list.start) return numberOf(add(list.start, index));
    const last = list.length.hi - 1;
    if (list.numeric && !isFixed(index)) {
      return numberOf(byValue(index, 0, last, (at) => termAt(list, at)) ?? this.context.unreachable());
    }
    return list.at(this.context.path.choose(index, 0, last)) ?? this.context.unreachable();
  }

  apply(name: Primitive, args: readonly Symbolic[], span: Span): Symbolic {
    return IMPLEMENTATIONS[name](this.context, args as Arguments, span);
  }

  /** Evaluates under the assumption `condition`. Any option that is set changes only where it holds. */
  protected under<Result>(condition: Term, evaluate: () => Result): Result | undefined {
    const { path } = this.context;
    const before = this.options;
    const result = path.under(condition, evaluate);
    const after = this.options;
    this.options = before;
    if (result === undefined) return result;
    this.options = mergeVariables(condition, after, before) ?? (path.decide(condition) ? after : before);
    return result;
  }

  private shortCircuit({ operator, left, right }: ExpressionOf<'binary'>): Term {
    const first = this.test(left);
    const goesOn = operator === 'and' ? first : not(first);
    const second = goesOn.lo === 1 ? this.test(right) : (this.under(goesOn, () => this.test(right)) ?? first);
    return operator === 'and' ? all([first, second]) : any([first, second]);
  }

  private conditional({ test, ifTrue, ifFalse }: ExpressionOf<'conditional'>): Symbolic {
    const condition = this.branchOn(test);
    if (isFixed(condition)) return this.evaluate(condition.lo === 1 ? ifTrue : ifFalse);
    const a = this.under(condition, () => this.evaluate(ifTrue));
    const b = this.under(not(condition), () => this.evaluate(ifFalse));
    return this.either(condition, a, b);
  }

  protected either(condition: Term, a: Symbolic | undefined, b: Symbolic | undefined): Symbolic {
    if (!a || !b) return a ?? b ?? this.context.unreachable();
    return merge(condition, a, b) ?? (this.context.path.decide(condition) ? a : b);
  }

  protected comprehend(node: ExpressionOf<'comprehension'>, listed: Symbolic): Symbolic {
    const { list, variable, filter, item, span } = node;
    const { context } = this;
    const source = context.list(listed, list.span);
    if (!this.context.mergesFreely || !isMergeable(item) || !isMergeable(filter)) context.items(source, list.span);
    context.path.store.budget.scan(32 * this.variables.size);
    const variables = new Map(this.variables);
    const items: Symbolic[] = [];
    let kept = listOf([]);
    const candidates: { kept: Term; item: Term }[] = [];
    const keepIf = (condition: Term): void => {
      const longer = this.under(condition, () => {
        const value = this.evaluate(item);
        if (value.kind === 'number') candidates.push({ kept: condition, item: value.term });
        return concat(context, kept, listOf([value]), span);
      });
      kept = this.either(condition, longer, kept) as List;
    };
    const visit = (value: Symbolic, exists: Term): void => {
      variables.set(variable, always(value));
      const result = this.under(exists, () => (filter ? booleanOf(this.branchOn(filter)) : this.evaluate(item)));
      if (result && filter) keepIf(all([exists, (result as Scalar).term]));
      else if (result) items.push(result);
    };
    this.withVariables(variables, () =>
      this.inLoop(() => {
        // Filtering a filtered list visits the original items with their conditions, to avoid computing positions.
        if (filter && source.candidates) {
          for (const each of source.candidates) visit(numberOf(each.item), each.kept);
          return;
        }
        for (let at = 0, value = source.at(0); value && at < source.length.hi; value = source.at(++at)) {
          visit(value, below(constant(at), source.length));
        }
      }),
    );
    if (!filter) return listOf(items, source.length);
    return kept.numeric && !isFixed(kept.length) ? { ...kept, candidates } : kept;
  }
}
