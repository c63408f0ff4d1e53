import { resolve } from 'node:path';
import type { CheckOptions } from '../base/public-data.js';
import { didYouMean } from '../base/wording.js';
import { isRankBound, RANK_BOUND_LIMIT } from '../model/report.js';

export interface Settings extends Pick<CheckOptions, 'hints' | 'spelling' | 'maxRank'> {
  /** The baseline's absolute path, or false for no baseline. If it is absent, the server searches for baseline.json. */
  readonly baseline?: string | false;
}

type Rule = readonly [expected: string, fits: (value: unknown) => boolean];

const SWITCH: Rule = ['true or false', (value) => typeof value === 'boolean'];

const RULES = new Map<string, Rule>([
  ['baseline', ['a path, or false', (value) => typeof value === 'string' || value === false]],
  ['hints', SWITCH],
  ['spelling', SWITCH],
  ['maxRank', [`a whole number from 0 to ${RANK_BOUND_LIMIT}`, isRankBound]],
]);

export function readSettings(given: unknown, root: string): { settings: Settings; problems: string[] } {
  if (typeof (given ?? {}) !== 'object') return { settings: {}, problems: ['The settings must be an object.'] };
  const settings: Record<string, unknown> = {};
  const problems: string[] = [];
  for (const [name, value] of Object.entries(given ?? {})) {
    // Editors send these for a setting that was left blank.
    if (value === null || value === '') continue;
    const [expected, fits] = RULES.get(name) ?? [];
    // An editor keeps its own settings in this section, so an unknown name is reported only if it looks like a typo.
    const meant = fits ? '' : didYouMean(name, RULES.keys());
    if (meant) problems.push(`There is no setting \`${name}\`.${meant}`);
    else if (fits?.(value)) settings[name] = value;
    else if (fits)
      problems.push(`The setting \`${name}\` must be ${expected}, so ${JSON.stringify(value)} is ignored.`);
  }
  if (typeof settings.baseline === 'string') settings.baseline = resolve(root, settings.baseline);
  return { settings, problems };
}
