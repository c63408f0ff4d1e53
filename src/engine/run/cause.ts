// Finds the step that computed a wrong rank, data type or dimension of an output. It follows the value backwards
// through the steps that only copied it.

import { findMap } from '../../base/collections.js';
import type { Span } from '../../base/source.js';
import { BUILTINS } from '../../model/builtins.js';
import type { Call } from '../../model/call.js';
import type { Operator, Universe } from '../../model/specification.js';
import type { Expression, ExpressionOf, Step } from '../../model/steps.js';
import { rootOf, substepsOf, variablesSetBy } from '../../model/steps.js';
import { isList, Tensor, type Value, valuesEqual } from '../../model/value.js';
import type { Write } from './machine.js';
import { runCall } from './run-call.js';

/** The wrong part of an output. `value` is its rank if `isRank` is set, and otherwise its data type or a dimension. */
interface Flaw {
  readonly isRank: boolean;
  readonly value: Value;
}

/** Finds the cause for a name that the current routine did not assign, such as a parameter, in the enclosing scope. */
type OuterScope = (name: string) => Span | undefined;

/** The search is recursive, so it follows at most this many writes, to avoid a stack overflow. */
const MAX_HOPS = 200;

function holdsStep(body: readonly Step[], step: Step): boolean {
  return body.some((own) => own === step || holdsStep(substepsOf(own), step));
}

/** Lists the operands whose values, items or shapes the expression passes on unchanged. */
function copiedBy(node: Expression): readonly Expression[] {
  if (node.kind === 'list') return node.items;
  if (node.kind === 'index') return [node.list];
  if (node.kind === 'conditional') return [node.ifTrue, node.ifFalse];
  if (node.kind === 'member') return node.member === 'shape' || node.member === 'type' ? [node.tensor] : [];
  if (node.kind !== 'builtin' || BUILTINS[node.name].passesOn === 'none') return [];
  return BUILTINS[node.name].passesOn === 'first' ? node.args.slice(0, 1) : node.args;
}

class CauseFinder {
  private hops = 0;
  /** The lists known to lack the flaw. Lists share sublists, so searching them again could take exponential time. */
  private readonly clean = new WeakSet<object>();

  constructor(
    private readonly writes: readonly Write[],
    private readonly flaw: Flaw,
  ) {}

  /** Finds the step that computed the flaw in the write at index `at`. Returns undefined if that write has no flaw. */
  causeAt(at: number, outer: OuterScope): Span | undefined {
    const { step, value } = this.writes[at] as Write;
    if (!this.hasFlaw(value)) return undefined;
    if (++this.hops > MAX_HOPS) return step.span;
    const sources = 'value' in step ? [step.value] : step.kind === 'each' ? [step.list] : [];
    if (step.kind === 'assign' && step.target.kind !== 'name') sources.push(rootOf(step.target));
    return findMap(sources, (source) => this.causeIn(source, at, outer)) ?? step.span;
  }

  private hasFlaw(value: Value): boolean {
    const { isRank, value: flawed } = this.flaw;
    if (value instanceof Tensor) return this.hasFlaw(value.dataType) || this.hasFlaw(value.shape);
    if (!isList(value)) return !isRank && valuesEqual(value, flawed);
    if (this.clean.has(value)) return false;
    const isShape = !value.some((item) => isList(item) || item instanceof Tensor);
    const found = (isRank && isShape && value.length === flawed) || value.some((item) => this.hasFlaw(item));
    if (!found) this.clean.add(value);
    return found;
  }

  /** If the expression takes the flaw from an earlier step, returns the step that computed it. */
  private causeIn(node: Expression, at: number, outer: OuterScope): Span | undefined {
    if (node.kind === 'name') return this.causeInName(node.name, at, outer);
    if (node.kind === 'call') return this.causeInCall(node, at, outer);
    if (node.kind !== 'comprehension') return findMap(copiedBy(node), (part) => this.causeIn(part, at, outer));
    const inner: OuterScope = (name) => (name === node.variable ? this.causeIn(node.list, at, outer) : outer(name));
    const keepsRank = this.flaw.isRank && !node.filter;
    return this.causeIn(node.item, at, inner) ?? (keepsRank ? this.causeIn(node.list, at, outer) : undefined);
  }

  private causeInName(name: string, at: number, outer: OuterScope): Span | undefined {
    const own = (this.writes[at] as Write).depth;
    for (let before = at - 1; before >= 0; before--) {
      const { step, depth } = this.writes[before] as Write;
      if (depth < own || (depth === own && step.kind === 'return')) break;
      if (depth === own && variablesSetBy(step).includes(name)) return this.causeAt(before, outer);
    }
    return outer(name);
  }

  private causeInCall({ routine, args }: ExpressionOf<'call'>, at: number, outer: OuterScope): Span | undefined {
    const caller = this.writes[at] as Write;
    for (let before = at - 1; (this.writes[before]?.depth ?? 0) > caller.depth; before--) {
      const { step, depth, args: values } = this.writes[before] as Write;
      if (depth !== caller.depth + 1 || step.kind !== 'return' || !holdsStep(routine.body, step)) continue;
      const cause = this.causeAt(before, (name) => {
        const index = routine.parameters.indexOf(name);
        const value = values[index];
        if (value === undefined || !this.hasFlaw(value)) return undefined;
        return this.causeIn(args[index] as Expression, at, outer) ?? caller.step.span;
      });
      if (cause) return cause;
    }
    return undefined;
  }
}

/** Runs a call, and returns the step that computed the flaw which `flawOf` finds in its outputs, valid or not. */
export function causeOf(
  universe: Universe,
  operator: Operator,
  call: Call,
  flawOf: (outputs: readonly Tensor[]) => Flaw | undefined,
): Span | undefined {
  const writes: Write[] = [];
  runCall(universe, operator, call, { wrote: (write) => writes.push(write) });
  const last = writes.at(-1);
  if (last?.step.kind !== 'return' || last.depth > 0) return undefined;
  const flaw = flawOf((isList(last.value) ? last.value : [last.value]).filter((item) => item instanceof Tensor));
  return flaw && new CauseFinder(writes, flaw).causeAt(writes.length - 1, () => undefined);
}
