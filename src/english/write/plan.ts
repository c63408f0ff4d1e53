// Breaks a definition's steps into ones that each hold one thought: a comprehension becomes a loop, a choice becomes
// "If", and a value whose words would run into their neighbours gets a variable.
import type { Span } from '../../base/source.js';
import { freeNames } from '../../model/cell-expressions.js';
import { withOperands } from '../../model/rewrite.js';
import { type Expression, type ExpressionOf, operandsOf, type Step, walk } from '../../model/steps.js';
import { itemOf, type Type, widen } from '../../model/types.js';
import { type Algorithms, holdsTensors, type Known } from './algorithms.js';
import * as forms from './forms.js';

export type PlainStep =
  | { readonly kind: 'let' | 'set' | 'append'; readonly target: Expression; readonly value: Expression }
  | { readonly kind: 'newList'; readonly target: Expression }
  | { readonly kind: 'return'; readonly value: Expression }
  | { readonly kind: 'reject' }
  | { readonly kind: 'if'; readonly test: Expression; readonly ifTrue: PlainStep[]; readonly ifFalse: PlainStep[] }
  | { readonly kind: 'each'; readonly target: Expression; readonly list: Expression; readonly body: PlainStep[] };

/** Where a value goes. */
type Sink =
  | { readonly kind: 'let' | 'set' | 'append'; readonly target: Expression }
  | { readonly kind: 'return'; readonly target?: undefined };

/** What a name of the definition is in the prose. */
export interface Binding extends Known {
  readonly value: Expression;
  /** A later step needs the value as the caller gave it. */
  readonly fixed?: boolean;
  readonly unsigned?: boolean;
}

export const REJECT: PlainStep = { kind: 'reject' };

const capital = (name: string): string => name.charAt(0).toUpperCase() + name.slice(1);
const nameIn = (node?: Expression): string | undefined => (node && 'name' in node ? node.name : undefined);

export class Planner {
  steps: PlainStep[] = [];
  /** The variables that hold descriptors. */
  readonly descriptors = new Set<string>();
  private live: Set<string>;
  /** The definition's own variables, which no invented one may take. */
  private readonly own = new Set<string>();
  /** A variable has one type throughout an algorithm, also if two loops declare it. */
  private readonly kinds = new Map<string, string>();

  constructor(
    private readonly algorithms: Algorithms,
    private bindings: Map<string, Binding>,
    declared: readonly string[],
    body: readonly Step[],
  ) {
    this.live = new Set(declared);
    for (const [name, { made }] of bindings) if (made) this.descriptors.add(name);
    for (const step of body) {
      if (step.kind === 'unpack') for (const name of step.names) this.own.add(name);
      if (step.kind === 'assign') this.own.add(nameIn(step.target) ?? '');
    }
  }

  typeOf(node: Expression): Type {
    return this.algorithms.typeOf(node, new Map([...this.bindings].map(([name, { type }]) => [name, type])));
  }

  known(node: Expression): Known {
    const type = this.typeOf(node);
    const isMade = (): boolean =>
      forms.holds(node, 'tensor') || freeNames(node).some((name) => this.bindings.get(name)?.made);
    const optional = node.kind === 'name' && Boolean(this.bindings.get(node.name)?.optional);
    return { type, made: holdsTensors(type) && isMade(), optional };
  }

  /** In prose, an operand is equal only to itself. */
  private comparingParts(original: Expression): Expression {
    const node = withOperands(original, (operand) => this.comparingParts(operand));
    if (node.kind !== 'binary' || (node.operator !== '==' && node.operator !== '!=')) return node;
    const kinds = [node.left, node.right].map((side) => this.typeOf(side).kind);
    if (!kinds.includes('tensor') || kinds.some((kind) => kind !== 'tensor' && kind !== 'unknown')) return node;
    const [lefts, rights] = [forms.partsOf(node.left), forms.partsOf(node.right)];
    const same = forms.binary('and', forms.binary('==', lefts[0], rights[0]), forms.binary('==', lefts[1], rights[1]));
    return node.operator === '==' ? same : forms.negated(same);
  }

  simplified(node: Expression): Expression {
    return forms.simplified(this.comparingParts(node), (name) => !this.bindings.get(name)?.optional);
  }

  /** A name that is not in use. Only the step that declares one of the definition's own variables may take that. */
  freeName(wanted: string, kind = '', isOwn = false): string {
    const isFree = (name: string): boolean =>
      !this.live.has(name) &&
      (this.kinds.get(name) ?? kind) === kind &&
      ((isOwn && name === wanted) || !this.own.has(name));
    let name = [wanted, `new${capital(wanted)}`].find(isFree);
    for (let count = 2; name === undefined; count++) name = [`${wanted}${count}`].find(isFree);
    this.live.add(name);
    this.kinds.set(name, kind);
    return name;
  }

  private declare(wanted: string, { type, made }: Known, span: Span, isOwn = false): Expression {
    const name = this.freeName(wanted, `${type.kind} ${itemOf(type).kind} ${made}`, isOwn);
    if (made) this.descriptors.add(name);
    return { kind: 'name', name, span };
  }

  block(plan: () => void): PlainStep[] {
    const { steps, live, bindings } = this;
    [this.steps, this.live, this.bindings] = [[], new Set(live), new Map(bindings)];
    plan();
    const inner = this.steps;
    [this.steps, this.live, this.bindings] = [steps, live, bindings];
    return inner;
  }

  /** Where a test has found an optional argument, it is no longer optional. */
  private blockWhere(test: Expression, plan: () => void): PlainStep[] {
    return this.block(() => {
      for (const clause of forms.chainOf('and', test)) {
        const name = (clause.kind === 'given' && nameIn(clause.operand)) || '';
        const binding = this.bindings.get(name);
        if (binding) this.bindings.set(name, { ...binding, optional: false, value: { ...binding.value } });
      }
      plan();
    });
  }

  branch(test: Expression, ifTrue: () => void, ifFalse = (): void => {}): void {
    const written = this.clause(test);
    const first = this.blockWhere(test, ifTrue);
    const second = this.blockWhere(forms.negated(test), ifFalse);
    const leaves = first.at(-1)?.kind === 'return';
    if (first.length > 0) {
      this.steps.push({ kind: 'if', test: written, ifTrue: first, ifFalse: leaves ? [] : second });
      if (leaves) this.steps.push(...second);
    } else if (second.length > 0) {
      this.steps.push({ kind: 'if', test: forms.negated(written), ifTrue: second, ifFalse: [] });
    }
  }

  /** `body` is planned with the comprehension's variable bound, and under its filter. */
  loop({ variable, list, filter }: ExpressionOf<'comprehension'>, body: () => void): void {
    const { type, made } = this.known(list);
    const known = { type: itemOf(type), made, optional: false };
    const source = forms.isBuiltin(list, 'range') ? this.phrase(list) : this.operand(list);
    const isTaken = this.live.has(variable);
    let target = source;
    const steps = this.block(() => {
      target = this.declare(isTaken ? `each${capital(variable)}` : variable, known, list.span, true);
      this.bindings.set(variable, { ...known, value: target });
      if (filter) this.branch(filter, body);
      else body();
    });
    if (steps.length > 0) this.steps.push({ kind: 'each', target, list: source, body: steps });
  }

  /** Takes `action` if the test holds. */
  when(test: Expression, action: PlainStep): void {
    const [first, ...others] = forms.chainOf('or', test) as [Expression, ...Expression[]];
    const conjuncts = forms.chainOf('and', test);
    const [list] = test.kind === 'builtin' && test.name === 'any' ? test.args : [];
    const act = (): void => void this.steps.push(action);
    if (test.kind === 'literal') {
      if (test.value) act();
    } else if (others.length > 0 && action.kind !== 'set') {
      for (const each of [first, ...others]) this.when(each, action);
    } else if (others.length > 0 && ![first, ...others].every(forms.isPlainClause)) {
      this.branch(first, act, () => this.when(forms.chained('or', others), action));
    } else if (conjuncts.length > 1 && !conjuncts.every(forms.isPlainClause)) {
      const split = Math.max(
        1,
        conjuncts.findIndex((each) => !forms.isPlainClause(each)),
      );
      const rest = forms.chained('and', conjuncts.slice(split));
      this.branch(forms.chained('and', conjuncts.slice(0, split)), () => this.when(rest, action));
    } else if (test.kind === 'conditional') {
      this.branch(
        test.test,
        () => this.when(test.ifTrue, action),
        () => this.when(test.ifFalse, action),
      );
    } else if (list?.kind === 'comprehension' && !(action.kind === 'return' && forms.holds(list, 'rejection'))) {
      // To return from the loop would skip the items that reject the call.
      this.loop(list, () => this.when(list.item, action));
    } else this.branch(test, act);
  }

  /** A condition that one sentence holds. */
  private clause(test: Expression): Expression {
    if (test.kind === 'unary') return forms.negated(this.clause(test.operand));
    const operator = test.kind === 'binary' && (test.operator === 'and' || test.operator === 'or') && test.operator;
    if (operator && forms.chainOf(operator, test).every(forms.isPlainClause)) {
      return withOperands(test, (operand) => this.clause(operand));
    }
    if (operator || test.kind === 'conditional' || forms.isBuiltin(test, 'all', 'any')) return this.named(test);
    const isZero =
      test.kind === 'binary' && test.operator === '<=' && test.right.kind === 'literal' && test.right.value === 0;
    const isUnsigned = isZero && this.bindings.get(nameIn(test.left) ?? '')?.unsigned;
    return this.phrase(isUnsigned ? { ...test, operator: '==' } : test);
  }

  /** A boolean that takes several steps starts as the answer that no test gives. */
  private decide(test: Expression, sink: Sink): void {
    const isUnlessDenied = forms.chainOf('or', test).length === 1 && !forms.isBuiltin(test, 'any');
    const [usual, found] = [forms.literal(isUnlessDenied, test.span), forms.literal(!isUnlessDenied, test.span)];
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
      const { test, ifTrue, ifFalse } = this.alike(node) as typeof node;
      this.branch(
        test,
        () => this.put(ifTrue, sink),
        () => this.put(ifFalse, sink),
      );
    } else if (forms.isTest(node) && forms.isPlainClause(node) && sink.kind !== 'return') {
      const [ifTrue, ifFalse] = [forms.literal(true, node.span), forms.literal(false, node.span)];
      this.put({ kind: 'conditional', test: node, ifTrue, ifFalse, span: node.span }, sink);
    } else if (forms.isTest(node) && (isNew || sink.kind === 'return')) this.decide(node, sink);
    else if (node.kind === 'comprehension' && isNew && target) {
      this.steps.push({ kind: 'newList', target });
      this.loop(node, () => this.put(node.item, { kind: 'append', target }));
    } else if (forms.isBuiltin(node, 'broadcast') && isNew && target) {
      this.steps.push({ kind: 'let', target, value: this.phrase(node) });
      const test: Expression = { kind: 'failed', operand: target, span: node.span };
      this.steps.push({ kind: 'if', test, ifTrue: [REJECT], ifFalse: [] });
    } else {
      const isLong = forms.isTest(node) || node.kind === 'comprehension' || forms.isBuiltin(node, 'broadcast');
      const wanted = sink.kind === 'return' ? 'result' : undefined;
      const value = isLong || sink.kind === 'append' ? this.operand(node, wanted) : this.phrase(node);
      if (sink.kind !== 'set' || nameIn(value) !== nameIn(target) || value.kind !== target?.kind) {
        this.steps.push({ ...sink, value });
      }
    }
  }

  /** The same tensors as descriptors. */
  described(node: Expression): Expression {
    const { span } = node;
    const isWhole = node.kind === 'list' || node.kind === 'conditional' || forms.isBuiltin(node, 'concat');
    const { type, made } = this.known(node);
    if (!holdsTensors(type) || (made && !isWhole)) return node;
    if (isWhole) return withOperands(node, (operand) => this.described(operand));
    const describe = (tensor: Expression): Expression => forms.builtin('tensor', forms.partsOf(tensor), span);
    if (type.kind === 'tensor') return describe(node);
    const item = describe({ kind: 'name', name: 'operand', span });
    return { kind: 'comprehension', item, variable: 'operand', list: node, span };
  }

  /** Operands and descriptors don't share a list or a variable. */
  private alike(node: Expression): Expression {
    return this.known(node).made ? this.described(node) : node;
  }

  /** The expression with a variable for each operand that needs one. */
  private phrase(written: Expression): Expression {
    if (written.kind === 'name') return this.bindings.get(written.name)?.value ?? written;
    const node = this.alike(written);
    let names: readonly string[] = forms.isBuiltin(node, 'tensor') ? ['dataType', 'outputShape'] : [];
    if (node.kind === 'call') {
      const args = node.args.map((arg) => this.known(arg));
      names = this.algorithms.use(node.routine, args).routine.parameters;
    }
    if (forms.isBuiltin(node, 'sum')) names = ['terms'];
    if (forms.isBuiltin(node, 'product')) names = ['factors'];
    return withOperands(node, (operand) => this.operand(operand, names[operandsOf(node).indexOf(operand)]));
  }

  operand(node: Expression, wanted?: string): Expression {
    return forms.needsName(node) ? this.named(node, wanted) : this.phrase(node);
  }

  private nameFor(node: Expression): string {
    const { type } = this.known(node);
    if (type.kind === 'tensor') return 'desc';
    if (type.kind === 'bool') return 'holds';
    if (node.kind === 'call') {
      const args = node.args.map((arg) => this.known(arg));
      return this.algorithms.use(node.routine, args).object.replace(/ (.)/g, (_, first) => first.toUpperCase());
    }
    const [first] = operandsOf(node);
    const [source] = first ? freeNames(first) : [];
    if (source && forms.isBuiltin(node, 'cast')) return `cast${capital(source)}`;
    if (source && node.kind === 'builtin' && forms.isBuiltin(node, 'take', 'drop', 'slice', 'reverse')) {
      return source + capital(forms.OWN_STEP[node.name] ?? '');
    }
    return (node.kind === 'builtin' && forms.OWN_STEP[node.name]) || (type.kind === 'list' ? 'values' : 'value');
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
    this.bindings.set(name, { ...known, value: target });
  }

  private unpack(names: readonly string[], node: Expression): void {
    const { type, made } = this.known(node);
    const known = { type: itemOf(type), made, optional: false };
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

/** The names that steps test with `given`. */
export function testedNames(body: readonly Step[]): Set<string> {
  const names = new Set<string>();
  const own = new Set(body);
  walk(body, {
    expression(node, step) {
      if (node.kind === 'given' && own.has(step)) names.add(nameIn(node.operand) ?? '');
    },
  });
  return names;
}
