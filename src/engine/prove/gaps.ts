import type { Span } from '../../base/source.js';
import { TRUE } from '../solver/term.js';
import type { Monitor } from '../symbolic/context.js';
import type { Calls } from './calls.js';

/** Something that the prover could neither show nor refute. */
export interface Gap {
  /** A clause, such as `a loop goes on for more than 200 rounds`. */
  readonly reason: string;
  readonly span: Span;
}

/** Collects what an exploration leaves out. */
export class Gaps {
  /** Some call may reach a step that was not read. Its reader has reported that. */
  unread = false;
  private readonly open: Gap[] = [];
  private readonly cut = new Set<Span>();
  /** For each list of any length, whether every call that made it had as many outputs. */
  private readonly countsOutputs = new Map<Span, boolean>();
  private counted: [Span, number][] = [];

  add(reason: string | undefined, span: Span): void {
    if (reason) this.open.push({ reason, span });
  }

  /** Call once for each path. */
  monitor({ finder }: Calls): Monitor {
    this.counted = [];
    return {
      unread: () => {
        this.unread = true;
      },
      count: (length, span) => {
        if (length !== undefined) this.counted.push([span, length]);
        else if (!this.cut.has(span) && finder.any(() => TRUE) !== 'impossible') this.cut.add(span);
      },
    };
  }

  accepted(outputs: number): void {
    for (const [span, length] of this.counted) {
      if (length > 1) this.countsOutputs.set(span, length <= outputs && (this.countsOutputs.get(span) ?? true));
    }
  }

  /** A list that has an output for each item is covered by the bound on outputs. Any other that was cut is not. */
  get all(): Gap[] {
    const uncovered = [...this.cut].filter((span) => !this.countsOutputs.get(span));
    return [...this.open, ...uncovered.map((span) => ({ reason: 'the steps go through a list of any length', span }))];
  }
}
