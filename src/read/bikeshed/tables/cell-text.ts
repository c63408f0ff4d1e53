import { decodeHTML } from 'entities/decode';
import { cachedByText } from '../../../base/cache.js';
import { IDL_LINK } from '../links.js';
import { isHidden, type Tag, tagAt } from '../markup/html.js';

export const TERM_LINK = /(?<!\\)\[=([^=|[\]]+)(?:\|([^=[\]]*))?=\]/g;

/** These tags only style a cell. Any other tag may change its meaning, as `<sup>` and `<del>` do. */
const PLAIN_TAGS = /^(?:a|abbr|b|br|code|div|em|i|mark|nobr|p|samp|span|strong|tt|u|var|wbr)$/;
const NAME_TAGS = /^(?:code|var|em|i)$/;

const lastPart = (target: string): string => target.slice(target.lastIndexOf('/') + 1).trim();

/** Splits markup into its tags and the texts before, between and after them. */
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

/** Finds the first tag that may change what a cell means, or that hides a part of it. */
export function unsupportedTag(markup: string): Tag | undefined {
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
    // Removing a tag must not join two numbers, so `1<br>2` becomes "1 2" and not "12".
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
    .replace(/&#?\w+;/g, (entity) => decodeHTML(entity));
}

/** Converts markup to the plain text that the published page shows. */
export const shownText = cachedByText((markup): string => withoutMarkup(markup, ''));

/** Like `shownText`, but puts linked and emphasised names in backticks, so that the parser can tell them from words. */
export const markedText = cachedByText((markup): string => withoutMarkup(markup, '`'));
