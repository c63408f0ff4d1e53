import { isLinearlyImpossible } from './elimination.js';
import { below } from './logic.js';
import { partsOf } from './rewrite.js';
import type { Store } from './store.js';
import { isFixed, type Term } from './term.js';

/** Matching factors takes exponential time in the size of the smaller product, so that size is limited. */
const MAX_MATCHED = 8;
const MAX_FACTORS = 16;

/** Bipartite matching: whether each list of candidate indices can be assigned an index that no other list takes. */
function canMatch([first, ...rest]: readonly (readonly number[])[], taken: readonly number[] = []): boolean {
  return !first || first.some((at) => !taken.includes(at) && canMatch(rest, [...taken, at]));
}

/**
 * True if the constraints contradict this rule: a product is at most another whose factors are pairwise no smaller.
 * For example, `c * b * b` is at most the element count `c * h * w` if `b <= h` and `b <= w`.
 */
export function isImpossibleByProducts(store: Store, constraints: readonly Term[]): boolean {
  const products = [...partsOf(constraints)].filter(
    ({ operation, args }) => operation === 'product' && args.length <= MAX_FACTORS && args.every(({ lo }) => lo >= 1),
  );
  const isAtMost = (a: Term, b: Term): boolean =>
    a === b ||
    store.tentatively(() => {
      const excess = below(b, a);
      return !store.assume(excess) || isLinearlyImpossible(store, [...constraints, ...partsOf([excess])]);
    });
  for (const large of products) {
    for (const small of products.filter(({ hi }) => hi > large.hi)) {
      const factors = small.args.filter((factor) => !isFixed(factor) || factor.lo > 1);
      if (factors.length > MAX_MATCHED) continue;
      const bounds = factors.map((factor) => large.args.flatMap((bound, at) => (isAtMost(factor, bound) ? at : [])));
      if (canMatch(bounds) && !store.restrict(small, -Infinity, large.hi)) return true;
    }
  }
  return false;
}
