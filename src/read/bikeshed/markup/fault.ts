import type { Span } from '../../../base/source.js';
import type { Finding } from '../../../findings/finding.js';

/** Markup that could not be read. Which operators it affects is known only once they are. */
export interface Fault {
  readonly finding: Finding;
  /** The text that it leaves in doubt. Without this, it is the whole document. */
  readonly reach?: Span;
}
