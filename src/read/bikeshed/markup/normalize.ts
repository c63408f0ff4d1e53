// Rewrites equivalent forms of markup into one, such as `<TD>` into `<td>`, so that the readers need to know only that.
import { decodeHTML } from 'entities/decode';
import { tagAt } from './html.js';

const ENTITY = /&(?:#\d{1,7}|#[xX][\da-fA-F]{1,6}|[A-Za-z][A-Za-z\d]{1,31});/;
/** Matches a tag name with capitals, but not a WebIDL type argument such as the `<T>` of `sequence<T>`. */
const UPPER_CASE_TAG = /<(?<!(?:sequence|Array|Promise) ?<)\/?(?=[a-z]*[A-Z])[A-Za-z]+\d?(?=[\s/>])/;
const LINK_TYPE = /!![a-z-]+(?=\s*(?:\||\}\}|=\]))/;
const COMBINING_ACCENT = /[A-Za-z][\u0300-\u036f]+/;
const MANUAL_LINK = /<[aA]\s[^<>]{1,300}>[^<>|[\]{}=]{1,200}<\/[aA]>/;

export const VARIANT_MARKUP = [ENTITY, MANUAL_LINK, UPPER_CASE_TAG, LINK_TYPE, COMBINING_ACCENT]
  .map(({ source }) => source)
  .join('|');

const ESCAPES = new Map(Object.entries({ '<': '&lt;', '>': '&gt;', '&': '&amp;' }));
const IDL_TYPE =
  /^(?:idl|argument|attribute|dict-member|dictionary|enum|enum-value|exception|interface|method|typedef)$/;

function normalizeEntity(entity: string): string {
  const text = decodeHTML(entity);
  // Characters that have a meaning in markup stay escaped, so that decoding them creates no new markup.
  return ESCAPES.get(text) ?? (/[|[\]{}_`\\#\r\n]/.test(text) ? entity : text);
}

/** Rewrites a link such as `<a for=list lt=size>length</a>` as Bikeshed's shorthand, `[=list/size|length=]`. */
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

/** Gives the normal form of a match of `VARIANT_MARKUP`. */
export function normalizeMarkup(written: string): string {
  if (written.startsWith('&')) return normalizeEntity(written);
  if (written.startsWith('!!')) return '';
  if (!written.startsWith('<')) return written.normalize();
  return written.endsWith('>') ? autolink(written) : written.toLowerCase();
}
