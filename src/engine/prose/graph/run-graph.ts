// The interpreter of graph steps. One run follows one path: a situation, and an answer to each test on data.

import { findMap } from '../../../base/collections.js';
import type { Span } from '../../../base/source.js';
import { EMPTY_LIST, type GraphStep, type GraphValue, type GraphValueOf, OBJECT_SLOTS } from '../../../model/graph.js';
import type { Flow } from '../../run/machine.js';
import { describeObject, type GraphNode, type GraphObject, type GraphOperand, itemsOf } from './objects.js';

/** A test on data, with the answer that this run assumes for it. */
interface Choice {
  readonly key: string;
  readonly answer: boolean;
  /** These are the arguments that the test uses. The list is empty for a test that only decides whether to throw. */
  readonly uses: readonly string[];
}

export interface Throw {
  /** This is absent if the method returns failure instead of throwing. */
  readonly exception?: string;
  /** This says what the condition of the throw tests. */
  readonly about: 'builder' | 'operand' | 'data';
  readonly span: Span;
}

/** A run has `stopped` at words that were not read or resolved, or `ended` if the steps finish without returning. */
type Ending =
  | { readonly kind: 'returned'; readonly objects: readonly GraphObject[]; readonly span: Span }
  | { readonly kind: 'thrown' | 'ended' }
  | { readonly kind: 'stopped'; readonly span: Span }
  | { readonly kind: 'fault' | 'unclear'; readonly message: string; readonly span: Span };

export interface Start {
  readonly args: ReadonlyMap<string, GraphObject>;
  readonly builder: 'fresh' | 'built' | 'unable';
}

const ABSENT: GraphObject = { kind: 'absent' };

/** A loop over data runs twice, which is enough to tell a step that appends from one that overwrites. */
const ROUNDS = 2;
/** One run may execute this many steps and list items in total. */
const BUDGET = 20_000;

const WANTED: Readonly<Record<string, string>> = { operand: 'an operand', node: 'an operator', builder: 'the builder' };

/** This is thrown to end a run. It does not extend Error, because capturing a stack trace each time is slow. */
class End {
  constructor(readonly ending: Ending) {}
}

type StepOf<Kind extends GraphStep['kind']> = GraphStep & { readonly kind: Kind };
type ObjectOf<Kind extends GraphObject['kind']> = GraphObject & { readonly kind: Kind };

export class GraphRun {
  ending: Ending = { kind: 'ended' };
  readonly nodes: GraphNode[] = [];
  readonly operands: GraphOperand[] = [];
  /** These are the throws that the run reached, including those that depend on data and were passed over. */
  readonly throws: Throw[] = [];
  /** These are the steps that could reject the call, in order, with what each one tests. */
  readonly checks: Pick<Throw, 'about' | 'span'>[] = [];
  /** These are the arguments that became a tensor's shape. */
  readonly shapes = new Set<string>();
  readonly choices: Choice[] = [];
  private readonly variables = new Map<string, GraphObject>();
  private about: Throw['about'] = 'data';
  private guarding = false;
  private budget = BUDGET;

  /** `answers` are used for the first tests on data, in order. Every later test is answered false. */
  constructor(
    readonly start: Start,
    private readonly answers: readonly boolean[],
  ) {}

  execute(steps: readonly GraphStep[]): this {
    try {
      const done = this.run(steps);
      if (typeof done === 'object') this.ending = { kind: 'returned', objects: itemsOf(done.value), span: done.span };
    } catch (end) {
      if (!(end instanceof End)) throw end;
      this.ending = end.ending;
    }
    return this;
  }

  protected stop(span: Span): never {
    throw new End({ kind: 'stopped', span });
  }

  private spend(amount: number, span: Span): void {
    this.budget -= amount;
    if (this.budget < 0) throw new End({ kind: 'unclear', message: 'The steps are too many to run.', span });
  }

  private expect<Kind extends GraphObject['kind']>(object: GraphObject, kind: Kind, span: Span): ObjectOf<Kind> {
    if (object.kind === kind || (kind === 'builder' && object.kind === 'otherBuilder')) return object as ObjectOf<Kind>;
    if (object.kind === 'unclear')
      throw new End({ kind: 'unclear', message: 'It is not clear which item this is.', span });
    const message =
      object.kind === 'absent'
        ? 'The step uses this where it does not exist. Test first whether it does.'
        : `This is ${describeObject(object)}, but the step needs ${WANTED[kind] ?? `a ${kind}`}.`;
    throw new End({ kind: 'fault', message, span });
  }

  private choose({ uses, span, key = `at ${span.start}` }: GraphValueOf<'data'>): boolean {
    const earlier = this.choices.find((choice) => choice.key === key);
    if (earlier) return earlier.answer;
    const answer = this.answers[this.choices.length] ?? false;
    this.choices.push({ key, answer, uses: this.guarding ? [] : uses });
    return answer;
  }

  private owns({ builder, operands, ofList, quantifier }: GraphValueOf<'owns'>): boolean {
    this.about = 'operand';
    const owner = this.expect(this.evaluate(builder), 'builder', builder.span);
    const builders = operands.flatMap((part) => {
      const object = this.evaluate(part);
      // "x (if it exists)" evaluates to an empty list if x is absent, so then nothing is tested.
      const isList = ofList || (part.kind === 'choice' && object.kind === 'list');
      const items = isList ? this.expect(object, 'list', part.span).items : [object];
      return items.map((item) => this.expect(item, 'operand', part.span).slots.get('builder')?.objects[0]?.kind);
    });
    return quantifier === 'all' ? builders.every((kind) => kind === owner.kind) : builders.includes(owner.kind);
  }

  protected test(value: GraphValue): boolean {
    const { span } = value;
    switch (value.kind) {
      case 'not':
        return !this.test(value.of);
      case 'and':
        return this.test(value.left) && this.test(value.right);
      case 'or':
        return this.test(value.left) || this.test(value.right);
      case 'owns':
        return this.owns(value);
      case 'canBuild':
      case 'hasBuilt':
        this.about = 'builder';
        this.expect(this.evaluate(value.of), 'builder', value.of.span);
        return this.start.builder === (value.kind === 'canBuild' ? 'fresh' : 'built');
      case 'given': {
        const object = this.evaluate(value.of);
        return object.kind === 'data' ? this.choose({ ...object, uses: [] }) : object.kind !== 'absent';
      }
      case 'same': {
        const [left, right] = [this.evaluate(value.left), this.evaluate(value.right)];
        if (left.kind !== 'builder' && right.kind !== 'builder') return this.choose({ kind: 'data', uses: [], span });
        this.about = 'operand';
        const { kind } = this.expect(left, 'builder', value.left.span);
        return kind === this.expect(right, 'builder', value.right.span).kind;
      }
      default: {
        const object = this.evaluate(value);
        if (object.kind !== 'data') return this.stop(span);
        return object.constant === undefined ? this.choose(object) : Boolean(object.constant);
      }
    }
  }

  private slot({ of, slot, span }: GraphValueOf<'slot'>): GraphObject {
    const owner = this.evaluate(of);
    if (slot === 'realm') {
      if (owner.kind !== 'operand') this.expect(owner, 'builder', of.span);
      return { kind: 'realm' };
    }
    const holder = this.holder(owner, slot, of.span);
    const objects = holder.slots.get(slot)?.objects;
    if (objects) return holder.kind === 'operand' && objects[0] ? objects[0] : { kind: 'list', items: objects };
    if (holder.kind === 'node' || !holder.argument) return ABSENT;
    // The other slots of the caller's operand are unknown. One is absent only if a test in this run assumed so.
    const key = `${holder.argument}'s ${slot}`;
    const isAbsent = this.choices.some((choice) => choice.key === key && !choice.answer);
    return isAbsent ? ABSENT : { kind: 'data', uses: [], key, span };
  }

  private holder(owner: GraphObject, slot: string, span: Span): GraphOperand | GraphNode {
    const kind = OBJECT_SLOTS.get(slot)?.[0] ?? owner.kind;
    return kind === 'node' ? this.expect(owner, 'node', span) : this.expect(owner, 'operand', span);
  }

  private addOperand(slots: GraphOperand['slots']): GraphOperand {
    const operand: GraphOperand = { kind: 'operand', slots };
    this.operands.push(operand);
    return operand;
  }

  private flatten(values: readonly GraphValue[], span: Span): GraphObject[] {
    const objects = values.flatMap((value) => itemsOf(this.evaluate(value)));
    this.spend(objects.length, span);
    return objects;
  }

  protected evaluate(value: GraphValue): GraphObject {
    const { span } = value;
    switch (value.kind) {
      case 'data':
        return value.key === EMPTY_LIST ? { kind: 'list', items: [] } : value;
      case 'builder':
      case 'absent':
        return value;
      case 'unread':
        return this.stop(span);
      case 'argument':
        return this.start.args.get(value.name) ?? ABSENT;
      case 'variable':
        return this.variables.get(value.name) ?? ABSENT;
      case 'list':
        return { kind: 'list', items: this.flatten(value.items, span) };
      case 'item': {
        const [list, index] = [this.evaluate(value.of), this.evaluate(value.index)];
        if (list.kind !== 'list') return { kind: 'data', uses: [], span };
        return (index.kind === 'data' && list.items[Number(index.constant)]) || { kind: 'unclear' };
      }
      case 'indices': {
        const indices = [...itemsOf(this.evaluate(value.of)).keys()].slice(value.from);
        return { kind: 'list', items: indices.map((constant) => ({ kind: 'data', uses: [], constant, span })) };
      }
      case 'slot':
        return this.slot(value);
      case 'newOperand': {
        if (value.realm) this.expect(this.evaluate(value.realm), 'realm', value.realm.span);
        const builder = value.builder && this.expect(this.evaluate(value.builder), 'builder', value.builder.span);
        return this.addOperand(new Map(builder ? [['builder', { objects: [builder], span }]] : []));
      }
      case 'copy': {
        const original = this.evaluate(value.of);
        return original.kind === 'operand' ? this.addOperand(new Map(original.slots)) : original;
      }
      case 'newNode': {
        const name = value.name && this.evaluate(value.name);
        const node: GraphNode = { kind: 'node', name, given: this.flatten(value.given, span), slots: new Map(), span };
        this.nodes.push(node);
        return node;
      }
      case 'call': {
        const done = this.run(value.body);
        return typeof done === 'object' ? done.value : ABSENT;
      }
      case 'choice':
        return this.evaluate(this.test(value.test) ? value.ifTrue : value.ifFalse);
      default:
        return { kind: 'data', uses: [], constant: this.test(value), span };
    }
  }

  private connect({ owner: phrase, slot, values, adds, span }: StepOf<'connect'>): undefined {
    const owner = this.holder(this.evaluate(phrase), slot, phrase.span);
    if (owner.kind === 'operand' && owner.argument) {
      const message = `The step changes ${describeObject(owner)}, which is the caller's operand. Make a new operand, and set that.`;
      throw new End({ kind: 'fault', message, span });
    }
    const held = OBJECT_SLOTS.get(slot)?.[1];
    const objects = values.flatMap((value) =>
      this.flatten([value], span).map((object) => {
        const isLacking = value.kind === 'slot' && object.kind === 'absent';
        return held || isLacking ? this.expect(object, held ?? 'data', value.span) : object;
      }),
    );
    owner.slots.set(slot, { objects: [...((adds && owner.slots.get(slot)?.objects) || []), ...objects], span });
  }

  private branch({ test, ifTrue, ifFalse, span }: StepOf<'if'>): Flow<GraphObject> {
    const outer = this.about;
    this.about = 'data';
    const guards = [ifTrue, ifFalse].some(([first]) => first?.kind === 'throw' && !first.depends);
    this.guarding = guards;
    const steps = this.test(test) ? ifTrue : ifFalse;
    this.guarding = false;
    if (guards) this.checks.push({ about: this.about, span });
    // If the check passes, a later throw in the other branch does not count as testing what the check tested.
    if (guards && steps[0]?.kind !== 'throw') this.about = 'data';
    const done = this.run(steps);
    this.about = outer;
    return done;
  }

  private loop({ variable, list: source, body, span }: StepOf<'each'>): Flow<GraphObject> {
    const list = source.kind === 'data' ? source : this.evaluate(source);
    const items =
      list.kind === 'data' ? Array<GraphObject>(ROUNDS).fill(list) : this.expect(list, 'list', source.span).items;
    for (const item of items) {
      this.spend(1, span);
      this.variables.set(variable, item);
      const done = this.run(body);
      if (done === 'break') break;
      if (typeof done === 'object') return done;
    }
    return undefined;
  }

  private step(step: GraphStep): Flow<GraphObject> {
    const { span } = step;
    this.spend(1, span);
    switch (step.kind) {
      case 'assign':
        this.variables.set(step.variable, this.evaluate(step.value));
        return undefined;
      case 'connect':
        return this.connect(step);
      case 'shape':
        this.shapes.add(step.argument);
        return undefined;
      case 'if':
        return this.branch(step);
      case 'each':
        return this.loop(step);
      case 'throw':
        this.throws.push({ exception: step.exception, about: step.depends ? 'data' : this.about, span });
        if (!step.depends) throw new End({ kind: 'thrown' });
        this.checks.push({ about: 'data', span });
        return undefined;
      case 'return':
        return { value: this.evaluate(step.value), span };
      case 'unread':
        return this.stop(span);
      default:
        return step.kind;
    }
  }

  private run(steps: readonly GraphStep[]): Flow<GraphObject> {
    return findMap(steps, (step) => this.step(step));
  }
}
