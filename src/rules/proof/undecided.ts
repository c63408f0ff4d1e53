import type { Gap } from '../../engine/prove/gaps.js';
import type { Finding } from '../../findings/finding.js';
import type { Operator } from '../../model/specification.js';

/** One finding for an operator, at its first gap. */
export function undecided(gaps: readonly Gap[], { name }: Operator, what = 'proved'): Finding[] {
  return gaps.slice(0, 1).map(({ reason, span }) => ({
    rule: 'undecided',
    severity: 'warning',
    message: `Not ${what}: ${reason}. This is neither a pass nor a fault, so check the operator by other means.`,
    span,
    ops: [name],
  }));
}
