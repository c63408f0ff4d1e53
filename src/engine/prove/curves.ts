import { firstWhere, groupBy } from '../../base/collections.js';

/** A function that estimates how a number in the steps depends on one unknown size n, such as a rank. */
export interface Curve {
  at(n: number): number;
  /** The set of each `Size` that n may stand for. It is 0 for a constant. */
  readonly reads: number;
  /** The number of operations applied since the function stopped being linear in n. It is 0 for a straight line. */
  readonly bends: number;
}

type Apply = (a: number, b: number) => number;

const ARITHMETIC: Readonly<Record<string, Apply>> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
  '%': (a, b) => a % b,
  floorDiv: (a, b) => Math.floor(a / b),
  ceilDiv: (a, b) => Math.ceil(a / b),
};

export const isArithmetic = (operation: string): boolean => Object.hasOwn(ARITHMETIC, operation);

/** What n may stand for. Each is a bit, so that they can be combined. */
export const Size = { rank: 1, count: 2, length: 4, other: 8 } as const;

const MAX_CURVES = 16;
/** Each nested operation can double the cost of evaluating a curve, so a curve with more than this is dropped. */
const MAX_BENDS = 16;
/** A curve such as `n % 3` reaches zero without end, so only its first few zeros are kept. */
const MAX_CROSSINGS = 4;
/** A nonlinear curve is evaluated at every n up to this. Above it, zeros are found by doubling and bisection. */
const SCANNED = 128;
const LONGEST = 2 ** 31 - 2;

function line(offset: number, slope: number, reads: number): Curve {
  return { at: (n) => offset + slope * n, reads: slope === 0 ? 0 : reads, bends: 0 };
}

export const fixed = (value: number): Curve => line(value, 0, 0);
export const unknown = (reads: number): Curve[] => [line(0, 1, reads), fixed(0)];

/** Removes duplicates, which are recognised by two sample points, and keeps at most `MAX_CURVES` curves. */
export function distinctCurves(curves: readonly Curve[]): readonly Curve[] {
  const alike = groupBy(curves, ({ at, reads }) => `${reads} ${at(3)} ${at(1009)}`);
  return [...alike.values()].slice(0, MAX_CURVES).map(([first]) => first);
}

/** Applies `operation` to every pair of curves. A nonlinear result is dropped if it depends on `Size.other`. */
export function combined(left: readonly Curve[], operation: string, right: readonly Curve[]): Curve[] {
  const apply = ARITHMETIC[operation] as Apply;
  const curves: Curve[] = [];
  for (const a of left) {
    for (const b of right) {
      const at = (n: number): number => apply(a.at(n), b.at(n));
      const reads = a.reads | b.reads;
      const scales = operation === '*' ? !a.reads || !b.reads : operation === '/' && !b.reads;
      const isLinear = !reads || scales || operation === '+' || operation === '-';
      const bends = a.bends + b.bends + 1;
      if (isLinear && bends === 1) curves.push(line(at(0), at(1) - at(0), reads));
      else if (!(reads & Size.other) && bends <= MAX_BENDS) curves.push({ at, reads, bends });
    }
  }
  return curves;
}

/** Finds the first few values of n at which a curve reaches zero or changes sign. */
export function crossingsOf({ at, bends }: Curve): number[] {
  if (bends === 0) return [Math.round(at(0) / (at(0) - at(1)))].filter((n) => n >= 0 && n < LONGEST);
  const crossings: number[] = [];
  for (let n = 0; n < LONGEST && crossings.length < MAX_CROSSINGS; ) {
    const side = Math.sign(at(n));
    const isPast = (other: number): boolean => Math.abs(Math.sign(at(other)) - side) > 0;
    let next = n < SCANNED ? n + 1 : Math.min(2 * n, LONGEST);
    if (isPast(next)) {
      next = firstWhere(n, next, isPast);
      crossings.push(side === 0 ? n : next);
    }
    n = next;
  }
  return crossings;
}
