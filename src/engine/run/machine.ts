import { findMap, remember } from '../../base/collections.js';
import { formatNumber, negate } from '../../base/number.js';
import { type Span, textOf } from '../../base/source.js';
import { counted } from '../../base/wording.js';
import { BUILTINS } from '../../model/builtins.js';
import { tensorsIn } from '../../model/call.js';
import { lackOfValue } from '../../model/elements.js';
import { printCall } from '../../model/print.js';
import { givesList, type Operator, type Universe } from '../../model/specification.js';
import type { Expression, ExpressionOf, Step, StepOf } from '../../model/steps.js';
import { rowNamed } from '../../model/table.js';
import { FAILURE, isList, previewValue, Tensor, type Value } from '../../model/value.js';
import { checkPassed } from './arguments.js';
import { type Arguments, IMPLEMENTATIONS, OPERATORS, productOf } from './builtins.js';
import { bindingCells, breachIn, breachOf, type CellScope, describeBreach } from './cells.js';
import { cannotEnd } from './endless.js';
import { fault, Halt, reject, unread } from './halt.js';
import { asBoolean, asInteger, asList, asNumber, asNumbers, asString, asTensor } from './kinds.js';
import { checkListLength, checkSteps } from './limits.js';

/** One execution of a step. */
export interface TraceEntry {
  readonly step: Step;
  /** How many routine calls deep the step is. */
  readonly depth: number;
  /** The arguments of the routine that the step ran in. */
  readonly args: readonly (Value | undefined)[];
  /** Says what the step did, such as `shape = [2, 3]`. */
  describe(): string;
  /** The value that the step assigned or returned, if any. */
  readonly value?: Value;
}

export interface Observer {
  /** Each step taken is added to this list. */
  readonly trace?: TraceEntry[];
  /** Called after a built-in function or a routine returns. */
  called?(node: ExpressionOf<'builtin' | 'call'>, args: readonly (Value | undefined)[], result: Value): void;
  /** Called after the condition of an `if`, a `while` or a filter is evaluated. */
  branch?(test: Expression, taken: boolean): void;
  /** Called when a step assigns to the index just past the end of a list, which has `length` items. */
  setPastEnd?(target: Span, length: number): void;
}

export interface Returned<Result = Value> {
  readonly value: Result;
  readonly span: Span;
}

type Variables = Map<string, Value | undefined>;
/** How a step ends. It is undefined if the next step follows. */
export type Flow<Result = Value> = Returned<Result> | 'break' | 'continue' | undefined;

/** Copying or scanning this many items costs as much as one step. */
const ITEMS_PER_STEP = 64;

/** After this many iterations, the interpreter checks once whether a `while` loop is infinite. */
const SUSPECT_ROUND = 1000;

/** Runs one call's steps on concrete values. */
export class Machine implements CellScope {
  private variables: Variables;
  private readonly options: Variables;
  private stepsRun = 0;
  private depth = 0;
  private routineArgs: readonly (Value | undefined)[] = [];
  private step: Span;

  constructor(
    private readonly universe: Universe,
    readonly operator: Operator,
    readonly args: ReadonlyMap<string, Value>,
    private readonly observer?: Observer,
  ) {
    this.variables = new Map(args);
    this.options = new Map(args);
    this.step = operator.span;
  }

  /** Checks the arguments against the operator's cells, and runs its steps. */
  runOperator(): Returned {
    const { name, span, algorithm } = this.operator;
    if (!algorithm) unread(span, `${name} has no steps`);
    for (const [row, column] of bindingCells(this.operator)) {
      const breach = breachIn(row, column, this.args.get(row.name), this);
      if (breach) reject(row[column].span, describeBreach(breach));
    }
    const returned = this.run(algorithm.body, algorithm.span);
    return returned.value === FAILURE ? reject(returned.span, 'the steps return failure') : returned;
  }

  run(body: readonly Step[], span: Span): Returned {
    const flow = this.block(body);
    return typeof flow === 'object' ? flow : fault(span, 'the steps end without returning a value');
  }

  evaluateCell(node: Expression): Value {
    const { variables } = this;
    this.variables = new Map(this.args);
    const value = this.evaluate(node);
    this.variables = variables;
    return value;
  }

  private spend(steps: number): void {
    this.stepsRun += steps;
    checkSteps(this.stepsRun, this.step);
  }

  private note(step: Step, label: string, value?: Value): undefined {
    const { depth, routineArgs: args, universe, observer } = this;
    const describe = (): string =>
      value === undefined ? label : `${label} ${previewValue(value, universe.dataTypes)}`;
    observer?.trace?.push({ step, depth, args, value, describe });
  }

  private block(steps: readonly Step[]): Flow {
    return findMap(steps, (step) => this.execute(step));
  }

  private execute(step: Step): Flow {
    this.step = step.span;
    this.spend(1);
    switch (step.kind) {
      case 'assign':
        return this.assign(step, step.target, this.evaluate(step.value));
      case 'unpack': {
        const { names, value } = step;
        const items = asList(this.evaluate(value), value.span);
        if (items.length !== names.length)
          fault(value.span, `${names.length} names cannot take the list ${previewValue(items)}`);
        for (const [index, name] of names.entries()) this.variables.set(name, items[index]);
        return this.note(step, `[${names.join(', ')}] =`, items);
      }
      case 'require':
        if (this.holds(step, 'passes', 'rejects the call')) return undefined;
        return reject(step.span, step.reason ?? `\`${textOf(step.test.span)}\` does not hold`);
      case 'assert':
        if (this.holds(step, 'holds', 'does not hold')) return undefined;
        return fault(step.span, step.reason ?? 'the assertion does not hold');
      case 'return': {
        const value = this.evaluate(step.value);
        this.note(step, 'returns', value);
        return { value, span: step.span };
      }
      case 'if':
        return this.block(this.holds(step, 'true', 'false') ? step.ifTrue : step.ifFalse);
      case 'each':
      case 'while':
        return this.loop(step);
      case 'break':
      case 'continue':
        this.note(step, step.kind);
        return step.kind;
      case 'unread':
        return unread(step.span, step.reason ?? 'this step could not be read');
    }
  }

  private holds(step: Step & { readonly test: Expression }, ifTrue: string, ifFalse: string): boolean {
    const result = step.kind === 'if' || step.kind === 'while' ? this.branch(step.test) : this.test(step.test);
    this.note(step, result ? ifTrue : ifFalse);
    return result;
  }

  private test(node: Expression): boolean {
    return asBoolean(this.evaluate(node), node.span);
  }

  private branch(test: Expression): boolean {
    const taken = this.test(test);
    this.observer?.branch?.(test, taken);
    return taken;
  }

  private loop(step: StepOf<'each' | 'while'>): Flow {
    const items = step.kind === 'each' ? asList(this.evaluate(step.list), step.list.span) : [];
    const state = (): unknown[] => [...this.variables, ...this.options].flat();
    for (let round = 0; step.kind === 'each' ? round < items.length : this.holds(step, 'true', 'false'); round++) {
      if (step.kind === 'each') {
        this.variables.set(step.variable, items[round]);
        this.note(step, `${step.variable} =`, items[round]);
      }
      this.spend(1);
      const before = round === SUSPECT_ROUND && state();
      const flow = this.block(step.body);
      if (flow === 'break') break;
      if (typeof flow === 'object') return flow;
      this.step = step.span;
      if (!before || step.kind !== 'while') continue;
      const isStuck = state().every((value, at) => value === before[at]);
      if (isStuck || cannotEnd(step)) fault(step.span, 'the steps do not end');
    }
    return undefined;
  }

  /** Assigns to a variable or to a part of one. The trace shows the variable's whole new value. */
  private assign(step: Step, target: Expression, value: Value): undefined {
    if (target.kind === 'name' || target.kind === 'option') {
      (target.kind === 'name' ? this.variables : this.options).set(target.name, value);
      return this.note(step, `${target.name} =`, value);
    }
    if (target.kind === 'index') {
      const items = [...asList(this.evaluate(target.list), target.list.span)];
      const at = this.position(target, items.length, items.length + 1);
      if (at === items.length) this.observer?.setPastEnd?.(target.span, at);
      items[at] = value;
      checkListLength(items.length, target.span);
      this.spend(items.length / ITEMS_PER_STEP);
      return this.assign(step, target.list, items);
    }
    if (target.kind !== 'member' || (target.member !== 'shape' && target.member !== 'type')) {
      return fault(target.span, 'this cannot be assigned to');
    }
    const old = asTensor(this.evaluate(target.tensor), target.tensor.span);
    const dataType = target.member === 'type' ? asString(value, target.span) : old.dataType;
    const shape = target.member === 'shape' ? asNumbers(value, target.span) : old.shape;
    return this.assign(step, target.tensor, new Tensor(dataType, shape, { origin: this.step }));
  }

  private position({ index, span }: ExpressionOf<'index'>, length: number, end = length): number {
    const at = asInteger(this.evaluate(index), index.span);
    if (typeof at === 'number' && at >= 0 && at < end) return at;
    return fault(span, `the index ${formatNumber(at)} is outside a list of ${counted(length, 'item')}`);
  }

  private evaluateOptional(node: Expression): Value | undefined {
    if (node.kind === 'name') return this.variables.get(node.name);
    if (node.kind === 'option') return this.options.get(node.name);
    return node.kind === 'absent' ? undefined : this.evaluate(node);
  }

  protected evaluate(node: Expression): Value {
    switch (node.kind) {
      case 'literal':
        return node.value;
      case 'name':
      case 'option':
        return this.evaluateOptional(node) ?? fault(node.span, `\`${node.name}\` is read, but has no value`);
      case 'absent':
        return fault(node.span, 'a value that was left out is read');
      case 'list':
        return node.items.map((item) => this.evaluate(item));
      case 'member':
        return this.member(node);
      case 'index': {
        const items = asList(this.evaluate(node.list), node.list.span);
        return items[this.position(node, items.length)] as Value;
      }
      case 'unary':
        if (node.operator === 'not') return !this.test(node.operand);
        return negate(asNumber(this.evaluate(node.operand), node.operand.span));
      case 'binary':
        if (node.operator === 'and') return this.test(node.left) && this.test(node.right);
        if (node.operator === 'or') return this.test(node.left) || this.test(node.right);
        return OPERATORS[node.operator](this.operand(node.left), this.operand(node.right), node.span);
      case 'conditional':
        return this.evaluate(this.branch(node.test) ? node.ifTrue : node.ifFalse);
      case 'comprehension':
        return this.comprehend(node);
      case 'builtin': {
        const { cost } = BUILTINS[node.name];
        const args = node.args.map((arg) => (cost === 'free' ? this.evaluate(arg) : this.operand(arg))) as Arguments;
        const result = IMPLEMENTATIONS[node.name](args, { span: node.span, step: this.step, universe: this.universe });
        if (cost === 'perItem') this.spend(sizeOf(result) + sizeOf(args[0]));
        this.observer?.called?.(node, args, result);
        return result;
      }
      case 'call':
        return node.routine.callee ? this.callOperator(node, node.routine.callee) : this.call(node);
      case 'given':
        return this.evaluateOptional(node.operand) !== undefined;
      case 'failure':
        return FAILURE;
      case 'failed':
        return this.evaluate(node.operand) === FAILURE;
      case 'allows': {
        const row = rowNamed(this.operator.table, node.row);
        const value = this.evaluate(node.value);
        return !row || !breachOf(row, node.column, value, this);
      }
    }
  }

  private member({ tensor: node, member, span }: ExpressionOf<'member'>): Value {
    const tensor = asTensor(this.evaluate(node), node.span);
    if (member === 'shape') return tensor.shape;
    if (member === 'rank') return tensor.shape.length;
    if (member === 'type') return tensor.dataType;
    if (member === 'size') return productOf(tensor.shape, span);
    if (tensor.value !== undefined) return tensor.value;
    // A call may omit a constant input's elements, and is invalid only if a step does read them.
    const [name] = [...this.args].find(([, value]) => tensorsIn(value).includes(tensor)) ?? [];
    if (name) throw new Halt({ kind: 'invalid', reason: `\`${name}\` ${lackOfValue(tensor)}` });
    return fault(span, 'the elements of this tensor are not known');
  }

  /** Evaluates an operand that will be copied or scanned, and charges its size to the step limit. */
  private operand(node: Expression): Value {
    const value = this.evaluate(node);
    if (isList(value)) this.spend(weightOf(value) / ITEMS_PER_STEP);
    return value;
  }

  private comprehend({ list, variable, filter, item }: ExpressionOf<'comprehension'>): Value {
    const items = asList(this.evaluate(list), list.span);
    const hidden = this.variables.get(variable);
    const result: Value[] = [];
    this.spend(items.length);
    for (const value of items) {
      this.variables.set(variable, value);
      if (!filter || this.branch(filter)) result.push(this.evaluate(item));
    }
    this.variables.set(variable, hidden);
    return result;
  }

  private callOperator({ routine, args, span }: ExpressionOf<'call'>, callee: Operator): Value {
    const { universe } = this;
    const [passed, bound] = [new Map<string, Value>(), new Map<string, Value>()];
    const values = callee.parameters.map(({ name, optional, default: usual }, at) => {
      const given = optional ? this.evaluateOptional(args[at] as Expression) : this.evaluate(args[at] as Expression);
      const value = given ?? usual;
      if (given !== undefined) passed.set(name, given);
      if (value !== undefined) bound.set(name, value);
      return given;
    });
    const machine = new Machine(universe, callee, bound, this.observer);
    [machine.depth, machine.stepsRun, machine.routineArgs] = [this.depth + 1, this.stepsRun, values];
    try {
      checkPassed(passed, callee, universe, span);
      const { value, span: end } = machine.runOperator();
      this.stepsRun = machine.stepsRun;
      if ((givesList(callee) ?? isList(value)) === isList(value)) return value;
      return isList(value) ? (value[0] ?? fault(end, 'the steps give no output')) : [value];
    } catch (signal) {
      if (!(signal instanceof Halt)) throw signal;
      const { reason } = signal.outcome;
      const inner = { span, reason, text: printCall({ op: routine.name, args: passed }, callee, universe) };
      throw new Halt({ ...signal.outcome, reason: `in ${routine.name}, ${reason}`, inner });
    }
  }

  private call(node: ExpressionOf<'call'>): Value {
    const { routine, args } = node;
    const { variables, step, routineArgs } = this;
    const values = args.map((arg) => this.evaluateOptional(arg));
    this.variables = new Map(routine.parameters.map((name, index) => [name, values[index]]));
    this.routineArgs = values;
    this.depth++;
    const { value } = this.run(routine.body, routine.span);
    this.depth--;
    this.routineArgs = routineArgs;
    this.variables = variables;
    this.step = step;
    this.observer?.called?.(node, values, value);
    return value;
  }
}

const sizeOf = (value: Value | undefined): number => (isList(value) ? value.length : 0);

const weights = new WeakMap<readonly Value[], number>();

/** Counts a list's items at every depth. It caches, since repeating `[x, x]` builds an exponentially large list. */
function weightOf(list: readonly Value[]): number {
  if (!list.some(isList)) return list.length;
  return remember(weights, list, () =>
    list.reduce<number>((sum, item) => sum + (isList(item) ? weightOf(item) : 1), 1),
  );
}
