// Two checks that run on the bounded prover's paths, beside the table's claims: for an assignment just past the end of
// a list, and for a statement in the text that the result contradicts.
import type { Span } from '../../base/source.js';
import type { Call, Outcome } from '../../model/call.js';
import { RESULT, type Stated } from '../../model/specification.js';
import { bindArguments } from '../run/arguments.js';
import { untilHalt } from '../run/halt.js';
import { Machine } from '../run/machine.js';
import { runCall } from '../run/run-call.js';
import { not } from '../solver/logic.js';
import { TRUE } from '../solver/term.js';
import { Executor } from '../symbolic/executor.js';
import type { Accepted, Runnable } from '../symbolic/run-operator.js';
import { always } from '../symbolic/values.js';
import { type CallSpace, type Calls, isCall, type Question } from './calls.js';

/** A statement about the result that may be false. `shown` is absent if the solver could not decide it. */
export interface Misstatement {
  readonly stated: Stated;
  readonly shown?: { readonly call: Call; readonly outcome: Outcome };
}

/** A step that assigns to `target`, the index just past the end of a list of `length` items, when `call` is run. */
export interface PastEnd {
  readonly target: Span;
  readonly length: number;
  readonly call: Call;
}

/** Pairs each statement with each output that it is about, and binds the variables that the statement reads. */
export function statementsOf({ algorithm }: Runnable, { executor, outputs }: Accepted) {
  const bound = outputs.map((output) => new Map(executor.args).set(RESULT, always(output)));
  const pairs = (algorithm.stated ?? []).flatMap((stated) => bound.map((args, index) => ({ stated, index, args })));
  return pairs.filter(({ stated, index }) => (stated.output ?? index) === index);
}

/** Keeps the first call that shows each problem. */
export class SideChecks {
  /** False if the all-ranks proof showed that neither problem occurs, so that the bounded prover need not look. */
  possible = true;
  readonly misstatements = new Map<Stated, Misstatement>();
  /** The key is the offset of the assignment's target. */
  readonly pastEnds = new Map<number, PastEnd>();

  constructor(private readonly space: CallSpace) {}

  /** Looks for a call that assigns just past a list's end. That runs as an append, so it is not a fault. */
  seekPastEnd({ finder }: Calls, question: Question, target: Span): void {
    const { pastEnds, space } = this;
    if (pastEnds.has(target.start) || !isCall(finder.easy(question))) return;
    const call = finder.smallest(question);
    if (!isCall(call)) return;
    runCall(space.universe, space.operator, call, {
      setPastEnd: (at, length) => {
        if (at.start === target.start && !pastEnds.has(at.start)) pastEnds.set(at.start, { target, length, call });
      },
    });
  }

  /** This must be the last use of the path, as it narrows the path to calls for which the statements have a value. */
  checkStatements(calls: Calls, accepted: Accepted): void {
    const context = calls.watchedBy({});
    for (const { stated, index, args } of statementsOf(this.space.operator, accepted)) {
      if (this.misstatements.get(stated)?.shown) continue;
      const holds = new Executor(context, this.space.operator, args).evaluateCell(stated.test, 'boolean');
      const call = holds === TRUE ? 'impossible' : calls.finder.smallest(() => not(holds));
      if (call !== 'impossible')
        this.misstatements.set(stated, { stated, shown: isCall(call) ? this.confirm(stated, call, index) : undefined });
    }
  }

  private confirm({ test }: Stated, call: Call, index: number): Misstatement['shown'] {
    const { universe, operator } = this.space;
    const outcome = runCall(universe, operator, call);
    const output = outcome.kind === 'accepted' && outcome.outputs[index];
    if (!output) return undefined;
    const args = new Map(bindArguments(universe, operator, call)).set(RESULT, output);
    const holds = untilHalt(() => new Machine(universe, operator, args).evaluateCell(test));
    return holds === false ? { call, outcome } : undefined;
  }
}
