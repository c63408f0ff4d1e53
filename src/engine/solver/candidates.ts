// The values and ranges that a search tries for a variable, plainest first.
import type { Interval } from './interval.js';
import type { Term } from './term.js';

/** Values that the caller would like a variable to have, best first. */
export type Suggest = (variable: Term) => readonly number[];

const SMALL_DOMAIN = 16;

/** It has few enough values to try them all. */
export function isSmall({ lo, hi, integer }: Term): boolean {
  // Past 2^53 a double can't name each of them.
  return integer && hi - lo <= SMALL_DOMAIN && (lo === hi || (Number.isSafeInteger(lo) && Number.isSafeInteger(hi)));
}

export function nearestZero({ lo, hi }: Interval): number {
  return Math.max(lo, Math.min(hi, 0));
}

/** The number with the fewest digits in the middle half. The ends are rounded outward, and may be excluded. */
function roundMiddle({ lo, hi }: Interval): number {
  const middle = lo / 2 + hi / 2;
  for (let digits = 1; digits < 17; digits++) {
    const rounded = Number(middle.toPrecision(digits));
    if (Math.abs(rounded - middle) <= hi / 4 - lo / 4) return rounded;
  }
  return middle;
}

/** Every value of a small variable, and the likely ones of any other. */
export function valuesFor(variable: Term, suggest?: Suggest): number[] {
  const { lo, hi, preferred } = variable;
  const start = nearestZero(variable);
  const values = suggest ? [...suggest(variable)] : [];
  if (preferred !== undefined) values.push(preferred);
  if (isSmall(variable)) for (let step = 0; step <= hi - lo; step++) values.push(start + step, start - step);
  else if (variable.integer) values.push(start, start + 1, start - 1, hi, lo);
  else values.push(1, Math.ceil(start), Math.floor(start) + 1, Math.ceil(start) - 1, 0.5, roundMiddle(variable), start);
  return values.filter(
    (value, at) => value >= lo && value <= hi && Number.isFinite(value) && values.indexOf(value) === at,
  );
}

/** Two ranges that cover a variable, the one nearer zero first. */
export function halvesOf(variable: Term): Interval[] {
  const { lo, hi, integer } = variable;
  const start = Math.abs(nearestZero(variable));
  const sign = hi > 0 ? 1 : -1;
  // Sizes matter by their order of magnitude, so a range that spans many is cut at a small one.
  const far = sign > 0 ? hi : -lo;
  const cut = lo < 0 && hi > 0 ? 0 : sign * Math.min(start / 2 + far / 2, 16 + start * start);
  const middle = integer ? Math.floor(cut) : cut;
  const halves = [
    { lo, hi: middle },
    // Past 2^53, adding 1 may skip a number.
    { lo: integer && Number.isSafeInteger(middle) ? middle + 1 : middle, hi },
  ];
  return lo < 0 ? halves.reverse() : halves;
}
