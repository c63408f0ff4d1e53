import type { Call, Outcome } from '../../model/call.js';
import { RESULT, type Stated, type Universe } from '../../model/specification.js';
import { bindArguments } from '../run/arguments.js';
import { Machine } from '../run/machine.js';
import { runCall, untilHalt } from '../run/run-call.js';
import { not } from '../solver/logic.js';
import { type Term, TRUE } from '../solver/term.js';
import { Executor } from '../symbolic/executor.js';
import type { Accepted, Runnable } from '../symbolic/run-operator.js';
import { always } from '../symbolic/values.js';
import { isCall } from './call-finder.js';
import type { Calls } from './calls.js';

/** A statement about the result that may be false. `shown` is absent if the solver could not decide it. */
export interface Misstatement {
  readonly stated: Stated;
  readonly shown?: { readonly call: Call; readonly outcome: Outcome };
}

/** Pairs each statement with each output that it is about, and binds the variables that the statement reads. */
export function statementsOf({ algorithm }: Runnable, { executor, outputs }: Accepted) {
  return (algorithm.stated ?? []).flatMap((stated) =>
    outputs.flatMap((output, index) =>
      (stated.output ?? index) === index
        ? { stated, index, args: new Map(executor.args).set(RESULT, always(output)) }
        : [],
    ),
  );
}

export function holdsIn(scope: Executor, { test, span }: Stated): Term {
  return scope.context.scalar(scope.evaluateCell(test), 'boolean', span);
}

/** Checks what the text states about the result on each path, and keeps the first call that refutes a statement. */
export class Statements {
  private readonly found = new Map<Stated, Misstatement>();

  constructor(
    private readonly universe: Universe,
    private readonly operator: Runnable,
  ) {}

  get misstatements(): Misstatement[] {
    return [...this.found.values()];
  }

  /** This must be the last use of the path, as it narrows the path to calls for which the statements have a value. */
  observe(calls: Calls, accepted: Accepted): void {
    const context = calls.watchedBy({});
    for (const { stated, index, args } of statementsOf(this.operator, accepted)) {
      if (this.found.get(stated)?.shown) continue;
      const holds = holdsIn(new Executor(context, this.operator, args), stated);
      const call = holds === TRUE ? 'impossible' : calls.finder.smallest(() => not(holds));
      if (call !== 'impossible')
        this.found.set(stated, { stated, shown: isCall(call) ? this.confirm(stated, call, index) : undefined });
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
