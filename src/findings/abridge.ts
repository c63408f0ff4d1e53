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
  return findings.flatMap((finding) => {
    const all = byRule.get(finding.rule) as Finding[];
    if (all.length <= FLOOD) return withFewPlaces(finding);
    const place = all.slice(0, SHOWN).indexOf(finding) + 1;
    const message = `${finding.message} ${all.length - SHOWN} more findings of this rule are not shown.`;
    return place === 0 ? [] : withFewPlaces(place === SHOWN ? { ...finding, message } : finding);
  });
}
