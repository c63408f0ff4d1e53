// Pigeonhole reasoning: k distinct integers take exactly k of the places (values) that their intervals cover. That
// bounds how many places are free, and how many of the integers lie below a given place.
import { addDown, addUp, hull, type Interval } from './interval.js';
import { Linear, total } from './linear.js';
import { any, atMost, equal } from './logic.js';
import { partsOf } from './rewrite.js';
import type { Store } from './store.js';
import { areIntegers, constant, isFixed, type Term } from './term.js';

const MAX_PLACES = 128;

/** A set of integers that are known to be distinct, with the places that they can take. */
interface DistinctSet {
  readonly items: readonly Term[];
  readonly lowest: number;
  /** For each place from `lowest` up, the condition that one of the items has that value. */
  readonly places: readonly Term[];
}

export function isKnownDistinct({ operation, lo, args }: Term): boolean {
  return operation === 'distinct' && lo === 1 && areIntegers(args);
}

/** Narrows a conditional by bounding each branch under its own condition, as in `axis < 0 ? axis + rank : axis`. */
function narrowChoice(store: Store, term: Term): void {
  const [index] = term.args;
  if (term.operation !== 'select' || !index || index.hi - index.lo !== 1) return;
  const sides = [index.lo, index.hi].flatMap((value) =>
    store.tentatively(() => (store.restrict(index, value, value) ? [term.lo, term.hi] : [])),
  );
  store.restrict(term, Math.min(...sides), Math.max(...sides));
}

function distinctSetsOf(store: Store, { args: items }: Term): DistinctSet[] {
  for (const item of items) narrowChoice(store, item);
  const { lo: lowest, hi: highest } = hull(items);
  const length = highest - lowest + 1;
  if (store.failed || !(length <= MAX_PLACES) || !Number.isSafeInteger(2 * lowest)) return [];
  store.budget.spend(length * items.length);
  const places = Array.from({ length }, (_, at) => any(items.map((item) => equal(item, constant(lowest + at)))));
  return store.restrict(total(places), items.length, items.length) ? [{ items, lowest, places }] : [];
}

/** Removes from `sum` the addends that count items or places, and returns what each place adds when it is taken. */
function extractWeights(sum: Linear, { items, lowest, places }: DistinctSet): number[] {
  const factorOf = (atom: Term | undefined): number => sum.factors[sum.atoms.indexOf(atom as Term)] ?? 0;
  const weights = places.map((taken) => {
    const factor = taken.operation === 'not' ? -factorOf(taken.args[0]) : factorOf(taken);
    sum.add(taken, -factor);
    return factor;
  });
  for (const atom of [...sum.atoms]) {
    const { operation, args, offset } = atom;
    const factor = factorOf(atom);
    if (factor === 0 || (operation !== 'atMost' && operation !== 'equals') || !items.includes(args[0] as Term))
      continue;
    const test = (term: Term): Term => (operation === 'atMost' ? atMost : equal)(term, constant(offset));
    for (const item of items) sum.add(test(item), -factor);
    for (const [at, weight] of weights.entries()) weights[at] = weight + factor * test(constant(lowest + at)).lo;
  }
  return weights;
}

/** Returns the lowest and the highest possible total of the weights of the places that are taken. */
function totalWeight(weights: readonly number[], { items, places }: DistinctSet): Interval {
  const sure = weights.filter((_, at) => places[at]?.lo === 1);
  const open = weights.filter((_, at) => !isFixed(places[at] as Term)).sort((a, b) => a - b);
  const left = items.length - sure.length;
  return {
    lo: [...sure, ...open.slice(0, left)].reduce(addDown, 0),
    hi: [...sure, ...open.reverse().slice(0, left)].reduce(addUp, 0),
  };
}

/** Narrows each sum that counts distinct integers, or the places that they take. True if that leaves no call. */
export function isImpossibleByCounting(store: Store, constraints: readonly Term[]): boolean {
  const groups = constraints.filter(isKnownDistinct).flatMap((term) => distinctSetsOf(store, term));
  const counts = (term: Term): boolean =>
    term.operation === 'sum' && term.args.some(({ lo, hi }) => lo === 0 && hi === 1);
  for (const term of [...partsOf(constraints)].filter(counts)) {
    if (store.failed) break;
    const rest = new Linear().addParts(term, 1);
    const parts = groups.map((group) => totalWeight(extractWeights(rest, group), group));
    store.budget.spend(term.args.length * groups.length);
    parts.push(rest.toTerm());
    store.restrict(term, parts.map(({ lo }) => lo).reduce(addDown), parts.map(({ hi }) => hi).reduce(addUp));
  }
  return store.failed;
}
