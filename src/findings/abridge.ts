import { groupBy } from '../base/collections.js';
import type { Finding } from './finding.js';

/** If a rule has more findings than this, they probably have one cause, such as a file of the wrong kind. */
const FLOOD = 500;
const SHOWN = 20;

function withFewPlaces(finding: Finding): Finding {
  const { related = [] } = finding;
  const next = related[SHOWN];
  if (!next) return finding;
  const rest = { ...next, message: `${related.length - SHOWN} more, from` };
  return { ...finding, related: [...related.slice(0, SHOWN), rest] };
}

/** Shortens a report. A rule with over `FLOOD` findings keeps `SHOWN` of them, and the last counts the rest. */
export function abridged(findings: readonly Finding[]): Finding[] {
  const byRule = groupBy(findings, ({ rule }) => rule);
  const seen = new Map<string, number>();
  return findings.flatMap((finding) => {
    const total = byRule.get(finding.rule)?.length ?? 0;
    const count = (seen.get(finding.rule) ?? 0) + 1;
    seen.set(finding.rule, count);
    if (total <= FLOOD || count < SHOWN) return withFewPlaces(finding);
    const message = `${finding.message} ${total - SHOWN} more findings of this rule are not shown.`;
    return count === SHOWN ? withFewPlaces({ ...finding, message }) : [];
  });
}
