import type { Severity, Verdict } from '../../base/public-data.js';

export interface Rule {
  readonly severity: Severity;
  /** The best verdict left to an operator whose table or steps have this finding. Absent where it changes none. */
  readonly verdict?: Exclude<Verdict, 'passed'>;
  /** In definitions, it keeps `render` and `sync` from writing. */
  readonly stopsWriting?: boolean;
  /** It admits a limit of optable, so `--strict` lets it pass. */
  readonly passesStrict?: boolean;
  /** All its findings are merged into one, whatever their files. */
  readonly once?: boolean;
  /** The option of `check` without which nothing looks for it. */
  readonly onlyWith?: 'against' | 'spelling' | 'hints';
  /** A linked document stands in for that option. */
  readonly alsoLinked?: boolean;
  /** Its row in docs/rules.md, in Markdown. */
  readonly manual: string;
}

/** A section of docs/rules.md. */
export interface RuleGroup {
  readonly title: string;
  readonly introduction?: string;
  readonly rules: Readonly<Record<string, Rule>>;
}

export const ERROR = { severity: 'error', verdict: 'failed', stopsWriting: true } as const;
export const WARNING = { severity: 'warning' } as const;
export const HINT = { severity: 'hint', onlyWith: 'hints' } as const;
