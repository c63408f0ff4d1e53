import { linkTargets } from '../markdown/link-targets.js';
import type { Finding } from '../model/finding.js';
import type { Specification } from '../model/specification.js';
import { docCopied } from './doc-copied.js';
import { docMissing } from './doc-missing.js';
import { docSpelling } from './doc-spelling.js';
import { docTooLarge } from './doc-too-large.js';
import { docUnknownLink } from './doc-unknown-link.js';
import { docUnknownName } from './doc-unknown-name.js';
import { passagesOf } from './docs/passages.js';

/** Where descriptions have drifted from their definitions. Spelling is checked only with `isWord`. */
export function documentationFindings(spec: Specification, isWord?: (word: string) => boolean): Finding[] {
  const all = passagesOf(spec);
  const passages = all.filter(({ tooLarge }) => !tooLarge);
  const targets = linkTargets(spec);
  return [
    ...all.flatMap(docTooLarge),
    ...passages.flatMap((passage) => docUnknownName(spec, passage, targets)),
    ...passages.flatMap((passage) => docUnknownLink(spec, passage, targets)),
    ...docCopied(spec, passages, targets),
    ...(isWord ? docSpelling(spec, passages, targets, isWord) : []),
    ...docMissing(spec),
  ];
}
