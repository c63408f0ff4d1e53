import type { Span } from '../base/source.js';
import { type Finding, newFinding } from '../findings/finding.js';

/** Reports the baseline's entry at `span`, which `host/apply-baseline.ts` could match with no finding. */
export function staleBaseline(rule: string, ops: readonly string[], span: Span): Finding {
  const where = ops.length > 0 ? ` in ${ops.join(', ')}` : '';
  const message = `The baseline holds a finding that no longer occurs: ${rule}${where}. Run \`check\` with --update-baseline to drop it.`;
  return newFinding('stale-baseline', span, message, { ops });
}
