import { isNum, type Num } from '../../base/number.js';
import { Between, FAILURE, isList, Tensor, type Value } from '../../model/value.js';
import { all, below, equal, implies, not, pick } from '../solver/logic.js';
import type { Strings } from '../solver/strings.js';
import { constant, FALSE, GiveUp, type Term, TRUE, truth } from '../solver/term.js';

export interface Scalar {
  readonly kind: 'number' | 'boolean' | 'string';
  readonly term: Term;
}

export interface List {
  readonly kind: 'list';
  readonly length: Term;
  /** Whether all its items are numbers. */
  readonly numeric: boolean;
  /** Returns the item at `index`, valid only where the list is that long. Returns undefined if it never is. */
  at(index: number): Symbolic | undefined;
  /** Set if the list is the range `start`, `start + 1` and so on. A range may be too long to iterate. */
  readonly start?: Term;
  /** Set if the list is an input's shape. It is the limit on that input's element count. */
  readonly maxProduct?: Num;
  /** Set if the list is the result of a filter: each candidate number, with the condition under which it is kept. */
  readonly candidates?: readonly { readonly kept: Term; readonly item: Term }[];
  /** Set if the list is the result of broadcasting these shapes. */
  readonly broadcastOf?: readonly List[];
}

/** The elements of a constant input. They are independent of its type and shape until `constrainElements` runs. */
export interface Elements {
  readonly list: List;
  /** The code of the input's data type, once the path has fixed it. */
  dataType?: number;
}

export interface Operand {
  readonly kind: 'tensor';
  readonly type: Term;
  readonly shape: List;
  readonly elements?: Elements;
}

/** A value that depends on the call's arguments. Its kind is the same in all calls of a path. */
export type Symbolic = Scalar | List | Operand | { readonly kind: 'failure' };

/** A variable's value. `given` is the condition under which the variable has a value at all. */
export interface Binding {
  readonly given: Term;
  readonly value: Symbolic;
}

export type Bindings = ReadonlyMap<string, Binding>;

export const numberOf = (term: Term): Scalar => ({ kind: 'number', term });
export const booleanOf = (term: Term): Scalar => ({ kind: 'boolean', term });
export const stringOf = (term: Term): Scalar => ({ kind: 'string', term });
export const always = (value: Symbolic): Binding => ({ given: TRUE, value });

export function listOf(items: readonly Symbolic[], length: Term = constant(items.length)): List {
  return { kind: 'list', length, numeric: items.every(({ kind }) => kind === 'number'), at: (index) => items[index] };
}

/** The first operand of a variadic input stands for the whole input. */
export const firstOf = (value?: Symbolic): Symbolic | undefined => (value?.kind === 'list' ? value.at(0) : value);

export function termAt(list: List, index: number): Term | undefined {
  return (list.at(index) as Scalar | undefined)?.term;
}

export function fromValue(value: Value, strings: Strings): Symbolic {
  if (isNum(value)) return numberOf(constant(value));
  if (isList(value)) return listOf(value.map((item) => fromValue(item, strings)));
  if (value instanceof Tensor) {
    const type = constant(strings.codeOf(value.dataType));
    return { kind: 'tensor', type, shape: fromValue(value.shape, strings) as List };
  }
  if (value instanceof Between) throw new GiveUp('a size depends on the data');
  if (value === FAILURE) return { kind: 'failure' };
  return typeof value === 'boolean' ? booleanOf(truth(value)) : stringOf(constant(strings.codeOf(value)));
}

/** A list that may be longer than this is never merged. Before iterating it, the path forks on its length. */
export const MAX_OPEN_LENGTH = 64;

/** The condition that every item of the list passes `test`. */
export function everyItem(list: List, test: (item: Symbolic, index: number) => Term, length: Term = list.length): Term {
  const conditions: Term[] = [];
  for (let index = 0; index < length.hi; index++) {
    const item = list.at(index);
    if (!item) break;
    const holds = test(item, index);
    if (holds !== TRUE) conditions.push(implies(below(constant(index), length), holds));
  }
  return all(conditions);
}

/** Returns a term for each position that a list of numbers can have. It is `padding` where the list is shorter. */
export function paddedItems(list: List, padding: Term): Term[] {
  if (list.candidates) return list.candidates.map(({ kept, item }) => pick(kept, item, padding));
  const terms: Term[] = [];
  for (let at = 0, term = termAt(list, 0); term && at < list.length.hi; term = termAt(list, ++at)) {
    terms.push(pick(below(constant(at), list.length), term, padding));
  }
  return terms;
}

function haveEqualItems(a: List, b: List): Term {
  // The lengths are equal, so either can bound the comparison. A fixed length gives simpler terms. Otherwise the
  // lower id is used, so that `a == b` and `b == a` build the same term.
  const { length } = a.length.lo === a.length.hi || (b.length.lo !== b.length.hi && a.length.id < b.length.id) ? a : b;
  return everyItem(a, (item, index) => areEqual(item, b.at(index) ?? item), length);
}

type SameItems = (a: List, b: List, sameLength: Term) => Term;

/** The condition that two values are equal. `sameItems` compares two lists, for the calls where their lengths agree. */
export function areEqual(a: Symbolic, b: Symbolic, sameItems: SameItems = haveEqualItems): Term {
  if (a === b) return TRUE;
  if (a.kind === 'list' && b.kind === 'list') {
    const sameLength = equal(a.length, b.length);
    return sameLength === FALSE ? FALSE : all([sameLength, sameItems(a, b, sameLength)]);
  }
  if (a.kind === 'tensor' && b.kind === 'tensor')
    return all([equal(a.type, b.type), areEqual(a.shape, b.shape, sameItems)]);
  if (a.kind !== b.kind) return FALSE;
  return 'term' in a && 'term' in b ? equal(a.term, b.term) : TRUE;
}

function mergeLists(test: Term, a: List, b: List): List | undefined {
  const longest = Math.max(a.length.hi, b.length.hi);
  if (longest > MAX_OPEN_LENGTH) return undefined;
  test.store?.budget.spend(1 + longest);
  const items: Symbolic[] = [];
  for (let index = 0; index < longest; index++) {
    const first = index < a.length.hi ? a.at(index) : undefined;
    const second = index < b.length.hi ? b.at(index) : undefined;
    if (!first && !second) break;
    const item = first && second ? merge(test, first, second) : (first ?? second);
    if (!item) return undefined;
    items.push(item);
  }
  return listOf(items, pick(test, a.length, b.length));
}

/**
 * Builds the value that is `a` where `test` holds and `b` elsewhere. Returns undefined if one value cannot represent
 * both, as when their kinds differ. `ofLists` merges two lists, or the shapes of two tensors.
 */
export function merge(test: Term, a: Symbolic, b: Symbolic, ofLists = mergeLists): Symbolic | undefined {
  if (a === b || test.lo === 1) return a;
  if (test.hi === 0) return b;
  if (a.kind === 'list' && b.kind === 'list') return ofLists(test, a, b);
  if (a.kind === 'tensor' && b.kind === 'tensor') {
    if (a.elements && b.elements) return undefined;
    const shape = merge(test, a.shape, b.shape, ofLists) as List | undefined;
    return shape && { kind: 'tensor', type: pick(test, a.type, b.type), shape };
  }
  if (a.kind !== b.kind) return undefined;
  if (!('term' in a && 'term' in b)) return a;
  if (a.kind !== 'boolean') return { kind: a.kind, term: pick(test, a.term, b.term) };
  return booleanOf(pickCondition(test, a.term, b.term));
}

export function pickCondition(test: Term, ifTrue: Term, ifFalse: Term): Term {
  if (ifTrue === ifFalse) return ifTrue;
  if (ifFalse.hi === 0) return all([test, ifTrue]);
  return ifTrue.hi === 0 ? all([not(test), ifFalse]) : all([implies(test, ifTrue), implies(not(test), ifFalse)]);
}

export type Variables = Map<string, Binding | undefined>;

/** Takes the variables of `a` where `test` holds, and of `b` elsewhere. Undefined if one of them cannot be merged. */
export function mergeVariables(test: Term, a: Variables, b: Variables): Variables | undefined {
  if (a === b) return a;
  test.store?.budget.scan(16 * a.size);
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
