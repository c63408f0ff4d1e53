import { resolve } from 'node:path';
import { didYouMean } from '../base/wording.js';
import { RANK_BOUND_LIMIT } from '../model/report.js';

export interface Settings {
  /** An absolute path, or false for none. Where it is absent, one is looked for. */
  readonly baseline?: string | false;
  readonly hints?: boolean;
  readonly spelling?: boolean;
  readonly maxRank?: number;
}

type Rule = readonly [expected: string, fits: (value: unknown) => boolean];

const SWITCH: Rule = ['true or false', (value) => typeof value === 'boolean'];

const RULES = new Map<string, Rule>([
  ['baseline', ['a path, or false', (value) => typeof value === 'string' || value === false]],
  ['hints', SWITCH],
  ['spelling', SWITCH],
  [
    'maxRank',
    [
      `a whole number from 0 to ${RANK_BOUND_LIMIT}`,
      (value) => Number.isInteger(value) && Number(value) >= 0 && Number(value) <= RANK_BOUND_LIMIT,
    ],
  ],
]);

/** The settings that are given and sound, and what is wrong with the others. */
export function readSettings(given: unknown, root: string): { settings: Settings; problems: string[] } {
  if (typeof (given ?? {}) !== 'object') return { settings: {}, problems: ['The settings must be an object.'] };
  const settings: Record<string, unknown> = {};
  const problems: string[] = [];
  for (const [name, value] of Object.entries(given ?? {})) {
    // Editors send these for a setting that was left blank.
    if (value === null || value === '') continue;
    const [expected, fits] = RULES.get(name) ?? [];
    // An editor keeps settings of its own in the same section, so only a near miss is a fault.
    const meant = fits ? '' : didYouMean(name, RULES.keys());
    if (meant) problems.push(`There is no setting \`${name}\`.${meant}`);
    else if (fits?.(value)) settings[name] = value;
    else if (fits)
      problems.push(`The setting \`${name}\` must be ${expected}, so ${JSON.stringify(value)} is ignored.`);
  }
  if (typeof settings.baseline === 'string') settings.baseline = resolve(root, settings.baseline);
  return { settings, problems };
}
