import { spanAt } from '../base/source.js';
import { isFormOf } from '../english/link-text.js';
import { termKey } from '../english/vocabulary.js';
import { membersOf } from '../read/bikeshed/idl/declarations.js';
import { addSynonyms } from '../read/bikeshed/prose/vocabulary.js';
import { documentRule, opsInSection } from './shared/document.js';

/** Matches `[=owner/name|shown=]` or `{{owner/name|shown}}`. */
const LINK = /(?<!\\)(?:\[=[^=|[\]]{1,200}(?:\|[^=[\]]{1,200})?=\]|\{\{[^{}|]{1,200}(?:\|[^{}]{1,200})?\}\})/g;

interface Link {
  readonly isTerm: boolean;
  readonly owner: string;
  readonly name: string;
  readonly shown?: string;
}

function linkOf(written: string): Link {
  const parts = written.slice(2, -2).split(/\|(.*)/s, 2);
  const [path = '', shown] = parts.map((part) => part.trim());
  const slash = path.lastIndexOf('/');
  const owner = path.slice(0, Math.max(0, slash));
  return { isTerm: written.startsWith('['), owner, name: path.slice(slash + 1), shown };
}

/** Reports a link whose shown text is the name of another term, member or value with the same owner. */
export const misleadingLink = documentRule('misleading-link', (document) => {
  const { outline, idl, report } = document;
  const links = new Map([...new Set(outline.text.match(LINK))].map((written) => [written, linkOf(written)]));
  const distinct = [...links.values()];
  const synonyms = new Map<string, readonly string[]>();
  addSynonyms(synonyms, outline.text);
  const rivalsOf = ({ isTerm, owner }: Link): string[] => [
    ...distinct.filter((other) => other.isTerm === isTerm && other.owner === owner).map(({ name }) => name),
    ...(isTerm ? [] : [...(idl.enums.get(owner) ?? []), ...membersOf(idl, owner).map(({ name }) => name)]),
  ];
  const withoutArguments = (name: string): string => name.replace(/\(.*/s, '');
  const misleads = (link: Link, shown: string): boolean =>
    rivalsOf(link).some((name) => termKey(name) === termKey(shown)) &&
    !isFormOf(withoutArguments(shown), withoutArguments(link.name), link.isTerm ? '' : '<member>', synonyms);
  const faulty = new Map([...links].filter(([, link]) => link.shown && misleads(link, link.shown)));
  for (const { 0: written, index: start } of outline.text.matchAll(LINK)) {
    const { name, shown } = faulty.get(written) ?? {};
    if (!shown) continue;
    const span = spanAt(outline.file, start, start + written.length);
    const message = `The link reads “${shown}”, but leads to “${name}”, which is something else. Correct its target or its text.`;
    report(span, message, { ops: opsInSection(document, span) });
  }
});
