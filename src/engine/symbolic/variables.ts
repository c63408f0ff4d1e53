import { FALSE, type Term } from '../solver/term.js';
import { type Binding, merge, pickCondition } from './values.js';

export type Variables = Map<string, Binding | undefined>;

/** The variables of `a` where `test` holds, and of `b` elsewhere. Undefined if one has two kinds of value. */
export function mergeVariables(test: Term, a: Variables, b: Variables): Variables | undefined {
  const merged: Variables = new Map(a);
  for (const name of b.keys()) if (!a.has(name)) merged.set(name, undefined);
  for (const [name, first] of merged) {
    const second = b.get(name);
    if (first === second) continue;
    const value = first && second ? merge(test, first.value, second.value) : (first ?? second)?.value;
    if (!value) return undefined;
    merged.set(name, { given: pickCondition(test, first?.given ?? FALSE, second?.given ?? FALSE), value });
  }
  return merged;
}
