import type { Span } from '../../base/source.js';
import type { Call } from '../../model/call.js';
import type { Operator, Universe } from '../../model/specification.js';
import { runCall } from '../run/run-call.js';
import { type CallFinder, isCall, type Question } from './call-finder.js';

/** A step that assigns to `target`, the index just past the end of a list of `length` items, when `call` is run. */
export interface PastEnd {
  readonly target: Span;
  readonly length: number;
  readonly call: Call;
}

/** Finds steps that assign to the index just past a list's end. That runs as an append, so it is not a fault. */
export class PastEnds {
  private readonly found = new Map<number, PastEnd>();

  constructor(
    private readonly universe: Universe,
    private readonly operator: Operator,
  ) {}

  get all(): PastEnd[] {
    return [...this.found.values()];
  }

  seek(finder: CallFinder, question: Question, target: Span): void {
    if (this.found.has(target.start) || !isCall(finder.easy(question))) return;
    const call = finder.smallest(question);
    if (!isCall(call)) return;
    runCall(this.universe, this.operator, call, undefined, {
      setPastEnd: (at, length) => {
        if (at.start === target.start && !this.found.has(at.start)) this.found.set(at.start, { target, length, call });
      },
    });
  }
}
