import type { Suggest } from '../solver/candidates.js';
import type { Unknowns } from '../symbolic/unknowns.js';

export const IDEAL_SIZE = 3;

/** Those with many divisors first, as steps often divide one dimension by another number. */
const DIMENSIONS = [6, 8, 12, 10, 4, 9, 3, 2, 5, 7, 14, 15, 16, 18, 20, 11, 13, 21, 22, 24];
const NUMBERS = [2, 1, 3, 4];
const TRIES = 3;
/** Past this many variables, the values above have long run out. */
const MAX_COMPARED = 100;

/** Steers a search to values that differ from each other, as all ones would hide a dimension in the wrong place. */
export function spread({ roles }: Unknowns, keepsDefaults = false): Suggest {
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
      return [...fitting.filter((value) => !taken.has(value)), ...fitting.filter((value) => taken.has(value))].slice(
        0,
        TRIES,
      );
    };
    if (role === 'dimension') return unused(DIMENSIONS);
    // An axis in the middle has dimensions on both sides.
    if (role === 'number') return unused(variable.hi < 2 * IDEAL_SIZE ? [1, 2, 0] : NUMBERS);
    if (role === 'type') return unused(Array.from({ length: variable.hi + 1 }, (_, code) => code));
    return role === 'size' && variable.hi > 1 ? [IDEAL_SIZE, IDEAL_SIZE - 1, IDEAL_SIZE + 1] : [];
  };
}
