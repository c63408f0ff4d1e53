// Follows a bad part of an output back through the steps that only handed it on, to the one that computed it.
import type { Span } from '../../base/source.js';
import { BUILTINS } from '../../model/builtins.js';
import type { Call } from '../../model/call.js';
import type { Operator, Universe } from '../../model/specification.js';
import { type Expression, type ExpressionOf, rootOf, type Step, substepsOf } from '../../model/steps.js';
import { isList, Tensor, type Value, valuesEqual } from '../../model/value.js';
import { runCall } from './run-call.js';

/** What is wrong with an output: its rank, or else its data type or a dimension. */
interface Flaw {
  readonly isRank: boolean;
  readonly value: Value;
}

/** A step that gave a variable or a routine its value. */
interface Write {
  readonly step: Step;
  readonly value: Value;
  readonly depth: number;
  /** What its routine was given. */
  readonly args: readonly (Value | undefined)[];
}

/** Where each variable that no step has set got its value, if a step computed that. */
type Outer = (name: string) => Span | undefined;

/** Each takes some of the stack. */
const MAX_HOPS = 200;

function holdsStep(body: readonly Step[], step: Step): boolean {
  return body.some((own) => own === step || holdsStep(substepsOf(own), step));
}

function sets(step: Step, name: string): boolean {
  if (step.kind === 'unpack') return step.names.includes(name);
  if (step.kind === 'each') return step.variable === name;
  const root = step.kind === 'assign' ? rootOf(step.target) : undefined;
  return root?.kind === 'name' && root.name === name;
}

class History {
  private hops = 0;
  /** Lists share their parts, so looking through each again could take exponential time. */
  private readonly clean = new WeakSet<object>();

  constructor(
    private readonly writes: readonly Write[],
    private readonly flaw: Flaw,
  ) {}

  /** Undefined if this write doesn't hold the flaw. */
  causeAt(at: number, outer: Outer): Span | undefined {
    const { step, value } = this.writes[at] as Write;
    if (!this.isIn(value)) return undefined;
    if (++this.hops > MAX_HOPS) return step.span;
    const sources = 'value' in step ? [step.value] : step.kind === 'each' ? [step.list] : [];
    if (step.kind === 'assign' && step.target.kind !== 'name') sources.push(rootOf(step.target));
    return this.first(sources, at, outer) ?? step.span;
  }

  private isIn(value: Value): boolean {
    const { isRank, value: flawed } = this.flaw;
    if (value instanceof Tensor) return this.isIn(value.dataType) || this.isIn(value.shape);
    if (!isList(value)) return !isRank && valuesEqual(value, flawed);
    if (this.clean.has(value)) return false;
    const isShape = !value.some((item) => isList(item) || item instanceof Tensor);
    const found = (isRank && isShape && value.length === flawed) || value.some((item) => this.isIn(item));
    if (!found) this.clean.add(value);
    return found;
  }

  private first(nodes: readonly Expression[], at: number, outer: Outer): Span | undefined {
    for (const node of nodes) {
      const cause = this.behind(node, at, outer);
      if (cause) return cause;
    }
    return undefined;
  }

  /** The cause, if the expression has the flaw from an earlier step. */
  private behind(node: Expression, at: number, outer: Outer): Span | undefined {
    switch (node.kind) {
      case 'name':
        return this.behindName(node.name, at, outer);
      case 'list':
        return this.first(node.items, at, outer);
      case 'member':
        return node.member === 'shape' || node.member === 'type' ? this.behind(node.tensor, at, outer) : undefined;
      case 'index':
        return this.behind(node.list, at, outer);
      case 'conditional':
        return this.first([node.ifTrue, node.ifFalse], at, outer);
      case 'comprehension': {
        const inner: Outer = (name) => (name === node.variable ? this.behind(node.list, at, outer) : outer(name));
        const keepsRank = this.flaw.isRank && !node.filter;
        return this.behind(node.item, at, inner) ?? (keepsRank ? this.behind(node.list, at, outer) : undefined);
      }
      case 'builtin': {
        const { passesOn } = BUILTINS[node.name];
        if (passesOn === 'none') return undefined;
        return this.first(passesOn === 'first' ? node.args.slice(0, 1) : node.args, at, outer);
      }
      case 'call':
        return this.behindCall(node, at, outer);
      default:
        return undefined;
    }
  }

  private behindName(name: string, at: number, outer: Outer): Span | undefined {
    const own = (this.writes[at] as Write).depth;
    for (let before = at - 1; before >= 0; before--) {
      const { step, depth } = this.writes[before] as Write;
      if (depth < own || (depth === own && step.kind === 'return')) break;
      if (depth === own && sets(step, name)) return this.causeAt(before, outer);
    }
    return outer(name);
  }

  private behindCall({ routine, args }: ExpressionOf<'call'>, at: number, outer: Outer): Span | undefined {
    const caller = this.writes[at] as Write;
    for (let before = at - 1; (this.writes[before]?.depth ?? 0) > caller.depth; before--) {
      const { step, depth, args: values } = this.writes[before] as Write;
      if (depth !== caller.depth + 1 || step.kind !== 'return' || !holdsStep(routine.body, step)) continue;
      const cause = this.causeAt(before, (name) => {
        const index = routine.parameters.indexOf(name);
        const value = values[index];
        if (value === undefined || !this.isIn(value)) return undefined;
        return this.behind(args[index] as Expression, at, outer) ?? caller.step.span;
      });
      if (cause) return cause;
    }
    return undefined;
  }
}

/** The step that computed the flaw which `flawOf` finds in a call's outputs, whether they are valid or not. */
export function causeOf(
  universe: Universe,
  operator: Operator,
  call: Call,
  flawOf: (outputs: readonly Tensor[]) => Flaw | undefined,
): Span | undefined {
  const writes: Write[] = [];
  runCall(universe, operator, call, undefined, {
    wrote: (step, value, depth, args) => writes.push({ step, value, depth, args }),
  });
  const last = writes.at(-1);
  if (last?.step.kind !== 'return' || last.depth > 0) return undefined;
  const flaw = flawOf((isList(last.value) ? last.value : [last.value]).filter((item) => item instanceof Tensor));
  return flaw && new History(writes, flaw).causeAt(writes.length - 1, () => undefined);
}
