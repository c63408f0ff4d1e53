import type { Span } from '../../base/source.js';
import type { Related } from '../../findings/finding.js';

export function inIdl({ span }: { readonly span: Span }): Related {
  return { span, message: 'WebIDL' };
}
