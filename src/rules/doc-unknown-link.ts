import { didYouMean } from '../base/wording.js';
import type { Finding } from '../findings/finding.js';
import { rangeOf } from '../read/markdown/description.js';
import { type LinkTargets, linkedName } from '../read/markdown/link-targets.js';
import type { Passage } from './shared/passages.js';

const RULE = 'doc-unknown-link';
const REFUSED =
  'This link is written out as text, because its scheme is not http, https or mailto. ' +
  'To link to an operator or a glossary term, write `[text](#name)`.';

export function docUnknownLink(passage: Passage, targets: LinkTargets): Finding[] {
  const undefinedNames = passage.nodes('link').flatMap((node) => {
    const name = linkedName(node);
    if (name === undefined || targets.find(name) || passage.allows(RULE, name)) return [];
    const hint = didYouMean(name, [...passage.spec.glossary.keys(), ...targets.operators]);
    const message = `This links to \`${name}\`, which is no operator or glossary term.${hint} Correct the link, or define the term under \`glossary\` in optable.yaml.`;
    return passage.report(RULE, rangeOf(node), message);
  });
  return [...undefinedNames, ...passage.markdown.refusedLinks.flatMap((range) => passage.report(RULE, range, REFUSED))];
}
