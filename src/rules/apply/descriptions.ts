import type { Finding } from '../../findings/finding.js';
import type { Specification } from '../../model/specification.js';
import { linkTargets } from '../../read/markdown/link-targets.js';
import { docCopied } from '../doc-copied.js';
import { docMissing } from '../doc-missing/definitions.js';
import { docRank } from '../doc-rank.js';
import { type Dictionary, docSpelling } from '../doc-spelling.js';
import { docType } from '../doc-type.js';
import { docUnknownLink } from '../doc-unknown-link.js';
import { docUnknownName } from '../doc-unknown-name/definitions.js';
import { inputLimit } from '../input-limit.js';
import { describedOperands, passagesOf } from '../shared/passages.js';

/** Compares the definitions' descriptions with their operators. Spelling is checked only with `dictionary`. */
export function documentationFindings(spec: Specification, dictionary?: Dictionary): Finding[] {
  const all = passagesOf(spec);
  const passages = all.filter(({ markdown }) => !markdown.tooLarge);
  const targets = linkTargets(spec);
  return [
    ...all.flatMap(inputLimit),
    ...passages.flatMap((passage) => [...docUnknownName(passage, targets), ...docUnknownLink(passage, targets)]),
    ...passages.flatMap(describedOperands).flatMap((described) => [...docRank(described), ...docType(described)]),
    ...docCopied(passages, targets),
    ...(dictionary ? docSpelling(spec, passages, dictionary) : []),
    ...docMissing(spec),
  ];
}
