import { GiveUp } from './term.js';

/** Work is counted in steps, never in time, so that a verdict doesn't depend on the machine. */
export class Budget {
  spent = 0;

  constructor(readonly limit: number) {}

  get exhausted(): boolean {
    return this.spent > this.limit;
  }

  spend(steps: number): void {
    this.spent += steps;
    if (this.spent > this.limit) throw new GiveUp('the steps have more cases than the budget covers');
  }
}
