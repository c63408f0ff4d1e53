import type { Finding } from '../../findings/finding.js';
import { newFinding } from '../../findings/finding.js';
import type { Specification } from '../../model/specification.js';
import { MAX_DESCRIPTION_LENGTH, MAX_DESCRIPTION_NESTING } from '../../read/markdown/description.js';
import { linkTargets } from '../../read/markdown/link-targets.js';
import { docCopied } from './doc-copied.js';
import { docMissing } from './doc-missing.js';
import { type Dictionary, docSpelling } from './doc-spelling.js';
import { docUnknownLink } from './doc-unknown-link.js';
import { docUnknownName } from './doc-unknown-name.js';
import type { Passage } from './passages.js';
import { passagesOf } from './passages.js';

/** Where descriptions have drifted from their definitions. Spelling is checked only with `dictionary`. */
export function documentationFindings(spec: Specification, dictionary?: Dictionary): Finding[] {
  const all = passagesOf(spec);
  const passages = all.filter(({ tooLarge }) => !tooLarge);
  const targets = linkTargets(spec);
  return [
    ...all.flatMap(docTooLarge),
    ...passages.flatMap((passage) => docUnknownName(spec, passage, targets)),
    ...passages.flatMap((passage) => docUnknownLink(spec, passage, targets)),
    ...docCopied(spec, passages, targets),
    ...(dictionary ? docSpelling(spec, passages, targets, dictionary) : []),
    ...docMissing(spec),
  ];
}

function docTooLarge({ tooLarge, source, ops }: Passage): Finding[] {
  if (!tooLarge) return [];
  const message =
    `This text is past the limit of ${MAX_DESCRIPTION_LENGTH} characters or ${MAX_DESCRIPTION_NESTING} levels of nesting. ` +
    'Shorten it, or link to a page that holds the rest.';
  return [newFinding('input-limit', source.spanOf(0, 1), message, { ops, inText: true })];
}
