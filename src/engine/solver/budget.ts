import type { Num } from '../../base/number.js';
import { GiveUp } from './term.js';

/** Looking through this many items of an array takes about as long as one step. */
const ITEMS_PER_STEP = 16;

/** What an operation on a number costs. One on fractions looks for a common divisor, digit by digit. */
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

  /** Leaves at most so many more steps. */
  cutTo(steps: number): void {
    this.limit = Math.min(this.limit, this.spent + steps);
  }

  /** Pays for a loop that does little with each item. A short one is a part of the step that it is in. */
  scan(items: number): void {
    if (items > 4 * ITEMS_PER_STEP) this.spend(items / ITEMS_PER_STEP);
  }

  spend(steps: number): void {
    this.spent += steps;
    if (this.spent > this.limit) throw new GiveUp('the steps have more cases than the budget covers');
  }
}
