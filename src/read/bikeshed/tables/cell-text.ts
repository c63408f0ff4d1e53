import { parseFragment } from 'parse5';
import { IDL_LINK } from '../links.js';

export const TERM_LINK = /(?<!\\)\[=([^=|[\]]+)(?:\|([^=[\]]*))?=\]/g;

function lastPart(target: string): string {
  return target.slice(target.lastIndexOf('/') + 1).trim();
}

function withoutMarkup(markup: string, quote: string): string {
  const named = (name: string): string => (name.startsWith('"') ? name : `${quote}${name}${quote}`);
  return markup
    .replace(TERM_LINK, (_, target: string, shown?: string) => shown ?? lastPart(target))
    .replace(IDL_LINK, (_, target: string) => named(lastPart(target.replace(/!!.*/s, ''))))
    .replace(/<(code|var|em|i)>([^<>]*)<\/\1>/g, (_, _tag, name: string) => named(name))
    .replace(/(?<![\w*\\])\*([^\s*\\]+)\*(?![\w*])|\|(\w+)\||`([^`]+)`/g, (_, a, b, c) => named(a ?? b ?? c))
    .replace(/<\/?[a-z][^<>]*>/gi, '')
    .replace(/\s+/g, ' ')
    .replaceAll('\\*', '*')
    .trim()
    .replace(/&#?\w+;/g, (entity) => (parseFragment(entity).childNodes[0] as { value?: string }).value ?? '');
}

/** What a reader of the published page sees. */
export function shownText(markup: string): string {
  return withoutMarkup(markup, '');
}

/** The same, with each linked or emphasised name in backticks, so that no name is taken for a word. */
export function markedText(markup: string): string {
  return withoutMarkup(markup, '`');
}
