// In WHATWG Infra prose, two variables may alias one list, but the interpreters copy lists as values. This alias
// analysis finds the steps whose change would be visible through another variable.

import { attempt } from '../../base/errors.js';
import type { Span } from '../../base/source.js';
import { BUILTINS } from '../../model/builtins.js';
import { isOperand, type Parameter } from '../../model/specification.js';
import type { Expression, ExpressionOf, Step, StepOf } from '../../model/steps.js';
import { isVariable, nodesIn, operandsOf } from '../../model/steps.js';
import { Budget } from '../solver/budget.js';
import { GiveUp } from '../solver/term.js';

/** A step that changes an object in place, with what the analysis has found out about it. */
export interface Change {
  readonly span: Span;
  /** A list's `item` or `length`, or a descriptor's `shape` or `type`, or an operand's whole `descriptor`. */
  readonly part: 'item' | 'length' | 'shape' | 'type' | 'descriptor';
  /** The name of the operand that the changed object may belong to. */
  argument?: string;
  /** The first place that reads the changed object through another alias. */
  seenAt?: Span;
}

/** A route into a value: `s` steps to a descriptor's shape, and `i` to any item of a list. '' is the value itself. */
type AccessPath = string;

/** An object (a list or a descriptor) that a value may be or may contain. Numbers and strings are not objects. */
interface Reference {
  readonly path: AccessPath;
  readonly object: number;
  /** A change that was made to the object through another alias. */
  readonly missed?: Change;
}

type References = readonly Reference[];

/** This depth reaches the shapes in a list of lists of operands. A limit is needed, as a list may contain itself. */
const MAX_PATH = 4;

function union(...all: readonly References[]): References {
  const key = ({ path, object, missed }: Reference): string => `${path} ${object} ${missed?.span.start}`;
  return [...new Map(all.flat().map((reference) => [key(reference), reference])).values()];
}

/** Keeps the references to the value itself, and drops those to its contents. */
function itself(value: References): References {
  return value.filter(({ path }) => path === '');
}

function partOf(value: References, at: AccessPath): References {
  return value.filter(({ path }) => path.startsWith(at)).map((each) => ({ ...each, path: each.path.slice(at.length) }));
}

/** Returns the references of a container that holds `value` at the path `at`. */
function heldAt(at: AccessPath, value: References): References {
  return value.map((each) => ({ ...each, path: at + each.path })).filter(({ path }) => path.length <= MAX_PATH);
}

/** The references held by the options and by the variables of every routine on the call stack. */
type Variables = Map<string, References>;

/** The merged state of all the paths that leave a routine or a loop at one point. */
interface Exit {
  variables?: Variables;
  value: References;
}

/** A loop is analysed twice, so that the second iteration sees the changes of the first. */
const ITERATIONS = 2;
/** Each level of nesting doubles the work, so loops nested deeper than this are analysed only once. */
const MAX_REPEATED_DEPTH = 3;
/** The analysis gives up after it has visited this many references and expressions. */
const BUDGET = 200_000;

function merged(a: Variables | undefined, b: Variables | undefined): Variables | undefined {
  if (!a || !b) return a ?? b;
  const both = new Map(a);
  for (const [key, value] of b) if (a.get(key) !== value) both.set(key, union(a.get(key) ?? [], value));
  return both;
}

/** Follows both sides of every branch, so a variable may refer to any object that it refers to on some path. */
class AliasAnalysis {
  readonly changes = new Map<number, Change>();
  /** This is undefined while the current step is unreachable. */
  private variables: Variables | undefined = new Map();
  private readonly owners: (string | undefined)[] = [];
  private readonly routines: Exit[] = [{ value: [] }];
  private readonly loops: { readonly end: Exit; readonly next: Exit }[] = [];
  private readonly budget = new Budget(BUDGET);

  constructor(parameters: readonly Parameter[]) {
    for (const parameter of parameters) {
      const { name, type, inOptions } = parameter;
      const operand = isOperand(parameter) ? this.fresh(name) : [];
      const value = type.kind === 'tensor' ? operand : union(this.fresh(), heldAt('i', operand));
      this.bind(name, value, inOptions ? 'option' : 'name');
    }
  }

  /** Allocates a new list or descriptor, and a second object for a descriptor's shape. */
  private fresh(owner?: string): References {
    return ['', 's'].map((path) => ({ path, object: this.owners.push(owner) - 1 }));
  }

  private keyOf(name: string, kind: 'name' | 'option'): string {
    return `${kind === 'option' ? 0 : this.routines.length} ${name}`;
  }

  private bind(name: string, value: References, kind: 'name' | 'option' = 'name'): void {
    this.variables?.set(this.keyOf(name, kind), value);
  }

  private leave(exit: Exit | undefined): void {
    if (exit) exit.variables = merged(exit.variables, this.variables);
    this.variables = undefined;
  }

  block(steps: readonly Step[]): void {
    for (const step of steps) if (this.variables) this.step(step);
  }

  private step(step: Step): void {
    this.budget.spend(this.variables?.size ?? 0);
    if (step.kind === 'assign') this.assign(step);
    else if (step.kind === 'unpack') {
      const item = this.itemOf(step.value);
      for (const name of step.names) this.bind(name, item);
    } else if (step.kind === 'return') {
      const exit = this.routines.at(-1) as Exit;
      exit.value = union(exit.value, this.routines.length > 1 ? this.evaluate(step.value) : this.read(step.value));
      this.leave(exit);
    } else if (step.kind === 'if') {
      this.read(step.test);
      const before = new Map(this.variables);
      this.block(step.ifTrue);
      const afterTrue = this.variables;
      this.variables = before;
      this.block(step.ifFalse);
      this.variables = merged(afterTrue, this.variables);
    } else if (step.kind === 'each' || step.kind === 'while') this.loop(step);
    else if (step.kind === 'break') this.leave(this.loops.at(-1)?.end);
    else if (step.kind === 'continue') this.leave(this.loops.at(-1)?.next);
    else if (step.kind === 'unread' || (step.test.kind === 'literal' && !step.test.value)) this.leave(undefined);
    else this.read(step.test);
  }

  private loop(step: StepOf<'each' | 'while'>): void {
    const end: Exit = { value: [] };
    const item = step.kind === 'each' ? this.itemOf(step.list) : [];
    // A loop in Infra sees its list grow or shrink, so the loop counts as one more alias of the list.
    const held = { kind: 'name', name: `loop'${this.loops.length}`, span: step.span } as const;
    if (step.kind === 'each') this.bind(held.name, itself(this.evaluate(step.list)));
    const rounds = this.loops.length < MAX_REPEATED_DEPTH ? ITERATIONS : 1;
    for (let round = 0; round < rounds && this.variables; round++) {
      if (step.kind === 'each') this.bind(step.variable, item);
      else this.read(step.test);
      end.variables = merged(end.variables, new Map(this.variables));
      const next: Exit = { value: [] };
      this.loops.push({ end, next });
      this.block(step.body);
      this.loops.pop();
      this.variables = merged(next.variables, this.variables);
      if (step.kind === 'each') this.see(this.evaluate(held), step.list, ['length']);
    }
    this.variables = merged(end.variables, this.variables);
  }

  private assign({ target, value: node, inPlace, span }: StepOf<'assign'>): void {
    const value = this.evaluate(node);
    const { root, path } = this.placeOf(target);
    const part = inPlace ?? (target.kind === 'index' ? 'item' : target.kind === 'member' && target.member);
    if (part && part !== 'rank' && part !== 'size' && part !== 'value') {
      const [owner = target] = inPlace ? [] : operandsOf(target);
      this.change(span, part, itself(this.evaluate(owner)), root);
    }
    const old = this.variables?.get(root) ?? [];
    const resizes = inPlace === 'length';
    // An assignment to one item of a list is a weak update: the other items keep their references.
    const kept = old.filter(({ path: at }) => path.includes('i') || !at.startsWith(path) || (resizes && at === path));
    const added = resizes ? value.filter((each) => each.path !== '') : value;
    this.variables?.set(root, union(kept, heldAt(path, added)));
  }

  private placeOf(node: Expression): { readonly root: string; readonly path: AccessPath } {
    if (isVariable(node)) return { root: this.keyOf(node.name, node.kind), path: '' };
    if (node.kind === 'index') this.read(node.index);
    const { root, path } = this.placeOf(operandsOf(node)[0] as Expression);
    return { root, path: path + (node.kind === 'member' ? node.member.charAt(0) : 'i') };
  }

  /** Records an in-place change, and marks each alias other than `root` as having missed it. */
  private change(span: Span, part: Change['part'], changed: References, root: string): void {
    const change = this.changes.get(span.start) ?? { span, part };
    this.changes.set(span.start, change);
    const objects = new Set(changed.map(({ object }) => object));
    for (const object of objects) change.argument ??= this.owners[object];
    // Replacing a descriptor does not change the old one, so its other aliases miss nothing.
    if (part === 'descriptor') return;
    for (const [key, value] of this.variables ?? []) {
      this.budget.spend(value.length);
      const missing = value.filter(({ object }) => objects.has(object)).map((each) => ({ ...each, missed: change }));
      if (key !== root && missing.length > 0) this.variables?.set(key, union(value, missing));
    }
  }

  /** Records that `value` is read here, so its missed changes matter. `parts` limits that to changes of those parts. */
  private see(value: References, { span }: Expression, parts?: readonly Change['part'][]): void {
    for (const { missed } of value) if (missed && (parts?.includes(missed.part) ?? true)) missed.seenAt ??= span;
  }

  /** Evaluates an expression whose whole value is used, so every change that it missed matters. */
  private read(node: Expression): References {
    const value = this.evaluate(node);
    this.see(value, node);
    return value;
  }

  private itemOf(list: Expression): References {
    const value = this.evaluate(list);
    this.see(itself(value), list);
    return partOf(value, 'i');
  }

  private evaluate(node: Expression): References {
    if (node.asWritten) return this.evaluate(node.asWritten);
    const value = this.referencesOf(node);
    this.budget.spend(1 + value.length);
    return value;
  }

  private referencesOf(node: Expression): References {
    switch (node.kind) {
      case 'name':
      case 'option':
        return this.variables?.get(this.keyOf(node.name, node.kind)) ?? [];
      case 'list':
        return union(this.fresh(), ...node.items.map((item) => heldAt('i', this.evaluate(item))));
      case 'member':
        return this.member(node);
      case 'index':
        this.read(node.index);
        return this.itemOf(node.list);
      case 'conditional':
        this.read(node.test);
        return union(this.evaluate(node.ifTrue), this.evaluate(node.ifFalse));
      case 'comprehension':
        this.bind(node.variable, this.itemOf(node.list));
        if (node.filter) this.read(node.filter);
        return union(this.fresh(), heldAt('i', this.evaluate(node.item)));
      case 'builtin':
        return this.builtin(node);
      case 'call':
        return this.call(node);
      case 'given':
      case 'failed':
        this.evaluate(node.operand);
        return [];
      default:
        for (const operand of operandsOf(node)) this.read(operand);
        return [];
    }
  }

  private member(node: ExpressionOf<'member'>): References {
    const tensor = this.evaluate(node.tensor);
    const shape = partOf(tensor, 's');
    this.see(itself(tensor), node, [node.member === 'type' ? 'type' : 'shape']);
    if (node.member === 'rank') this.see(shape, node, ['length']);
    if (node.member === 'size') this.see(shape, node);
    return node.member === 'shape' ? shape : [];
  }

  private builtin({ name, args }: ExpressionOf<'builtin'>): References {
    const items = args.map((arg) => {
      const value = this.evaluate(arg);
      const outer = value.filter(({ path }) => !path.startsWith('i'));
      if (name === 'size') this.see(itself(value), arg, ['length']);
      else if (name !== 'isList') this.see(outer, arg);
      return value.filter(({ path }) => path.startsWith('i'));
    });
    const { gives } = BUILTINS[name];
    return union(this.fresh(), ...(gives === 'allItems' || gives === 'someItems' ? items : []));
  }

  private call({ routine, args }: ExpressionOf<'call'>): References {
    const values = args.map((arg) => this.evaluate(arg));
    const exit: Exit = { value: [] };
    const depth = this.routines.push(exit);
    for (const [index, name] of routine.parameters.entries()) this.bind(name, values[index] ?? []);
    this.block(routine.body);
    this.routines.pop();
    const after = merged(exit.variables, this.variables);
    this.variables = after && new Map([...after].filter(([key]) => !key.startsWith(`${depth} `)));
    return exit.value;
  }
}

/** Lists the steps that change a list or a descriptor in place. Undefined if the analysis ran out of budget. */
export function changesInPlace(parameters: readonly Parameter[], body: readonly Step[]): Change[] | undefined {
  const isChange = (step: Step | Expression): boolean =>
    step.kind === 'assign' && (step.inPlace !== undefined || operandsOf(step.target).length > 0);
  if (!nodesIn(body).some(isChange)) return [];
  const analysis = new AliasAnalysis(parameters);
  return attempt(() => {
    analysis.block(body);
    return [...analysis.changes.values()];
  }, GiveUp);
}
