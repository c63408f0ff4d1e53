// Reads single tags with parse5's tokenizer, so that they follow HTML's rules.
import { type Token, Tokenizer } from 'parse5';
import { cachedByText } from '../../../base/cache.js';

export interface Tag {
  /** The tag's name. It and the names of the attributes are in lower case. */
  readonly name: string;
  readonly attributes: ReadonlyMap<string, string>;
  readonly length: number;
  /** The tag is missing a closing quote or its `>`, so it was read only up to the first `>` or `<`. */
  readonly broken?: boolean;
}

const MAX_TAG_LENGTH = 4000;

/** Matches the `data-` prefix of attributes that Bikeshed accepts with or without it, such as `data-dfn-for`. */
const DATA_PREFIX =
  /^data-(?:var-(?=ignore$))?(?=(?:dfn-for|dfn-type|link-for|link-type|lt|local-lt|algorithm|ignore)$)/;

const ignore = (): void => {};
const IGNORE_TEXT = { onCharacter: ignore, onNullCharacter: ignore, onWhitespaceCharacter: ignore };
const IGNORE_OTHERS = { ...IGNORE_TEXT, onComment: ignore, onDoctype: ignore, onEof: ignore };

function firstTagIn(source: string): Tag | undefined {
  let tag: Tag | undefined;
  const onTag = ({ tagName: name, attrs }: Token.TagToken): void => {
    const attributes = new Map(attrs.map((each) => [each.name.replace(DATA_PREFIX, ''), each.value]));
    tag = { name, attributes, length: tokenizer.preprocessor.offset + 1 };
    tokenizer.pause();
  };
  const tokenizer = new Tokenizer({}, { ...IGNORE_OTHERS, onStartTag: onTag, onEndTag: onTag });
  tokenizer.write(source, true);
  return tag;
}

const cachedFirstTagIn = cachedByText(firstTagIn);

/** Nearly every tag is short and ends at its first `>`, so that case is tried first and is cached. */
const PLAIN_TAG = /<[^<>]{0,200}>/y;

/** Reads the start or end tag whose `<` is at `offset`. */
export function tagAt(text: string, offset: number): Tag {
  PLAIN_TAG.lastIndex = offset;
  const plain = cachedFirstTagIn(PLAIN_TAG.exec(text)?.[0] ?? '');
  if (plain) return plain;
  const ahead = text.slice(offset, offset + MAX_TAG_LENGTH);
  // An attribute value may contain `<` and `>`. But if a later line starts with a tag, assume a missing quote and stop.
  const nextTag = ahead.search(/[\r\n][ \t]*<[a-z/]/i);
  const line = nextTag < 0 ? ahead : ahead.slice(0, nextTag);
  const tag = line.includes('>') ? firstTagIn(line) : undefined;
  if (tag) return tag;
  const [written = '', inside = ''] = /^(<[^<>]*)>?/.exec(ahead) ?? [];
  const repaired = ['>', '">', "'>"].map((end) => firstTagIn(inside + end)).find(Boolean);
  return { name: '', attributes: new Map(), ...repaired, length: written.length, broken: true };
}

export function hasClass({ attributes }: Pick<Tag, 'attributes'>, ...names: readonly string[]): boolean {
  const classes = attributes.get('class')?.split(/\s+/) ?? [];
  return classes.some((name) => names.includes(name));
}

export function isHidden({ attributes }: Tag): boolean {
  const style = attributes.get('style') ?? '';
  return attributes.has('hidden') || /display\s*:\s*none|visibility\s*:\s*hidden|line-through/i.test(style);
}
