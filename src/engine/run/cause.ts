// Finds the step that computed a wrong rank, data type or dimension of an output. It follows the value backwards
// through the steps that only copied it.

import { findMap } from '../../base/collections.js';
import type { Span } from '../../base/source.js';
import { BUILTINS } from '../../model/builtins.js';
import type { Call } from '../../model/call.js';
import type { Operator, Universe } from '../../model/specification.js';
import type { Expression, ExpressionOf } from '../../model/steps.js';
import { expressionsOf, nodesIn, rootOf, variablesSetBy } from '../../model/steps.js';
import { isList, Tensor, type Value, valuesEqual } from '../../model/value.js';
import type { TraceEntry } from './machine.js';
import { runCall } from './run-call.js';

/** The wrong part of an output. `value` is its rank if `isRank` is set, and otherwise its data type or a dimension. */
interface Flaw {
  readonly isRank: boolean;
  readonly value: Value;
}

type FindFlaw = (outputs: readonly Tensor[]) => Flaw | undefined;
/** Finds the cause for a name that the current routine did not assign, such as a parameter, in the enclosing scope. */
type OuterScope = (name: string) => Span | undefined;

/** The search is recursive, so it follows at most this many writes, to avoid a stack overflow. */
const MAX_HOPS = 200;

/** Lists the operands whose values, items or shapes the expression passes on unchanged. */
function copiedBy(node: Expression): readonly Expression[] {
  if (node.kind === 'list') return node.items;
  if (node.kind === 'index') return [node.list];
  if (node.kind === 'conditional') return [node.ifTrue, node.ifFalse];
  if (node.kind === 'member') return node.member === 'shape' || node.member === 'type' ? [node.tensor] : [];
  if (node.kind !== 'builtin' || BUILTINS[node.name].passesOn === 'none') return [];
  return BUILTINS[node.name].passesOn === 'first' ? node.args.slice(0, 1) : node.args;
}

/** Returns a test of whether a value holds the flaw. */
function testFor({ isRank, value: flawed }: Flaw): (value: Value | undefined) => boolean {
  // Lists share sublists, so searching those that are known to lack the flaw again could take exponential time.
  const clean = new WeakSet<object>();
  return function hasFlaw(value): boolean {
    if (value instanceof Tensor) return hasFlaw(value.dataType) || hasFlaw(value.shape);
    if (!isList(value)) return !isRank && value !== undefined && valuesEqual(value, flawed);
    if (clean.has(value)) return false;
    const isShape = !value.some((item) => isList(item) || item instanceof Tensor);
    const found = (isRank && isShape && value.length === flawed) || value.some(hasFlaw);
    if (!found) clean.add(value);
    return found;
  };
}

/** Runs a call, and returns the step that computed the flaw which `flawOf` finds in its outputs, valid or not. */
export function causeOf(universe: Universe, operator: Operator, call: Call, flawOf: FindFlaw): Span | undefined {
  const trace: TraceEntry[] = [];
  runCall(universe, operator, call, { trace });
  const writes = trace.filter(({ value }) => value !== undefined);
  const last = writes.at(-1);
  if (last?.step.kind !== 'return' || last.depth > 0) return undefined;
  const flaw = flawOf((isList(last.value) ? last.value : [last.value]).filter((item) => item instanceof Tensor));
  if (!flaw) return undefined;
  const hasFlaw = testFor(flaw);
  let hops = 0;

  /** Finds the step that computed the flaw in the write at index `at`. Returns undefined if that write has no flaw. */
  const causeAt = (at: number, outer: OuterScope): Span | undefined => {
    const { step, value } = writes[at] as TraceEntry;
    if (!hasFlaw(value)) return undefined;
    if (++hops > MAX_HOPS) return step.span;
    const sources = expressionsOf(step).slice(0, 1);
    if (step.kind === 'assign' && step.target.kind !== 'name') sources.push(rootOf(step.target));
    return findMap(sources, (source) => causeIn(source, at, outer)) ?? step.span;
  };

  /** If the expression takes the flaw from an earlier step, returns the step that computed it. */
  const causeIn = (node: Expression, at: number, outer: OuterScope): Span | undefined => {
    if (node.kind === 'name') return causeInName(node.name, at, outer);
    if (node.kind === 'call') return causeInCall(node, at, outer);
    if (node.kind !== 'comprehension') return findMap(copiedBy(node), (part) => causeIn(part, at, outer));
    const inner: OuterScope = (name) => (name === node.variable ? causeIn(node.list, at, outer) : outer(name));
    const keepsRank = flaw.isRank && !node.filter;
    return causeIn(node.item, at, inner) ?? (keepsRank ? causeIn(node.list, at, outer) : undefined);
  };

  const causeInName = (name: string, at: number, outer: OuterScope): Span | undefined => {
    const own = (writes[at] as TraceEntry).depth;
    for (let before = at - 1; before >= 0; before--) {
      const { step, depth } = writes[before] as TraceEntry;
      if (depth < own || (depth === own && step.kind === 'return')) break;
      if (depth === own && variablesSetBy(step).includes(name)) return causeAt(before, outer);
    }
    return outer(name);
  };

  const causeInCall = ({ routine, args }: ExpressionOf<'call'>, at: number, outer: OuterScope): Span | undefined => {
    const caller = writes[at] as TraceEntry;
    const own = nodesIn(routine.body, () => false);
    for (let before = at - 1; (writes[before]?.depth ?? 0) > caller.depth; before--) {
      const { step, depth, args: values } = writes[before] as TraceEntry;
      if (depth !== caller.depth + 1 || step.kind !== 'return' || !own.includes(step)) continue;
      const cause = causeAt(before, (name) => {
        const index = routine.parameters.indexOf(name);
        return hasFlaw(values[index]) ? (causeIn(args[index] as Expression, at, outer) ?? caller.step.span) : undefined;
      });
      if (cause) return cause;
    }
    return undefined;
  };

  return causeAt(writes.length - 1, () => undefined);
}
