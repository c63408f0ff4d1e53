// Breaks a definition's steps into simple ones that each fit a sentence. A comprehension becomes a loop, a conditional
// becomes "If", and a value whose wording would be ambiguous inside a sentence gets a variable.
import { capital } from '../../../base/wording.js';
import { freeNames } from '../../../model/cell-expressions.js';
import { chain, chainOf, conditional, literal } from '../../../model/constructors.js';
import { withOperands } from '../../../model/rewrite.js';
import type { Expression, ExpressionOf, LoopHead, Step } from '../../../model/steps.js';
import { isBuiltin, operandsOf } from '../../../model/steps.js';
import { itemOf, widen } from '../../../model/types.js';
import type { SharedAlgorithm } from './algorithms.js';
import * as forms from './forms.js';
import { nameIn, Variables } from './variables.js';

/** The destination of a value: a variable, the end of a list, or the algorithm's result. */
type Sink =
  | { readonly kind: 'let' | 'set' | 'append'; readonly target: Expression }
  | { readonly kind: 'return'; readonly target?: undefined };

export type PlainStep =
  | (Sink & { readonly value: Expression })
  | { readonly kind: 'newList'; readonly target: Expression }
  | { readonly kind: 'reject' }
  | { readonly kind: 'if'; readonly test: Expression; readonly ifTrue: PlainStep[]; readonly ifFalse: PlainStep[] }
  | { readonly kind: 'each'; readonly target: Expression; readonly list: Expression; readonly body: PlainStep[] };

export const REJECT: PlainStep = { kind: 'reject' };

/** The variables that the steps read. Setting a variable, or appending to it, does not count as reading it. */
export function namesRead(steps: readonly PlainStep[]): string[] {
  return steps.flatMap((step) => {
    if (step.kind === 'if') return [...freeNames(step.test), ...namesRead([...step.ifTrue, ...step.ifFalse])];
    if (step.kind === 'each') return [...freeNames(step.list), ...namesRead(step.body)];
    return 'value' in step ? freeNames(step.value) : [];
  });
}

export class Planner extends Variables {
  steps: PlainStep[] = [];

  /** Plans a block, which may run only if `test` holds. An argument that `test` shows to exist is not optional in it. */
  private block(plan: () => void, test?: Expression): PlainStep[] {
    const { steps, live, bindings } = this;
    [this.steps, this.live, this.bindings] = [[], new Set(live), new Map(bindings)];
    for (const clause of test ? chainOf('and', test) : []) {
      const name = (clause.kind === 'given' && nameIn(clause.operand)) || '';
      const binding = bindings.get(name);
      if (binding) this.bindings.set(name, { ...binding, optional: false, value: { ...binding.value } });
    }
    plan();
    const inner = this.steps;
    [this.steps, this.live, this.bindings] = [steps, live, bindings];
    return inner;
  }

  branch(test: Expression, ifTrue: () => void, ifFalse = (): void => {}): void {
    const written = this.clause(test);
    const first = this.block(ifTrue, test);
    const second = this.block(ifFalse, forms.negated(test));
    const leaves = first.at(-1)?.kind === 'return';
    if (first.length > 0) {
      this.steps.push({ kind: 'if', test: written, ifTrue: first, ifFalse: leaves ? [] : second });
      if (leaves) this.steps.push(...second);
    } else if (second.length > 0) {
      this.steps.push({ kind: 'if', test: forms.negated(written), ifTrue: second, ifFalse: [] });
    }
  }

  private eachBranch({ test, ifTrue, ifFalse }: ExpressionOf<'conditional'>, plan: (branch: Expression) => void): void {
    const planning = (branch: Expression) => (): void => plan(branch);
    this.branch(test, planning(ifTrue), planning(ifFalse));
  }

  /** Plans a comprehension as a loop. `body` plans the steps for an item that passes the filter. */
  loop({ variable, list, filter }: LoopHead, body: () => void): void {
    const known = { ...this.known(list), type: itemOf(this.typeOf(list)), optional: false };
    const source = isBuiltin(list, 'range') ? this.phrase(list) : this.operand(list);
    // Inlining appends "_" to a name that is taken.
    const name = variable.replace(/(?<=.)_+$/, '');
    const [isTaken, unsigned] = [this.live.has(name), this.isUnsigned(list)];
    let target = source;
    const steps = this.block(() => {
      target = this.declare(isTaken ? `current${capital(name)}` : name, known, list.span, !isTaken);
      this.bindings.set(variable, { ...known, value: target, unsigned });
      if (filter) this.branch(filter, body);
      else body();
    });
    if (steps.length > 0) this.steps.push({ kind: 'each', target, list: source, body: steps });
  }

  /** Plans steps that perform `action` if the test holds. A compound test is split into several steps, or a loop. */
  when(test: Expression, action: PlainStep): void {
    const [first, ...others] = chainOf('or', test);
    const conjuncts = chainOf('and', test);
    const [list] = test.kind === 'builtin' && test.name === 'any' ? test.args : [];
    const act = (): void => void this.steps.push(action);
    if (test.kind === 'literal') {
      if (test.value) act();
    } else if (this.comparesUnsigned(test, '<')) return;
    else if (others.length > 0 && action.kind !== 'set') {
      for (const each of [first, ...others]) this.when(each, action);
    } else if (others.length > 0 && ![first, ...others].every(forms.isPlainClause)) {
      this.branch(first, act, () => this.when(chain('or', others), action));
    } else if (conjuncts.length > 1 && !conjuncts.every(forms.isPlainClause)) {
      const firstComplex = conjuncts.findIndex((each) => !forms.isPlainClause(each));
      const split = Math.max(1, firstComplex);
      const rest = chain('and', conjuncts.slice(split));
      this.branch(chain('and', conjuncts.slice(0, split)), () => this.when(rest, action));
    } else if (test.kind === 'conditional') {
      this.eachBranch(test, (branch) => this.when(branch, action));
    } else if (list?.kind === 'comprehension' && !(action.kind === 'return' && forms.mayReject(list))) {
      // This is not done where an item can reject the call, because returning early from the loop would skip that item.
      this.loop(list, () => this.when(list.item, action));
    } else this.branch(test, act);
  }

  /** Returns a form of the test that fits in one sentence. Any part that doesn't is first computed into a variable. */
  private clause(test: Expression): Expression {
    if (test.kind === 'unary') return forms.negated(this.clause(test.operand));
    const operator = test.kind === 'binary' && (test.operator === 'and' || test.operator === 'or') && test.operator;
    if (operator && chainOf(operator, test).every(forms.isPlainClause)) {
      return withOperands(test, (operand) => this.clause(operand));
    }
    if (operator || test.kind === 'conditional' || isBuiltin(test, 'all', 'any')) return this.named(test);
    return this.phrase(this.comparesUnsigned(test, '<=') ? { ...test, operator: '==' } : test);
  }

  /** Whether the test compares an unsigned value with 0. Then `<` never holds, and `<=` means `==`. */
  private comparesUnsigned(test: Expression, operator: '<' | '<='): test is ExpressionOf<'binary'> & { operator: '<' } {
    if (test.kind !== 'binary' || test.operator !== operator || test.right.kind !== 'literal') return false;
    return test.right.value === 0 && this.isUnsigned(test.left) && !forms.mayReject(test);
  }

  /**
   * Plans a boolean that takes several steps. The result starts at a default value, and each test that contradicts the
   * default flips it.
   */
  private decide(test: Expression, sink: Sink): void {
    const isUnlessDenied = chainOf('or', test).length === 1 && !isBuiltin(test, 'any');
    const [usual, found] = [literal(isUnlessDenied, test.span), literal(!isUnlessDenied, test.span)];
    const exception = isUnlessDenied ? forms.negated(test) : test;
    if (sink.kind === 'return') {
      this.when(exception, { kind: 'return', value: found });
      this.steps.push({ kind: 'return', value: usual });
    } else {
      this.steps.push({ ...sink, value: usual });
      this.when(exception, { kind: 'set', target: sink.target, value: found });
    }
  }

  put(node: Expression, sink: Sink): void {
    const [isNew, { target }] = [sink.kind === 'let' && sink.target.kind === 'name', sink];
    if (node.kind === 'conditional') {
      this.eachBranch(this.alike(node) as typeof node, (branch) => this.put(branch, sink));
    } else if (forms.isTest(node) && forms.isPlainClause(node) && sink.kind !== 'return') {
      this.put(conditional(node, literal(true, node.span), literal(false, node.span)), sink);
    } else if (forms.isTest(node) && (isNew || sink.kind === 'return')) this.decide(node, sink);
    else if (node.kind === 'comprehension' && isNew && target) {
      this.steps.push({ kind: 'newList', target });
      this.loop(node, () => this.put(node.item, { kind: 'append', target }));
    } else if (isBuiltin(node, 'broadcast') && isNew && target) {
      this.steps.push({ kind: 'let', target, value: this.phrase(node) });
      const test: Expression = { kind: 'failed', operand: target, span: node.span };
      this.steps.push({ kind: 'if', test, ifTrue: [REJECT], ifFalse: [] });
    } else {
      const isLong = forms.isTest(node) || node.kind === 'comprehension' || isBuiltin(node, 'broadcast');
      const wanted = sink.kind === 'return' ? 'result' : undefined;
      const value = isLong || sink.kind === 'append' ? this.operand(node, wanted) : this.phrase(node);
      if (sink.kind !== 'set' || nameIn(value) !== nameIn(target) || value.kind !== target?.kind) {
        this.steps.push({ ...sink, value });
      }
    }
  }

  /** Returns the expression with each complex operand replaced by a variable, and plans the steps that set them. */
  private phrase(written: Expression): Expression {
    if (written.kind === 'name') return this.bindings.get(written.name)?.value ?? written;
    const node = this.alike(written);
    const names = this.rolesIn(node);
    return withOperands(node, (operand) => {
      // Only a variable or a property can be indexed in prose.
      const isIndexed = node.kind === 'index' && operand === node.list && /^(?:list|builtin)$/.test(operand.kind);
      return isIndexed ? this.named(operand) : this.operand(operand, names[operandsOf(node).indexOf(operand)]);
    });
  }

  /** Names each operand after its role in the expression, if it has one. */
  private rolesIn(node: Expression): readonly (string | undefined)[] {
    if (isBuiltin(node, 'tensor')) return ['dataType', 'outputShape'];
    if (isBuiltin(node, 'broadcast')) return ['shapeA', 'shapeB'];
    if (node.kind === 'call') return this.use(node).routine.parameters;
    if (node.kind !== 'binary' || !forms.isTest(node) || node.left.kind !== 'member') return [];
    const property = node.left.member === 'type' ? 'dataType' : node.left.member;
    return [undefined, /^[=!]=$/.test(node.operator) ? `expected${capital(property)}` : `${property}Limit`];
  }

  private use({ routine, args }: ExpressionOf<'call'>): SharedAlgorithm {
    return this.algorithms.use(routine, args.map(this.known, this));
  }

  operand(node: Expression, wanted?: string): Expression {
    const isNamed = (wanted !== undefined && forms.buildsList(node)) || forms.needsName(node);
    return isNamed ? this.named(node, wanted) : this.phrase(node);
  }

  /** Names a value that has no role, after the words that the definition uses for it or near it. */
  private nameFor(node: Expression): string {
    const { type } = this.known(node);
    if (type.kind === 'tensor') return 'desc';
    if (type.kind === 'bool') return 'condition';
    if (node.kind === 'call') return this.use(node).object.replace(/ (.)/g, (_, first) => first.toUpperCase());
    if (isBuiltin(node, 'broadcast')) return 'broadcastShape';
    if (isBuiltin(node, 'cast')) return `cast${capital(freeNames(node)[0] ?? 'value')}`;
    const isShape = (part: Step | Expression): boolean => part.kind === 'member' && part.member === 'shape';
    if (node.kind === 'comprehension' && forms.contains(node, isShape)) return 'dimensions';
    const noun = type.kind === 'list' ? 'values' : 'value';
    const near = node.kind === 'comprehension' ? node.variable : freeNames(node)[0];
    return near ? near + capital(noun) : noun;
  }

  named(node: Expression, wanted: string = this.nameFor(node)): Expression {
    const target = this.declare(wanted, this.known(node), node.span);
    this.put(node, { kind: 'let', target });
    return target;
  }

  private assign(name: string, node: Expression): void {
    const known = { ...this.known(node), optional: false };
    const old = this.bindings.get(name);
    const isSame = old && JSON.stringify(widen(old.type)) === JSON.stringify(widen(known.type));
    const isSet = isSame && old.value.kind === 'name' && !old.fixed && old.made === known.made;
    const target = isSet ? old.value : this.declare(name, known, node.span, true);
    this.put(node, { kind: isSet ? 'set' : 'let', target });
    this.bindings.set(name, { ...known, value: target, unsigned: this.isUnsigned(node) });
  }

  private unpack(names: readonly string[], node: Expression): void {
    const known = { ...this.known(node), type: itemOf(this.typeOf(node)), optional: false };
    const items = names.map((name) => this.declare(name, known, node.span, true));
    this.put(node, { kind: 'let', target: { kind: 'list', items, span: node.span } });
    for (const [at, name] of names.entries()) this.bindings.set(name, { ...known, value: items[at] as Expression });
  }

  /** Plans all but the last step, and gives the value that it returns. */
  planUntilReturn(body: readonly Step[]): Expression {
    for (const step of body) {
      if (step.kind === 'return') return this.simplified(step.value);
      if (step.kind === 'require') this.when(forms.negated(this.simplified(step.test)), REJECT);
      if (step.kind === 'assign') this.assign(nameIn(step.target) as string, this.simplified(step.value));
      if (step.kind === 'unpack') this.unpack(step.names, this.simplified(step.value));
    }
    throw new Error('Steps end with `return`.');
  }
}
