import { groupBy } from '../base/collections.js';
import type { FindingData } from '../base/public-data.js';
import { type Finding, faultOf } from '../findings/finding.js';
import { findingToJson } from '../workspace/report-json.js';

/** A finding about a document's JavaScript that only one of two sources has. */
export interface ChangedCode extends FindingData {
  readonly effect: 'newly broken' | 'mended';
}

/** Pairs findings by what is wrong and not by place, so code that only moved is no change. */
export function diffCode(old: readonly Finding[], now: readonly Finding[]): ChangedCode[] {
  const keyOf = (finding: Finding): string => `${finding.rule} ${finding.ops} ${faultOf(finding)}`;
  const onlyIn = (
    ours: readonly Finding[],
    theirs: readonly Finding[],
    effect: ChangedCode['effect'],
  ): ChangedCode[] => {
    const matches = groupBy(theirs, keyOf);
    return ours.flatMap((finding) => (matches.get(keyOf(finding))?.pop() ? [] : { effect, ...findingToJson(finding) }));
  };
  return [...onlyIn(now, old, 'newly broken'), ...onlyIn(old, now, 'mended')];
}
