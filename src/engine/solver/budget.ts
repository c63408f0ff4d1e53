import type { Num } from '../../base/number.js';
import { GiveUp } from './term.js';

/** Scanning this many items of an array takes about as long as one step. */
const ITEMS_PER_STEP = 16;

/** Returns the extra cost of arithmetic on a number. For a fraction it grows with the digits, because of the gcd. */
export function stepsFor(value: Num | undefined): number {
  return typeof value === 'object' ? 20 + 10 * (value.n * value.d).toString(16).length : 0;
}

/** Work is counted in steps, never in time, so that a verdict doesn't depend on the machine. */
export class Budget {
  spent = 0;

  constructor(public limit: number) {}

  get exhausted(): boolean {
    return this.spent > this.limit;
  }

  /** Lowers the limit so that at most this many further steps can be spent. */
  cutTo(steps: number): void {
    this.limit = Math.min(this.limit, this.spent + steps);
  }

  /** Charges for a cheap loop over this many items. A short loop is free, as part of the step that runs it. */
  scan(items: number): void {
    if (items > 4 * ITEMS_PER_STEP) this.spend(items / ITEMS_PER_STEP);
  }

  spend(steps: number): void {
    this.spent += steps;
    if (this.spent > this.limit) throw new GiveUp('the steps have more cases than the budget covers');
  }
}
