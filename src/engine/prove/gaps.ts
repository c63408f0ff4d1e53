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

/** Collects what an exploration leaves out. */
export class Gaps {
  /** The first step that was not read, or value that is not known, which some call may reach. */
  unread?: Gap;
  readonly all: Gap[] = [];

  add(reason: string | undefined, span: Span): void {
    if (reason) this.all.push({ reason, span });
  }

  monitor({ finder, path }: Calls): Monitor {
    return {
      unread: ({ reason = 'a step could not be read', span }) => {
        // A branch may be entered that no call takes.
        if (!this.unread && finder.any(() => path.reaches()) !== 'impossible') this.unread = { reason, span };
      },
      // A list that has an output for each item is covered by the bound on outputs. Any other is not.
      cut: ({ length, reason, span }, outputs) => {
        if (this.all.some((gap) => gap.span === span)) return;
        if (finder.any(() => (outputs ? below(outputs, length) : TRUE)) !== 'impossible') this.add(reason, span);
      },
    };
  }
}
