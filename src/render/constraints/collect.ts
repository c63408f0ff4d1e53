// Lists what an operator's steps require of a call. The steps are run once on expressions in place of values, so each
// requirement comes out in terms of the operator's own arguments, with the conditions under which it is tested.
import { type Span, textOf } from '../../base/source.js';
import { FindingError, newFinding } from '../../findings/finding.js';
import { expressionsIn, freeNames } from '../../model/cell-expressions.js';
import { builtin, constant, given, itemAt, literal, negation, returning, variable } from '../../model/constructors.js';
import { printExpression } from '../../model/print.js';
import { withOperands } from '../../model/rewrite.js';
import type { Operator } from '../../model/specification.js';
import type { Expression, ExpressionOf, Routine, Step, StepOf } from '../../model/steps.js';
import { canReject, namesUsed, operandsOf, optionsSetBy, substepsOf, variablesSetBy } from '../../model/steps.js';
import { choice, isLiteral, simplified } from './simplify.js';

/** What encloses a requirement: a condition, or with `variable`, a loop over the list `value`. */
export interface Guard {
  readonly value: Expression;
  readonly variable?: string;
}

export interface Constraint {
  readonly guards: readonly Guard[];
  /** It is absent if `call` is set, and for a step that was not understood. */
  readonly test?: Expression;
  /** A call of another operator, whose signature and table must allow the arguments. */
  readonly call?: Expression;
  readonly reason?: string;
  readonly span: Span;
}

/**
 * A value that constraints refer to by name. `parameters` are the loop variables that it depends on. If no expression
 * gives the value, then `meaning` describes it by a step, which is in the steps of `call` if that is set.
 */
export type Definition = { readonly name: string; readonly parameters: readonly string[] } & (
  | { readonly value: Expression }
  | { readonly meaning: string; readonly step: Span; readonly call?: Expression }
);

interface Frame {
  /** An option is kept under its name with a dot before it, since a variable may have the same name. */
  readonly variables: Map<string, Expression>;
  /** The variables of the comprehensions that enclose an expression. */
  readonly bound?: ReadonlyMap<string, Expression>;
  readonly guards: readonly Guard[];
  /** The call whose steps are running. It is absent in the operator's own steps. */
  readonly call?: ExpressionOf<'call'>;
  /** The other operator that the steps belong to, if they were reached through `op.NAME`. */
  readonly callee?: Operator;
}

/** A value with more nodes than this keeps its name. Short ones, such as `x.shape[axis]`, read better written out. */
const MAX_INLINED = { variable: 4, argument: 12, branch: 40 };
/** Functions that call each other several times multiply their requirements, so the work has a limit. */
const MAX_NODES = 500_000;
const RESULT = 'the returned value';

const sizeOf = (node: Expression): number => operandsOf(node).reduce((sum, each) => sum + sizeOf(each), 1);
const keyOf = (node: Expression): string => (node.kind === 'option' ? `.${node.name}` : printExpression(node));
const nameIn = (key: string): string => key.replace(/^\./, '');
const loopVariables = ({ guards }: Frame): string[] => guards.flatMap((guard) => guard.variable ?? []);
const nested = (step: Step): Step[] => [step, ...substepsOf(step).flatMap(nested)];

export const printGuards = (guards: readonly Guard[]): string[] =>
  guards.map(({ value, variable = '' }) => `${variable}:${printExpression(value)}`);

/** The 64-bit FNV-1a hash of some texts, in base 36. */
export function digestOf(texts: readonly string[]): string {
  let hash = 0xcbf29ce484222325n;
  for (const byte of new TextEncoder().encode(JSON.stringify(texts)))
    hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  return hash.toString(36);
}

export function unusedName(name: string, isTaken: (name: string) => boolean): string {
  let unused = name;
  while (isTaken(unused)) unused += '′';
  return unused;
}

function under(frame: Frame, value: Expression, variable?: string): Frame {
  const isKnown = isLiteral(value, true) || printGuards(frame.guards).includes(`:${printExpression(value)}`);
  return isKnown ? frame : { ...frame, guards: [...frame.guards, { value, variable }] };
}

export class Requirements {
  readonly constraints: Constraint[] = [];
  /** The keys are the names in expressions. They come from what is defined, and not from its place in the steps. */
  readonly definitions = new Map<string, Definition>();
  /** The names of the arguments and of all loop variables. */
  readonly names: Set<string>;
  /** The names that have a value in every call. */
  private readonly present: Set<string>;
  /** The routines that may return failure. */
  private readonly failing = new Set<Routine>();
  private nodes = 0;

  /** @throws FindingError */
  constructor(readonly operator: Operator) {
    const { parameters } = operator;
    this.names = new Set(parameters.map(({ name }) => name));
    const alwaysSet = parameters.filter((each) => !each.optional || each.default !== undefined);
    this.present = new Set(alwaysSet.map(({ name }) => name));
    this.runOperator(operator, { variables: new Map(), guards: [] });
  }

  private runOperator({ table, algorithm }: Operator, frame: Frame): void {
    // A table shows a formula without the requirements of the functions that it calls.
    for (const { name, ranks, span } of (algorithm?.cellsRejectFirst && table?.inputs) || []) {
      const passed = under(frame, this.given(this.lookUp(name, frame, span)));
      for (const formula of expressionsIn(ranks)) this.evaluate(formula, passed);
    }
    this.run(algorithm?.body ?? [], frame);
  }

  private require(constraint: Omit<Constraint, 'guards'>, { guards, callee }: Frame): void {
    const reason = callee && constraint.reason ? `in ${callee.name}, ${constraint.reason}` : constraint.reason;
    const isVacuous = constraint.test && isLiteral(constraint.test, true);
    if (!isVacuous && !guards.some(({ value }) => isLiteral(value, false)))
      this.constraints.push({ ...constraint, reason, guards });
  }

  private define(definition: Definition, key: readonly string[], span: Span): Expression {
    const { parameters } = definition;
    const name = `${definition.name}#${digestOf(key)}`;
    this.definitions.set(name, definition);
    if (parameters.length === 0) return variable(name, span);
    const args = parameters.map((each) => variable(each, span));
    return { kind: 'call', routine: { name, parameters, body: [], span }, args, span };
  }

  /** Gives a short value itself, and a longer one by name. Only a value that an `if` selects may be absent. */
  private named(name: string, value: Expression, frame: Frame, limit?: number): Expression {
    if (limit && value.kind !== 'comprehension' && sizeOf(value) <= limit) return value;
    const parameters = loopVariables(frame).filter((each) => freeNames(value).includes(each));
    const reference = this.define({ name, parameters, value }, [printExpression(value)], value.span);
    if (limit) this.present.add(keyOf(reference));
    return reference;
  }

  /** Names a value that only running `step` can give, such as a list that a loop fills. */
  private described(name: string, meaning: string, step: Step, frame: Frame): Expression {
    const { variables, guards, call } = frame;
    const read = [...namesUsed([step])].flatMap((each) => [variables.get(each) ?? [], variables.get(`.${each}`) ?? []]);
    const key = [meaning, textOf(step.span), ...printGuards(guards), ...[...read, call ?? []].flat().map(keyOf)];
    return this.define({ name, parameters: loopVariables(frame), meaning, step: step.span, call }, key, step.span);
  }

  /** Replaces each variable and option that `step` may set by a description of its value at `moment`. */
  private forget(step: Step, moment: string, frame: Frame): void {
    const keys = [...nested(step).flatMap(variablesSetBy), ...[...optionsSetBy([step])].map((name) => `.${name}`)];
    const values = keys.map(nameIn).map((name) => this.described(name, `the value of ${name} ${moment}`, step, frame));
    for (const [at, key] of keys.entries()) frame.variables.set(key, values[at] as Expression);
  }

  /** Enters a loop. Its variable is renamed if it would hide an argument or the variable of an outer loop. */
  private enter(name: string, list: Expression, frame: Frame): [Frame, Expression] {
    const taken = [...this.operator.parameters.map((each) => each.name), ...loopVariables(frame)];
    const own = unusedName(name.replace(/'+$/, ''), (each) => taken.includes(each));
    for (const names of [this.names, this.present]) names.add(own);
    return [under(frame, list, own), variable(own, list.span)];
  }

  private lookUp(key: string, frame: Frame, span: Span): Expression {
    const name = nameIn(key);
    const seesArguments = key === name ? !frame.call : !frame.callee;
    const isArgument = seesArguments && this.operator.parameters.some((each) => each.name === name);
    const initial: Expression = isArgument ? variable(name, span) : { kind: 'absent', span };
    return frame.bound?.get(key) ?? frame.variables.get(key) ?? initial;
  }

  private evaluate(node: Expression, frame: Frame): Expression {
    const { span } = node;
    if (++this.nodes > MAX_NODES) {
      const message = 'These steps have too many requirements to list. Call their shared functions fewer times.';
      throw new FindingError(newFinding('not-written', this.operator.span, message, { ops: [this.operator.name] }));
    }
    if (node.kind === 'name' || node.kind === 'option') return this.lookUp(keyOf(node), frame, span);
    if (node.kind === 'call') return this.call(node, frame);
    if (node.kind === 'conditional') {
      const test = this.evaluate(node.test, frame);
      const ifTrue = this.evaluate(node.ifTrue, under(frame, test));
      return choice(test, ifTrue, this.evaluate(node.ifFalse, under(frame, negation(test))));
    }
    if (node.kind === 'binary' && (node.operator === 'and' || node.operator === 'or')) {
      const left = this.evaluate(node.left, frame);
      const right = this.evaluate(node.right, under(frame, node.operator === 'and' ? left : negation(left)));
      return simplified({ ...node, left, right });
    }
    if (node.kind === 'comprehension') {
      const list = this.evaluate(node.list, frame);
      const [loop, each] = this.enter(node.variable, list, frame);
      const inner = { ...loop, bound: new Map(frame.bound).set(node.variable, each) };
      const filter = node.filter && this.evaluate(node.filter, inner);
      const item = this.evaluate(node.item, filter ? under(inner, filter) : inner);
      return { ...node, variable: keyOf(each), list, filter, item };
    }
    const value = withOperands(node, (operand) => {
      const result = this.evaluate(operand, frame);
      // A function that chooses among several values is hard to read in the middle of a sum, so it keeps its name.
      const isChoice = node.kind === 'binary' && operand.kind === 'call' && result.kind === 'conditional';
      return isChoice ? this.named(operand.routine.name, result, frame, MAX_INLINED.variable) : result;
    });
    if (canReject(value)) {
      const test = builtin('broadcastable', operandsOf(value), span);
      this.require({ test, reason: 'the shapes do not broadcast', span }, frame);
    }
    if (value.kind === 'allows' && frame.callee) return { ...value, row: `${value.row} of ${frame.callee.name}()` };
    return value.kind === 'given' ? this.given(value.operand) : simplified(value);
  }

  private given(operand: Expression): Expression {
    const isNamed = operand.kind === 'name' || (operand.kind === 'call' && this.definitions.has(operand.routine.name));
    const mayBeAbsent = isNamed && !this.present.has(keyOf(operand));
    return mayBeAbsent ? given(operand) : literal(operand.kind !== 'absent', operand.span);
  }

  /** Lists a routine's requirements. Gives its result as an expression, or the call itself if its steps branch. */
  private call(node: ExpressionOf<'call'>, frame: Frame): Expression {
    const { parameters, body, callee } = node.routine;
    const args = node.args.map((argument, at) =>
      this.named(parameters[at] ?? '', this.evaluate(argument, frame), frame, MAX_INLINED.argument),
    );
    const call = { ...node, args };
    if (callee) return this.callOperator(call, callee, frame);
    const variables = new Map([...frame.variables].filter(([key]) => key.startsWith('.')));
    for (const [at, argument] of args.entries()) variables.set(parameters[at] ?? '', argument);
    this.run(body, { variables, guards: frame.guards, call, callee: frame.callee });
    this.forget(returning(node)[0] as Step, 'after', frame);
    const isStraight = body.every((step) => step.kind !== 'unread' && substepsOf(step).length === 0);
    return (isStraight && variables.get(RESULT)) || call;
  }

  private callOperator(call: ExpressionOf<'call'>, callee: Operator, frame: Frame): Expression {
    const { span } = call;
    const variables = new Map<string, Expression>();
    for (const [at, { name, default: usual }] of callee.parameters.entries()) {
      const passed = call.args[at] as Expression;
      const value = usual === undefined ? passed : choice(this.given(passed), passed, constant(usual, span));
      variables.set(name, value).set(`.${name}`, value);
    }
    this.require({ call, span }, frame);
    this.runOperator(callee, { variables, guards: frame.guards, call, callee });
    return call;
  }

  /** Runs a block, and gives the condition that no step leaves it early. A rejection does not count as leaving. */
  private run(steps: readonly Step[], frame: Frame): Expression {
    const { span } = this.operator;
    let reached = literal(true, span);
    for (const step of steps) {
      if (isLiteral(reached, false)) break;
      reached = choice(reached, this.runStep(step, under(frame, reached)) ?? literal(true, span), literal(false, span));
    }
    return reached;
  }

  /** Gives the condition that the next step is reached, unless it always is. */
  private runStep(step: Step, frame: Frame): Expression | undefined {
    const { span } = step;
    const set = (key: string, value: Expression): unknown =>
      frame.variables.set(key, this.named(nameIn(key), value, frame, MAX_INLINED.variable));
    if (step.kind === 'if') return this.branch(step, frame);
    if (step.kind === 'each' || step.kind === 'while') return this.loop(step, frame);
    if (step.kind === 'break' || step.kind === 'continue') return literal(false, span);
    if (step.kind === 'unread') return void this.require({ span }, frame);
    const value = this.evaluate('test' in step ? step.test : step.value, frame);
    if (step.kind === 'require') this.require({ test: value, reason: step.reason, span }, frame);
    if (step.kind === 'unpack')
      for (const [at, name] of step.names.entries()) set(name, simplified(itemAt(value, literal(at, span))));
    if (step.kind === 'assign' && 'name' in step.target) set(keyOf(step.target), value);
    else if (step.kind === 'assign') {
      this.evaluate(step.target, frame);
      this.forget(step, 'after', frame);
    }
    if (step.kind !== 'return') return undefined;
    frame.variables.set(RESULT, value);
    if (!this.mayFail(value)) return literal(false, span);
    // An operator that returns failure rejects the call.
    const test = value.kind === 'failure' ? literal(false, span) : negation({ kind: 'failed', operand: value, span });
    const helper = frame.call?.routine.callee ? undefined : frame.call?.routine;
    if (helper) this.failing.add(helper);
    else this.require({ test, span }, frame);
    return literal(!helper && value.kind === 'failure', span);
  }

  /** Gives the expression that a definition's name stands for, or else the node itself. */
  private expanded(node: Expression): Expression {
    const definition = this.definitions.get(node.kind === 'call' ? node.routine.name : keyOf(node));
    return definition && 'value' in definition ? definition.value : node;
  }

  private mayFail(value: Expression): boolean {
    const node = this.expanded(value);
    if (node.kind === 'conditional') return this.mayFail(node.ifTrue) || this.mayFail(node.ifFalse);
    return node.kind === 'failure' || (node.kind === 'call' && this.failing.has(node.routine));
  }

  private branch(step: StepOf<'if'>, frame: Frame): Expression {
    const test = this.evaluate(step.test, frame);
    const sideOf = (holds: Expression): Frame => ({ ...under(frame, holds), variables: new Map(frame.variables) });
    const [yes, no] = [sideOf(test), sideOf(negation(test))];
    const [yesGoesOn, noGoesOn] = [this.run(step.ifTrue, yes), this.run(step.ifFalse, no)];
    for (const key of new Set([...yes.variables.keys(), ...no.variables.keys()])) {
      const [a, b] = [this.lookUp(key, yes, step.span), this.lookUp(key, no, step.span)];
      // What a branch assigns is written out, so that a chain of `if` steps gives one definition.
      const isLong = (value: Expression): boolean => sizeOf(this.expanded(value)) > MAX_INLINED.branch;
      const written = (value: Expression): Expression =>
        value === frame.variables.get(key) || isLong(value) ? value : this.expanded(value);
      if (isLiteral(yesGoesOn, false)) frame.variables.set(key, b);
      else if (isLiteral(noGoesOn, false) || a === b) frame.variables.set(key, a);
      else frame.variables.set(key, this.named(nameIn(key), choice(test, written(a), written(b)), frame));
    }
    return choice(test, yesGoesOn, noGoesOn);
  }

  private loop(step: StepOf<'each' | 'while'>, frame: Frame): Expression | undefined {
    const kinds = nested(step).map(({ kind }) => kind);
    const returns = kinds.includes('return');
    const whole = step.kind === 'each' ? this.evaluate(step.list, frame) : undefined;
    const meaning = `the list of the ${whole ? 'items' : 'turns'} reached by`;
    const list = !whole || returns || kinds.includes('break') ? this.described('turns', meaning, step, frame) : whole;
    const [loop, each] = this.enter(step.kind === 'each' ? step.variable : 'turn', list, frame);
    const inner = { ...loop, variables: new Map(frame.variables) };
    this.forget(step, 'at the start of that turn of', inner);
    if (step.kind === 'each') inner.variables.set(step.variable, each);
    this.run(step.body, step.kind === 'while' ? under(inner, this.evaluate(step.test, inner)) : inner);
    const finished = returns ? this.described('finished', 'true if nothing returns in', step, frame) : undefined;
    this.forget(step, 'after', frame);
    return finished;
  }
}
