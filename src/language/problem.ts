import type { Span } from '../base/source.js';
import { inWords } from '../base/wording.js';
import type { Finding, Related, Severity } from '../findings/finding.js';

/** Takes each problem as it is found. The reader adds the operators that it affects. */
export type Problems = Finding[];

export function problem(
  rule: string,
  span: Span,
  message: string,
  more: { readonly severity?: Severity; readonly related?: readonly Related[] } = {},
): Finding {
  return { rule, severity: 'error', message, span, ops: [], ...more };
}

export function hasErrors(problems: readonly Finding[]): boolean {
  return problems.some(({ severity }) => severity === 'error');
}

const MAX_LISTED = 24;

/** Names in code style, as `a`, `b` or `c`. */
export function listed(names: Iterable<string>, conjunction = 'or'): string {
  const all = [...names];
  const shown = all.slice(0, MAX_LISTED).map((name) => `\`${name}\``);
  return inWords(all.length > MAX_LISTED ? [...shown, `${all.length - MAX_LISTED} more`] : shown, conjunction);
}
