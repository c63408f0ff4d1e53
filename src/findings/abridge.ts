import { groupBy } from '../base/collections.js';
import type { Finding } from './finding.js';

/** More findings of one rule than this have a common cause, such as a file of the wrong kind. */
const FLOOD = 500;
const SHOWN = 20;

function withFewPlaces(finding: Finding): Finding {
  const { related = [] } = finding;
  const next = related[SHOWN];
  if (!next) return finding;
  return {
    ...finding,
    related: [...related.slice(0, SHOWN), { ...next, message: `${related.length - SHOWN} more, from` }],
  };
}

/** What a report shows. Of a flood it keeps the first few, and the last of those says how many follow. */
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
