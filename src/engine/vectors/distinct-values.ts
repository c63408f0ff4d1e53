import type { Suggest } from '../solver/candidates.js';
import type { Unknowns } from '../symbolic/unknowns.js';

export const IDEAL_SIZE = 3;

/** Sizes with many divisors come first, because steps often divide a dimension by another number. */
const DIMENSIONS = [6, 8, 12, 10, 4, 9, 3, 2, 5, 7, 14, 15, 16, 18, 20, 11, 13, 21, 22, 24];
const NUMBERS = [2, 1, 3, 4];
const TRIES = 3;
/** Only this many variables are checked for values in use. With more, the lists above are used up anyway. */
const MAX_COMPARED = 100;

/** Suggests values that differ from each other. A shape of all ones would hide a dimension in the wrong place. */
export function distinctValues({ roles }: Unknowns, keepsDefaults = false): Suggest {
  return (variable) => {
    if (keepsDefaults && variable.preferred !== undefined) return [];
    const role = roles.get(variable);
    const unused = (values: readonly number[]): number[] => {
      const taken = new Set<number>();
      let compared = 0;
      for (const [term, own] of roles) {
        if (own === role && term.lo === term.hi) taken.add(term.lo);
        if (++compared > MAX_COMPARED) break;
      }
      const fitting = values.filter((value) => value >= variable.lo && value <= variable.hi);
      return fitting.sort((a, b) => Number(taken.has(a)) - Number(taken.has(b))).slice(0, TRIES);
    };
    if (role === 'dimension') return unused(DIMENSIONS);
    // A number with a small range is likely an axis. Axis 1 is tried first, since it has dimensions on both sides.
    if (role === 'number') return unused(variable.hi < 2 * IDEAL_SIZE ? [1, 2, 0] : NUMBERS);
    if (role === 'type') return unused(Array.from({ length: variable.hi + 1 }, (_, code) => code));
    return role === 'size' && variable.hi > 1 ? [IDEAL_SIZE, IDEAL_SIZE - 1, IDEAL_SIZE + 1] : [];
  };
}
