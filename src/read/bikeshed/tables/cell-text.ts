import { cachedByText } from '../../../base/cache.js';
import { IDL_LINK } from '../links.js';
import { decoded, isHidden, type Tag, tagAt } from '../markup/html.js';

export const TERM_LINK = /(?<!\\)\[=([^=|[\]]+)(?:\|([^=[\]]*))?=\]/g;

/** These change only how a cell looks. Any other may change what it says, as `<sup>` and `<del>` do. */
const PLAIN_TAGS = /^(?:a|abbr|b|br|code|div|em|i|mark|nobr|p|samp|span|strong|tt|u|var|wbr)$/;
const NAME_TAGS = /^(?:code|var|em|i)$/;

function lastPart(target: string): string {
  return target.slice(target.lastIndexOf('/') + 1).trim();
}

/** The markup's tags, and the texts before, between and after them. */
function split(markup: string): { tags: Tag[]; texts: string[] } {
  const [tags, texts] = [[] as Tag[], [] as string[]];
  let at = 0;
  for (const { index } of markup.matchAll(/<\/?[a-z]/g)) {
    if (index < at) continue;
    const tag = tagAt(markup, index);
    if (tag.broken) continue;
    texts.push(markup.slice(at, index));
    tags.push(tag);
    at = index + tag.length;
  }
  return { tags, texts: [...texts, markup.slice(at)] };
}

/** The first tag whose meaning for a cell is not known. */
export function strangeTag(markup: string): Tag | undefined {
  if (!markup.includes('<')) return undefined;
  return split(markup).tags.find((tag) => !PLAIN_TAGS.test(tag.name) || isHidden(tag));
}

function withoutTags(markup: string, named: (name: string) => string): string {
  const { tags, texts } = split(markup);
  let result = '';
  let nameEnd = -1;
  for (const [index, text] of texts.entries()) {
    const opener = tags[index - 1]?.name ?? '';
    const isName = index > nameEnd && NAME_TAGS.test(opener) && tags[index]?.name === opener;
    if (isName) nameEnd = index + 1;
    // A line break or a footnote must not join two numbers into one.
    const isApart = /^(?:br|div|p)$/.test(opener) || (/\d/.test(result.slice(-1)) && /^\d/.test(text));
    result += (isApart ? ' ' : '') + (isName ? named(text) : text);
  }
  return result;
}

function withoutMarkup(markup: string, quote: string): string {
  const named = (name: string): string => (/^["`]/.test(name) ? name : `${quote}${name}${quote}`);
  const unlinked = markup
    .replace(TERM_LINK, (_, target: string, shown?: string) => shown ?? lastPart(target))
    .replace(IDL_LINK, (_, target: string) => named(lastPart(target)));
  return withoutTags(unlinked, named)
    .replace(/(?<![\w*\\])\*([^\s*\\]+)\*(?![\w*])|\|(\w+)\||`([^`]+)`/g, (_, a, b, c) => named(a ?? b ?? c))
    .replace(/\s+/g, ' ')
    .replaceAll('\\*', '*')
    .trim()
    .replace(/&#?\w+;/g, decoded);
}

/** What a reader of the published page sees. */
export const shownText = cachedByText((markup): string => withoutMarkup(markup, ''));

/** The same, with each linked or emphasised name in backticks, so that no name is taken for a word. */
export const markedText = cachedByText((markup): string => withoutMarkup(markup, '`'));
