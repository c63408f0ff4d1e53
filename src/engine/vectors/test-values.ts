// Steers the solver to calls that make good tests: at the boundaries of conditions, and with distinct values.
import type { Question } from '../prove/calls.js';
import type { Suggest } from '../solver/candidates.js';
import { all, equal, not } from '../solver/logic.js';
import { constant, type Term } from '../solver/term.js';
import type { Unknowns } from '../symbolic/unknowns.js';

const MAX_PARTS = 6;
/** An accepted call at a larger boundary would be too large for a test suite to run. */
const MAX_ACCEPTED_EDGE = 2 ** 16;

/** A comparison, and the truth value that it should have. */
interface WantedComparison {
  readonly term: Term;
  readonly outcome: boolean;
}

/** Returns the last-built comparison in a condition. Earlier ones are mostly guards, such as that an item exists. */
function lastComparison(term: Term, outcome: boolean): WantedComparison {
  if (term.operation === 'not') return lastComparison(term.args[0] as Term, !outcome);
  return term.operation === 'and' ? lastComparison(term.args.at(-1) as Term, outcome) : { term, outcome };
}

/** Returns the boundary values at which a comparison only just has its wanted outcome. */
function valuesAtEdge({ term: { operation, offset }, outcome }: WantedComparison): number[] {
  if (operation === 'atMost') return [outcome ? offset : offset + 1];
  if (operation !== 'equals') return [];
  return outcome ? [offset] : [offset + 1, offset - 1];
}

/** Keeps only the first two of the conjuncts that apply the same comparison, as to different items of a list. */
function typicalParts(parts: readonly Term[]): Term[] {
  const comparisons = parts.map((part) => lastComparison(part, true));
  const kinds = comparisons.map(({ term, outcome }) => `${term.operation} ${term.offset} ${outcome}`);
  const earlierAlike = (at: number): number => kinds.slice(0, at).filter((kind) => kind === kinds[at]).length;
  return parts.filter((_, at) => earlierAlike(at) < 2).slice(0, MAX_PARTS);
}

/** Builds questions that meet a condition at a boundary or, if `outcome` is false, fail exactly one conjunct. */
export function boundaryQuestions(condition: Term, outcome: boolean): Question[] {
  const parts = condition.operation === 'and' ? condition.args : [condition];
  return typicalParts(parts).flatMap((part) => {
    const comparison = lastComparison(part, outcome);
    const asWanted = (): Term => all(parts.map((own) => (own === part && !outcome ? not(own) : own)));
    const values = valuesAtEdge(comparison);
    if (values.length === 0) return outcome ? [] : [asWanted];
    return values
      .filter((value) => !outcome || Math.abs(value) <= MAX_ACCEPTED_EDGE)
      .map((value) => () => all([asWanted(), equal(comparison.term.args[0] as Term, constant(value))]));
  });
}

export const IDEAL_SIZE = 3;
/** The solver finds most calls in a tenth of these steps. More would mostly be spent on calls that don't exist. */
export const STEPS_PER_CALL = 6000;

/** Sizes with many divisors come first, because steps often divide a dimension by another number. */
const DIMENSIONS = [6, 8, 12, 10, 4, 9, 3, 2, 5, 7, 14, 15, 16, 18, 20, 11, 13, 21, 22, 24];
/** These leave out 1, since a stride or a kernel of 1 hides the effect of other arguments. */
const NUMBERS = [2, 3, 4, 5];
const TRIES = 3;
/** Successive calls start at different places among this many values, so that they have odd and even sizes. */
const ROTATED = 8;
/** Only this many variables are checked for values in use. With more, the lists above are used up anyway. */
const MAX_COMPARED = 100;

/** Suggests values that differ from each other. A shape of all ones would hide a dimension in the wrong place. */
export function distinctValues({ roles }: Unknowns, keepsDefaults = false, turn = 0): Suggest {
  return (variable) => {
    if (keepsDefaults && variable.preferred !== undefined) return [];
    const role = roles.get(variable);
    const unused = (values: readonly number[]): number[] => {
      const taken = new Set<number>();
      let compared = 0;
      for (const [term, own] of roles) {
        if (own === role && role !== 'size' && term.lo === term.hi) taken.add(term.lo);
        if (++compared > MAX_COMPARED) break;
      }
      const start = role === 'type' ? 0 : turn % Math.min(values.length, ROTATED);
      const rotated = [...values.slice(start), ...values.slice(0, start)];
      const fitting = rotated.filter((value) => value >= variable.lo && value <= variable.hi);
      return fitting.sort((a, b) => Number(taken.has(a)) - Number(taken.has(b))).slice(0, TRIES);
    };
    if (role === 'dimension') return unused(DIMENSIONS);
    // A number with a small range is likely an axis. Axis 1 is tried first, since it has dimensions on both sides.
    if (role === 'number') return unused(variable.hi < 2 * IDEAL_SIZE ? [1, 2, 0] : NUMBERS);
    if (role === 'type') return unused(Array.from({ length: variable.hi + 1 }, (_, code) => code));
    return role === 'size' && variable.hi > 1 ? unused([IDEAL_SIZE, IDEAL_SIZE - 1, IDEAL_SIZE + 1]) : [];
  };
}
