import type { Call, Outcome } from '../../model/call.js';
import { RESULT, type Stated, type Universe } from '../../model/specification.js';
import { bindArguments } from '../run/arguments.js';
import { Machine } from '../run/machine.js';
import { runCall, untilHalt } from '../run/run-call.js';
import { not } from '../solver/logic.js';
import { TRUE } from '../solver/term.js';
import { Executor } from '../symbolic/executor.js';
import type { Accepted, Runnable } from '../symbolic/run-operator.js';
import { always } from '../symbolic/values.js';
import { isCall } from './call-finder.js';
import type { Calls } from './calls.js';

/** With no call, the solver could not tell. */
export interface Misstatement {
  readonly stated: Stated;
  readonly shown?: { readonly call: Call; readonly outcome: Outcome };
}

/** Holds each path against what the text states of the result, and keeps the first call that refutes each statement. */
export class Statements {
  private readonly found = new Map<Stated, Misstatement>();

  constructor(
    private readonly universe: Universe,
    private readonly operator: Runnable,
  ) {}

  get misstatements(): Misstatement[] {
    return [...this.found.values()];
  }

  /** Narrows the path to the calls for which the statements have a value, so it must come last. */
  observe(calls: Calls, { executor, outputs }: Accepted): void {
    const context = calls.watchedBy({});
    for (const stated of this.operator.algorithm.stated ?? []) {
      for (const [index, output] of outputs.entries()) {
        if ((stated.output ?? index) !== index || this.found.get(stated)?.shown) continue;
        const scope = new Executor(context, this.operator, new Map(executor.args).set(RESULT, always(output)));
        const holds = context.scalar(scope.evaluateCell(stated.test), 'boolean', stated.span);
        const call = holds === TRUE ? 'impossible' : calls.finder.smallest(() => not(holds));
        if (call !== 'impossible')
          this.found.set(stated, { stated, shown: isCall(call) ? this.confirm(stated, call, index) : undefined });
      }
    }
  }

  private confirm({ test }: Stated, call: Call, index: number): Misstatement['shown'] {
    const { universe, operator } = this;
    const outcome = runCall(universe, operator, call);
    const output = outcome.kind === 'accepted' && outcome.outputs[index];
    if (!output) return undefined;
    const args = new Map(bindArguments(universe, operator, call)).set(RESULT, output);
    const holds = untilHalt(() => new Machine(universe, operator, args).evaluateCell(test));
    return holds === false ? { call, outcome } : undefined;
  }
}
