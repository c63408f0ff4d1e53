import { groupBy } from '../base/collections.js';
import { spanAt } from '../base/source.js';
import { namesIn } from '../read/bikeshed/idl/declarations.js';
import { sectionOf } from '../read/bikeshed/outline.js';
import { documentRule } from './shared/document.js';

/** Matches `[=Owner/term=]`, `{{Owner/member}}`, or `{{Owner}}` alone. */
const LINK = /(?<!\\)(?:\[=|\{\{)(\w+)(?:\/([^=|{}()/]+))?(?=[=|}])[^=}]*(?:=\]|\}\})/g;

/**
 * Reports a link in an operator's section to another interface's member, if the tensor or the builder has a member of
 * that name. The link is accepted if the section also links that interface itself, or an operator there takes it.
 */
export const foreignLink = documentRule('foreign-link', ({ outline, idl, api, methods, sections, report }) => {
  const links = [...outline.text.matchAll(LINK)].flatMap(({ 0: text, 1: owner = '', 2: member, index }) =>
    idl.interfaces.has(owner) ? { owner, member, span: spanAt(outline.file, index, index + text.length) } : [],
  );
  const own = [api.tensor, ...api.owners];
  const known = new Set([
    ...links.map(({ owner, member }) => `${owner}/${member}`),
    ...own.flatMap((owner) => idl.interfaces.get(owner)?.attributes.map(({ name }) => `${owner}/${name}`) ?? []),
  ]);
  for (const [section, inSection] of groupBy(links, ({ span }) => sectionOf(outline, span))) {
    const ops = sections.get(section)?.map(({ name }) => name) ?? [];
    const taken = ops.flatMap((op) => methods.get(op)?.args.flatMap(({ type }) => namesIn(type)) ?? []);
    const expected = new Set([...own, ...taken, ...inSection.flatMap(({ owner, member }) => (member ? [] : owner))]);
    for (const { owner, member, span } of inSection) {
      const meant = own.find((candidate) => known.has(`${candidate}/${member}`));
      if (ops.length === 0 || expected.has(owner) || !meant) continue;
      const message = `The link leads to \`${owner}/${member}\`, but this section has no \`${owner}\`. Link \`${meant}/${member}\`.`;
      report(span, message, { ops });
    }
  }
});
