import type { Span } from '../../base/source.js';
import type { Outcome } from '../../model/call.js';

/** Thrown to end a run from any depth. It is not an Error, as rejections are common and capturing a stack is slow. */
export class Halt {
  constructor(readonly outcome: Exclude<Outcome, { kind: 'accepted' }>) {}
}

/** Returns the result of `attempt`, or the outcome of the `Halt` that it throws. */
export function untilHalt<Result>(attempt: () => Result): Result | Halt['outcome'] {
  try {
    return attempt();
  } catch (error) {
    if (error instanceof Halt) return error.outcome;
    throw error;
  }
}

export function fault(span: Span, reason: string): never {
  throw new Halt({ kind: 'fault', reason, span });
}

/** Ends a run that reaches something which was not understood, so that its result is unknown. */
export function unread(span: Span, reason: string): never {
  throw new Halt({ kind: 'fault', reason, span, unread: true });
}

export function reject(span: Span, reason: string): never {
  throw new Halt({ kind: 'rejected', reason, span });
}
