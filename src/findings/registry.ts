// Every rule id, with its severity and its effects, grouped as in docs/rules.md. The code of a rule is in `rules/`,
// under its id.

import type { Severity, Verdict } from '../base/public-data.js';

export interface Rule {
  readonly severity: Severity;
  /** An operator with this finding in its table or steps gets this verdict, or a worse one from another finding. */
  readonly verdict?: Exclude<Verdict, 'passed'>;
  /** Whether this finding in a definition keeps `render` and `sync` from writing. */
  readonly stopsWriting?: boolean;
  /** The finding reports a limit of optable and not a fault in the source, so `--strict` does not fail on it. */
  readonly passesStrict?: boolean;
  /** Whether all findings of this rule are merged into one, even across files. */
  readonly once?: boolean;
  /** The rule runs only with this option of `check`. */
  readonly onlyWith?: 'against' | 'support' | 'spelling' | 'hints';
  /** Whether the rule also runs without that option, if the definitions link a document. */
  readonly alsoLinked?: boolean;
}

const ERROR: Rule = { severity: 'error', verdict: 'failed', stopsWriting: true };
const ERROR_WITHOUT_VERDICT: Rule = { severity: 'error', stopsWriting: true };
const ERROR_ELSEWHERE: Rule = { severity: 'error', stopsWriting: false };
const WARNING: Rule = { severity: 'warning' };
const LIMITATION: Rule = { severity: 'warning', passesStrict: true };
const UNREAD: Rule = { severity: 'warning', verdict: 'unread', passesStrict: true };
const UNDECIDED: Rule = { severity: 'warning', verdict: 'undecided' };
const HINT: Rule = { severity: 'hint', onlyWith: 'hints' };

const ROWS = {
  'output-rank': ERROR,
  'output-type': ERROR,
  'output-count': ERROR,
  'never-accepted': ERROR,
  // The finding points at a cell, but the fault is a missing step, so the table can still be rendered.
  unenforced: { ...ERROR, stopsWriting: false },
  'step-fault': ERROR,
  decomposition: ERROR,
  'required-output': WARNING,
  'unused-argument': WARNING,
  undecided: UNDECIDED,
  'loose-cell': HINT,
  'large-output': { ...HINT, once: true },
  'idle-requirement': HINT,
  'unused-attribute': HINT,

  'required-limits': ERROR,
  'not-supported': { ...ERROR_ELSEWHERE, onlyWith: 'support' },
  example: ERROR_WITHOUT_VERDICT,
  'example-undecided': LIMITATION,

  'table-differs': { ...ERROR, onlyWith: 'against' },
  'steps-differ': { ...ERROR, onlyWith: 'against', alsoLinked: true },
  'data-types-differ': ERROR_ELSEWHERE,

  'unknown-name': ERROR,
  'wrong-arguments': ERROR,
  'unused-variable': WARNING,
  'input-limit': ERROR,
  'overwritten-option': WARNING,
  'redeclared-variable': WARNING,
  'skipped-argument': WARNING,
  'set-past-end': WARNING,
  'changed-argument': UNDECIDED,
  'shared-value': UNDECIDED,
  'unreachable-step': WARNING,
  'missing-case': WARNING,
  'ambiguous-step': WARNING,
  'wrong-cast': ERROR,
  'defined-twice': ERROR,
  'wrong-guard': ERROR,
  'named-dimension': { ...UNDECIDED, passesStrict: true },
  'unread-step': UNREAD,

  miswired: ERROR,
  'odd-first-step': WARNING,
  'operand-not-validated': WARNING,
  'odd-exception': WARNING,
  'odd-operator-name': WARNING,
  'argument-not-recorded': WARNING,
  'operand-not-connected': WARNING,
  'odd-operand-order': WARNING,
  'result-not-connected': WARNING,
  'range-not-enforced': WARNING,
  'odd-options': WARNING,

  signature: ERROR,
  'table-structure': ERROR,
  'unclosed-markup': ERROR,
  'merge-conflict': ERROR,
  'include-failed': ERROR,
  'unread-markup': UNREAD,
  'stray-indent': WARNING,
  'idl-syntax': ERROR,
  'idl-default': ERROR,
  'unread-idl': UNREAD,
  'lost-operator': ERROR,
  'doc-result': WARNING,
  'foreign-link': WARNING,
  'misleading-link': WARNING,
  'not-a-specification': ERROR,

  emulation: WARNING,
  'code-example': WARNING,
  'untested-emulation': LIMITATION,

  'yaml-syntax': ERROR,
  'text-cut': WARNING,
  'step-syntax': ERROR,
  'call-syntax': ERROR_WITHOUT_VERDICT,
  'unknown-key': ERROR,
  'missing-key': ERROR,
  'invalid-value': ERROR,
  'invalid-cell': ERROR,
  'invalid-name': ERROR,
  'duplicate-name': ERROR,
  'same-as-cycle': ERROR,
  'recursive-function': ERROR,
  'unknown-format': ERROR,
  'no-operators': ERROR,

  'doc-unknown-name': WARNING,
  'doc-unknown-link': WARNING,
  'doc-rank': WARNING,
  'doc-type': WARNING,
  'doc-copied': WARNING,
  'doc-spelling': { ...WARNING, onlyWith: 'spelling' },
  'doc-missing': WARNING,

  'table-unmatched': WARNING,
  'not-imported': WARNING,
  'required-by-accident': WARNING,
  'not-written': ERROR_WITHOUT_VERDICT,
  'not-drafted': ERROR_WITHOUT_VERDICT,
  template: ERROR_WITHOUT_VERDICT,
  'stale-baseline': WARNING,
  'not-checked': ERROR_WITHOUT_VERDICT,
} satisfies Record<string, Rule>;

/** Baselines store ids, so a released id must keep its meaning. A new kind of fault gets a new id. */
export type RuleId = keyof typeof ROWS;

export const RULES: Readonly<Record<RuleId, Rule>> = ROWS;
