/** One way in which a number may depend on an unknown n. */
export interface Curve {
  at(n: number): number;
  /** A bit for each kind of thing that n stands for. A constant has none. */
  readonly reads: number;
  /** How many operations make it other than a straight line. */
  readonly bends: number;
}

type Apply = (a: number, b: number) => number;

export const ARITHMETIC: Readonly<Record<string, Apply>> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
  '%': (a, b) => a % b,
  floorDiv: (a, b) => Math.floor(a / b),
  ceilDiv: (a, b) => Math.ceil(a / b),
};

export const RANK = 1;
export const COUNT = 2;
export const LENGTH = 4;
export const OTHER = 8;

const MAX_CURVES = 16;
/** Each `let` can double the work of computing a curve. */
const MAX_BENDS = 16;
/** A remainder meets a number again and again. */
const MAX_CROSSINGS = 4;
/** Each n up to this is tried on a bent curve. Past it, only the crossings that bisection finds count. */
const SCANNED = 128;
const LONGEST = 2 ** 31 - 2;

function line(offset: number, slope: number, reads: number): Curve {
  return { at: (n) => offset + slope * n, reads: slope === 0 ? 0 : reads, bends: 0 };
}

export const fixed = (value: number): Curve => line(value, 0, 0);
export const unknown = (reads: number): Curve[] => [line(0, 1, reads), fixed(0)];

/** The first few that differ. */
export function few(curves: readonly Curve[]): readonly Curve[] {
  const kept: Curve[] = [];
  for (const a of curves) {
    const isSame = (b: Curve): boolean => a.reads === b.reads && a.at(3) === b.at(3) && a.at(1009) === b.at(1009);
    if (kept.length < MAX_CURVES && !kept.some(isSame)) kept.push(a);
  }
  return kept;
}

/** Each of `left` with each of `right`. Only a length is followed through arithmetic that is not linear. */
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
      else if (!(reads & OTHER) && bends <= MAX_BENDS) curves.push({ at, reads, bends });
    }
  }
  return curves;
}

/** The first few n at which a curve comes to zero or passes it. */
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

/** Bisects between a number that fails the test and a greater one that passes it. */
export function firstWhere(fails: number, passes: number, test: (n: number) => boolean): number {
  if (passes - fails <= 1) return passes;
  const middle = Math.floor((fails + passes) / 2);
  return test(middle) ? firstWhere(fails, middle, test) : firstWhere(middle, passes, test);
}
