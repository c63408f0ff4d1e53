// Bikeshed has several ways to write one thing. The readers know one of each.
import { decoded, tagAt } from './html.js';

const ENTITY = /&(?:#\d{1,7}|#[xX][\da-fA-F]{1,6}|[A-Za-z][A-Za-z\d]{1,31});/;
/** WebIDL's `sequence<T>` is no tag. */
const UPPER_CASE_TAG = /<(?<!(?:sequence|Array|Promise) ?<)\/?(?=[a-z]*[A-Z])[A-Za-z]+\d?(?=[\s/>])/;
const LINK_TYPE = /!![a-z-]+(?=\s*(?:\||\}\}|=\]))/;
const SPLIT_ACCENT = /[A-Za-z][\u0300-\u036f]+/;
const MANUAL_LINK = /<[aA]\s[^<>]{1,300}>[^<>|[\]{}=]{1,200}<\/[aA]>/;

export const OTHER_SPELLING = [ENTITY, MANUAL_LINK, UPPER_CASE_TAG, LINK_TYPE, SPLIT_ACCENT]
  .map(({ source }) => source)
  .join('|');

const ESCAPES = new Map(Object.entries({ '<': '&lt;', '>': '&gt;', '&': '&amp;' }));
const IDL_TYPE =
  /^(?:idl|argument|attribute|dict-member|dictionary|enum|enum-value|exception|interface|method|typedef)$/;

function character(entity: string): string {
  const text = decoded(entity);
  // These are escaped so that they start no markup.
  return ESCAPES.get(text) ?? (/[|[\]{}_`\\#\r\n]/.test(text) ? entity : text);
}

/** `<a for=list lt=size>length</a>` is `[=list/size|length=]`. */
function autolink(link: string): string {
  const { attributes, length } = tagAt(link, 0);
  const shown = link.slice(length, -'</a>'.length);
  const names = [...attributes.keys()];
  const isIdl = [attributes.get('link-type') ?? '', ...names].some((name) => IDL_TYPE.test(name));
  const isPlain = (name: string): boolean =>
    /^(?:for|link-for|lt|link-type|dfn|spec)$/.test(name) || IDL_TYPE.test(name);
  if (!names.every(isPlain)) return `<a${link.slice(2, length)}${shown}</a>`;
  const owner = attributes.get('for') ?? attributes.get('link-for');
  const term = attributes.get('lt');
  const target = `${owner === undefined ? '' : `${owner.replace(/^\/$/, '')}/`}${term ? `${term}|` : ''}${shown}`;
  return isIdl ? `{{${target}}}` : `[=${target}=]`;
}

/** For a match of `OTHER_SPELLING`. */
export function usualSpelling(written: string): string {
  if (written.startsWith('&')) return character(written);
  if (written.startsWith('!!')) return '';
  if (!written.startsWith('<')) return written.normalize();
  return written.endsWith('>') ? autolink(written) : written.toLowerCase();
}
