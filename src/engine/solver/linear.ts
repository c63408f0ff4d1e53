import * as exact from '../../base/number.js';
import { storeOf } from './store.js';
import { areIntegers, byAge, constant, GiveUp, sameTerm, settled, type Term } from './term.js';

function greatestDivisor(a: number, b: number): number {
  return b === 0 ? Math.abs(a) : greatestDivisor(b, a % b);
}

function safe(number: number): number {
  if (Number.isSafeInteger(number)) return number + 0;
  throw new GiveUp('the steps compute with a factor past 2^53');
}

export function finite(term: Term): Term {
  if (term.unbounded) throw new GiveUp('the steps compute with a number that may be infinite');
  return settled(term);
}

/** A mutable linear sum: integer multiples of atoms (terms that are not sums), plus an integer offset. */
export class Linear {
  readonly atoms: Term[] = [];
  readonly factors: number[] = [];
  offset = 0;

  static of(term: Term): Linear {
    return new Linear().add(term, 1);
  }

  add(addend: Term, factor: number): this {
    const term = finite(addend);
    if (typeof term.value === 'number') this.offset = safe(this.offset + safe(factor * term.value));
    else if (term.operation === 'sum') this.addParts(term, factor);
    else if (term.operation === 'not') this.add(constant(1), factor).add(term.args[0] as Term, -factor);
    else this.addAtom(term, factor);
    return this;
  }

  /** Adds the addends of a sum one by one, even if the sum's value is already known. */
  addParts({ args, numbers, offset }: Term, factor: number): this {
    this.offset = safe(this.offset + safe(factor * offset));
    for (let at = 0; at < args.length; at++) this.add(args[at] as Term, safe(factor * (numbers[at] as number)));
    return this;
  }

  /** Removes the atoms that pass `test`, and returns them as a sum of their own. */
  extract(test: (atom: Term, factor: number) => boolean): Linear {
    const taken = new Linear();
    for (let at = this.atoms.length - 1; at >= 0; at--) {
      const atom = this.atoms[at] as Term;
      const factor = this.factors[at] as number;
      if (!test(atom, factor)) continue;
      taken.addAtom(atom, factor);
      this.addAtom(atom, -factor);
    }
    return taken;
  }

  get integer(): boolean {
    return areIntegers(this.atoms);
  }

  /** The greatest common divisor of the factors, with the sign of the first factor. */
  get scale(): number {
    return this.factors.reduce(greatestDivisor, 0) * Math.sign(this.factors[0] ?? 0);
  }

  /** The sum without its offset, divided by `scale`. So `x + y` and `2x + 2y + 1` share a term and its interval. */
  base(scale: number): Term {
    const { atoms, factors } = this;
    if (atoms.length === 1 && factors[0] === scale) return atoms[0] as Term;
    const numbers = factors.map((factor) => factor / scale);
    const store = storeOf(atoms);
    if (store) return store.build('sum', [...atoms], this.integer, 0, numbers);
    const parts = atoms.map(({ value = 0 }, at) => exact.multiply(value, numbers[at] as number));
    return constant(parts.reduce(exact.add, 0));
  }

  toTerm(): Term {
    const { offset, scale } = this;
    if (scale === 0) return constant(offset);
    const base = settled(this.base(scale));
    if (base.value !== undefined) return constant(exact.add(exact.multiply(base.value, scale), offset));
    if (scale === 1 && offset === 0) return base;
    return base.store?.build('sum', [base], base.integer, offset, [scale]) as Term;
  }

  private addAtom(atom: Term, factor: number): void {
    const { atoms, factors } = this;
    let at = atoms.length;
    while (at > 0 && byAge(atoms[at - 1] as Term, atom) >= 0) at--;
    atom.store?.budget.scan(atoms.length - at);
    const present = at < atoms.length && sameTerm(atoms[at] as Term, atom);
    const total = safe(factor + (present ? (factors[at] as number) : 0));
    if (present && total !== 0) factors[at] = total;
    else if (present) {
      atoms.splice(at, 1);
      factors.splice(at, 1);
    } else if (total !== 0) {
      atoms.splice(at, 0, atom);
      factors.splice(at, 0, total);
    }
  }
}

export function add(a: Term, b: Term): Term {
  return Linear.of(a).add(b, 1).toTerm();
}

export function subtract(a: Term, b: Term): Term {
  return Linear.of(a).add(b, -1).toTerm();
}

export function shift(term: Term, by: number): Term {
  return by === 0 ? term : add(term, constant(by));
}

export function negate(term: Term): Term {
  return term.value === undefined ? new Linear().add(term, -1).toTerm() : constant(exact.negate(term.value));
}

export function total(terms: readonly Term[]): Term {
  return terms.reduce((sum, term) => sum.add(term, 1), new Linear()).toTerm();
}
