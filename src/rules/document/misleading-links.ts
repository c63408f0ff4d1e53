import { remember } from '../../base/collections.js';
import { termKey } from '../../english/term-key.js';
import { type Finding, newFinding } from '../../findings/finding.js';
import type { Declared } from '../../read/bikeshed/declared.js';
import { membersOf } from '../../read/bikeshed/idl/declarations.js';
import { tagAt } from '../../read/bikeshed/markup/html.js';
import { sectionOf } from '../../read/bikeshed/outline.js';
import { DFN, linkingOf } from '../../read/bikeshed/prose/parse/find-definitions.js';

/** `[=owner/name|shown=]` or `{{owner/name|shown}}`. */
const LINK = /(?<!\\)(?:\[=([^=|[\]]{1,200})(?:\|([^=[\]]{1,200}))?=\]|\{\{([^{}|]{1,200})(?:\|([^{}]{1,200}))?\}\})/g;

interface Link {
  readonly isTerm: boolean;
  readonly owner: string;
  readonly name: string;
  readonly shown?: string;
  readonly start: number;
  readonly end: number;
}

function linksIn(text: string): Link[] {
  return [...text.matchAll(LINK)].map(({ 0: whole, 1: term, 2: termText, 3: idl = '', 4: idlText, index }) => {
    const path = (term ?? idl).trim();
    const slash = path.lastIndexOf('/');
    return {
      isTerm: term !== undefined,
      owner: path.slice(0, Math.max(0, slash)),
      name: path.slice(slash + 1),
      shown: (termText ?? idlText)?.trim(),
      start: index,
      end: index + whole.length,
    };
  });
}

/** Whether the text only inflects the name, or leaves out some of a term's words or a method's arguments. */
function shortens(shown: string, { name, isTerm }: Link): boolean {
  const words = termKey(name).split(' ');
  const kept = termKey(shown).split(' ');
  return isTerm
    ? kept.every((word) => words.includes(word))
    : kept[0] === words[0] && (name.includes('(') || kept.join() === words.join());
}

/** A link's text may be any words but the name of something else that could stand in its place. */
export function misleadingLinks({ outline, idl, sections }: Declared): Finding[] {
  const links = linksIn(outline.text);
  const distinct = [...new Map(links.map((link) => [`${link.isTerm} ${link.owner}/${link.name}`, link])).values()];
  const synonyms = [...outline.text.matchAll(DFN)]
    .filter(([whole]) => /\blt\s*=/.test(whole))
    .map(([whole, content = '']) => linkingOf(content, tagAt(whole, 0).attributes).names.map(termKey));
  const rivalsOf = ({ isTerm, owner }: Link): string[] => [
    ...distinct.filter((other) => other.isTerm === isTerm && other.owner === owner).map(({ name }) => name),
    ...(isTerm ? [] : [...(idl.enums.get(owner) ?? []), ...membersOf(idl, owner).map(({ name }) => name)]),
  ];
  const verdicts = new Map<string, boolean>();
  const misleads = (link: Link, shown: string): boolean => {
    const [key, target] = [termKey(shown), termKey(link.name)];
    if (shortens(shown, link)) return false;
    if (synonyms.some((keys) => keys.includes(key) && keys.includes(target))) return false;
    return rivalsOf(link).some((name) => termKey(name) === key);
  };
  return links.flatMap((link) => {
    const { name, shown, start, end } = link;
    if (!shown || !remember(verdicts, outline.text.slice(start, end), () => misleads(link, shown))) return [];
    const span = { file: outline.file, start, end };
    const ops = sections.get(sectionOf(outline, span))?.map((operator) => operator.name) ?? [];
    const message = `The link reads “${shown}”, but leads to “${name}”, which is something else. Correct its target or its text.`;
    return [newFinding('misleading-link', span, message, { ops })];
  });
}
