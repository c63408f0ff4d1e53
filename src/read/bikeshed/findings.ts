import type { Span } from '../../base/source.js';
import { inWords } from '../../base/wording.js';
import type { Finding, Related } from '../../findings/finding.js';

export function error(
  rule: string,
  span: Span,
  ops: readonly string[],
  message: string,
  ...related: Related[]
): Finding {
  return { rule, severity: 'error', message, span, ops, ...(related.length > 0 && { related }) };
}

export function inIdl({ span }: { readonly span: Span }): Related {
  return { span, message: 'WebIDL' };
}

/** `a`, `b` and `c` */
export function listOf(names: readonly string[]): string {
  const quoted = names.map((name) => `\`${name}\``);
  return inWords(quoted, 'and');
}

/** Where `word` first stands in `span`, or else all of `span`. */
export function wordIn(span: Span, word: string): Span {
  const { file, start, end } = span;
  const whole = new RegExp(`(?<!\\w)${word.replace(/\W/g, '\\$&')}(?!\\w)`);
  const offset = file.text.slice(start, end).search(whole);
  return offset < 0 ? span : { file, start: start + offset, end: start + offset + word.length };
}
