// Fourier-Motzkin elimination finds contradictions by adding up inequalities. Each nonlinear term counts as an unknown.

import { remember } from '../../base/collections.js';
import { type Num, negate, numeratorOf } from '../../base/number.js';
import { otherFactors } from './arithmetic.js';
import { ownBound } from './exact-bounds.js';
import { productOf } from './forward.js';
import { Linear } from './linear.js';
import { partsOf } from './rewrite.js';
import type { Store } from './store.js';
import type { Term } from './term.js';

/** The inequality `sum(factor * term) + offset <= 0`. */
interface Inequality {
  readonly factors: ReadonlyMap<Term, bigint>;
  readonly offset: bigint;
}

/** Inequalities by the text of their factors. The one with no unknowns has the empty key. */
type System = Map<string, Inequality>;

const MAX_INEQUALITIES = 400;
/** A larger bound is not used as a coefficient in `factsAbout`, because a `Linear` sum could overflow. */
const MAX_FACTOR = 2 ** 33;

function inequality({ atoms, factors, offset }: Linear, slack: Num = 0): Inequality {
  const unknowns = new Map<Term, bigint>();
  let rest = BigInt(offset) - numeratorOf(slack);
  for (const [at, atom] of atoms.entries()) {
    const factor = BigInt(factors[at] as number);
    // A sum stores an integer constant past 2^53 as an atom, so it is moved to the offset here.
    if (atom.value !== undefined && atom.integer) rest += factor * numeratorOf(atom.value);
    else unknowns.set(atom, factor);
  }
  return { factors: unknowns, offset: rest };
}

function boundsOf(term: Term): Inequality[] {
  const times = (sign: number): Linear =>
    term.operation === 'sum' ? new Linear().addParts(term, sign) : new Linear().add(term, sign);
  return [
    ...(Number.isFinite(term.hi) ? [inequality(times(1), ownBound(term, 1))] : []),
    ...(Number.isFinite(term.lo) ? [inequality(times(-1), negate(ownBound(term, -1)))] : []),
  ];
}

/** Returns linear inequalities that hold for a nonlinear term. `products` are all the products in the constraints. */
function factsAbout(term: Term, products: readonly Term[]): Inequality[] {
  const [a, b] = term.args as [Term, Term];
  const atMost = (small: Term, factor: number, large: Term, slack = 0): Inequality[] =>
    factor > MAX_FACTOR ? [] : [inequality(new Linear().add(small, Math.floor(factor)).add(large, -1), slack)];
  switch (term.operation) {
    case 'max':
      return term.args.flatMap((arg) => atMost(arg, 1, term));
    case 'floor':
      return [...atMost(term, 1, a), ...atMost(a, 1, term, 1)];
    case 'remainder':
      if (b.lo <= 0) return [];
      // If the dividend exceeds the remainder, it is at least the divisor plus the remainder.
      if (a.lo > term.hi) return [...atMost(term, 1, b, -1), inequality(Linear.of(b).add(term, 1).add(a, -1))];
      return [...atMost(term, 1, b, -1), ...(a.lo >= 0 ? atMost(term, 1, a) : [])];
    case 'product':
      if (term.args.some(({ lo }) => lo < 0)) return [];
      // A product is at least any of its sub-products if the other factors are at least 1: b * c <= a * b * c.
      return [...term.args, ...products].flatMap((part) => {
        const others = part !== term && otherFactors(term.args, part.operation === 'product' ? part.args : [part]);
        return others ? atMost(part, productOf(others).lo, term) : [];
      });
    case 'quotient':
      if (b.lo <= 0) return [];
      // A ceiling division has the dividend -x, which this line bounds, or x - 1, for which the facts below hold.
      if (a.lo < -b.lo && b.lo !== b.hi) return a.hi <= 0 ? atMost(a, 1, term) : [];
      if (b.hi > MAX_FACTOR) return atMost(term, b.lo, a);
      return [...atMost(term, b.lo, a), inequality(Linear.of(a).add(term, -b.hi), b.hi - 1)];
    default:
      return [];
  }
}

function divisorOf(a: bigint, b: bigint): bigint {
  if (b !== 0n) return divisorOf(b, a % b);
  return a < 0n ? -a : a;
}

/** Divides an inequality by the gcd of its factors and rounds: over the integers, 2x <= 1 means x <= 0. */
function tightened({ factors, offset }: Inequality): Inequality {
  const divisor = [...factors.values()].reduce(divisorOf, 0n);
  if (divisor <= 1n || [...factors.keys()].some(({ integer }) => !integer)) return { factors, offset };
  return {
    factors: new Map([...factors].map(([term, factor]) => [term, factor / divisor])),
    offset: offset / divisor + (offset % divisor > 0n ? 1n : 0n),
  };
}

function without(unknown: Term, upper: Inequality, lower: Inequality): Inequality {
  const upperScale = -(lower.factors.get(unknown) as bigint);
  const lowerScale = upper.factors.get(unknown) as bigint;
  const factors = new Map<Term, bigint>();
  for (const term of new Set([...upper.factors.keys(), ...lower.factors.keys()])) {
    const factor = (upper.factors.get(term) ?? 0n) * upperScale + (lower.factors.get(term) ?? 0n) * lowerScale;
    if (factor !== 0n) factors.set(term, factor);
  }
  return tightened({ factors, offset: upper.offset * upperScale + lower.offset * lowerScale });
}

/** The unknown whose elimination adds the fewest inequalities. */
function cheapestUnknown(system: System): Term | undefined {
  const counts = new Map<Term, { upper: number; lower: number }>();
  for (const { factors } of system.values()) {
    for (const [term, factor] of factors) {
      remember(counts, term, () => ({ upper: 0, lower: 0 }))[factor > 0n ? 'upper' : 'lower']++;
    }
  }
  let best: Term | undefined;
  let bestCost = MAX_INEQUALITIES - system.size;
  for (const [term, { upper, lower }] of counts) {
    if (upper * lower - upper - lower >= bestCost) continue;
    best = term;
    bestCost = upper * lower - upper - lower;
  }
  return best;
}

/** Adds an inequality to the system, unless that has one with the same factors which is at least as strong. */
function include(system: System, row: Inequality): void {
  const addends = [...row.factors].map(([{ id, lo }, factor]) => `${id < 0 ? `#${lo}` : id}*${factor}`);
  const key = addends.sort().join();
  const other = system.get(key);
  if (!other || other.offset < row.offset) system.set(key, row);
}

/** True if the store has failed, or the linear part of the constraints has no solution. */
export function isLinearlyImpossible(store: Store, constraints: readonly Term[]): boolean {
  if (store.failed) return true;
  const numeric = [...partsOf(constraints)].filter(
    (term) => !term.unbounded && term.args.every((arg) => !arg.unbounded),
  );
  const products = numeric.filter(({ operation }) => operation === 'product');
  const relations = numeric.flatMap((term) => (term.operation === 'sum' ? boundsOf(term) : factsAbout(term, products)));
  const unknowns = new Set(relations.flatMap(({ factors }) => [...factors.keys()]));
  const system: System = new Map();
  for (const row of [...relations, ...[...unknowns].flatMap(boundsOf)]) include(system, row);
  for (;;) {
    store.budget.spend(system.size);
    if ((system.get('')?.offset ?? 0n) > 0n) return true;
    const unknown = cheapestUnknown(system);
    if (!unknown) return false;
    const [uppers, lowers]: [Inequality[], Inequality[]] = [[], []];
    for (const [key, row] of system) {
      const factor = row.factors.get(unknown);
      if (factor === undefined) continue;
      system.delete(key);
      (factor > 0n ? uppers : lowers).push(row);
    }
    for (const upper of uppers) for (const lower of lowers) include(system, without(unknown, upper, lower));
  }
}
