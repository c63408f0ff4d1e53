import type { Gap } from '../../engine/prove/gaps.js';
import type { Finding } from '../../findings/finding.js';
import { newFinding } from '../../findings/finding.js';
import type { Operator } from '../../model/specification.js';

/** One finding for an operator, at its first gap. */
export function undecided([gap]: readonly Gap[], { name }: Operator, what = 'proved'): Finding[] {
  if (!gap) return [];
  const message = `Not ${what}: ${gap.reason}. This is neither a pass nor a fault, so check the operator by other means.`;
  return [newFinding('undecided', gap.span, message, { ops: [name] })];
}
