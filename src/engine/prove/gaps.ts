import type { Span } from '../../base/source.js';
import { below } from '../solver/logic.js';
import { TRUE } from '../solver/term.js';
import type { Monitor } from '../symbolic/context.js';
import type { Calls } from './calls.js';

/** Something that the prover could neither show nor refute. */
export interface Gap {
  /** A clause, such as `a loop goes on for more than 200 rounds`. */
  readonly reason: string;
  readonly span: Span;
}

/** Collects the reasons why an exploration did not cover every call. */
export class Gaps {
  /** The first unread step or unknown value that some call may reach. */
  unread?: Gap;
  private readonly others: Gap[] = [];

  get all(): Gap[] {
    return this.unread ? [...this.others, this.unread] : this.others;
  }

  add(reason: string | undefined, span: Span): void {
    if (reason) this.others.push({ reason, span });
  }

  monitor({ finder, path }: Calls): Monitor {
    return {
      unread: ({ reason = 'a step could not be read', span }) => {
        // The executor may enter a branch that no call takes, so the solver checks that the step is reachable.
        if (!this.unread && finder.any(() => path.reaches()) !== 'impossible') this.unread = { reason, span };
      },
      // A list too long to expand is no gap if the call has an output per item, as the bound on outputs excludes it.
      cut: ({ length, reason, span }, outputs) => {
        if (this.others.some((gap) => gap.span === span)) return;
        if (finder.any(() => (outputs ? below(outputs, length) : TRUE)) !== 'impossible') this.add(reason, span);
      },
    };
  }
}
