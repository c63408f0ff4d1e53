// Chooses the values and ranges that the search tries for a variable, simplest first.
import type { Interval } from './interval.js';
import type { Term } from './term.js';

/** Values that the caller would like a variable to have, best first. */
export type Suggest = (variable: Term) => readonly number[];

const SMALL_DOMAIN = 16;

/** Whether a variable has few enough values for the search to try them all. */
export function isSmall({ lo, hi, integer }: Term): boolean {
  // Past 2^53 a double can't represent every integer, so such values can't be enumerated.
  return integer && hi - lo <= SMALL_DOMAIN && (lo === hi || (Number.isSafeInteger(lo) && Number.isSafeInteger(hi)));
}

export function nearestZero({ lo, hi }: Interval): number {
  return Math.max(lo, Math.min(hi, 0));
}

/** Picks the roundest number in the middle half of an interval. The ends are avoided, as they may be infeasible. */
function roundMiddle({ lo, hi }: Interval): number {
  const middle = lo / 2 + hi / 2;
  for (let digits = 1; digits < 17; digits++) {
    const rounded = Number(middle.toPrecision(digits));
    if (Math.abs(rounded - middle) <= hi / 4 - lo / 4) return rounded;
  }
  return middle;
}

/** Lists the values to try: all of them for a variable with a small domain, and only likely ones for any other. */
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

/** Splits a variable's interval into two ranges, and puts the one nearer to zero first. */
export function halvesOf(variable: Term): Interval[] {
  const { lo, hi, integer } = variable;
  const start = Math.abs(nearestZero(variable));
  const sign = hi > 0 ? 1 : -1;
  // Most answers are small, so a range that spans many orders of magnitude is split near its small end.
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
