// Tags, attributes and entities, as HTML's own tokenizer reads them.
import { type Token, type TokenHandler, Tokenizer } from 'parse5';
import { cachedByText } from '../../../base/cache.js';

export interface Tag {
  /** In lower case, as are the attributes' names. */
  readonly name: string;
  readonly attributes: ReadonlyMap<string, string>;
  readonly length: number;
  /** It lacks a quote or its `>`, and was read up to the first `>` or `<`. */
  readonly broken?: boolean;
}

const MAX_TAG_LENGTH = 4000;

/** Bikeshed takes each of these with or without `data-`. */
const SHORTHAND = /^data-(?:var-(?=ignore$))?(?=(?:dfn-for|dfn-type|link-for|link-type|lt|local-lt|algorithm|ignore)$)/;

const ignore = (): void => {};
const SILENT: TokenHandler = {
  onCharacter: ignore,
  onComment: ignore,
  onDoctype: ignore,
  onEndTag: ignore,
  onEof: ignore,
  onNullCharacter: ignore,
  onStartTag: ignore,
  onWhitespaceCharacter: ignore,
};

function firstTagIn(source: string): Tag | undefined {
  let tag: Tag | undefined;
  const onTag = ({ tagName: name, attrs }: Token.TagToken): void => {
    const attributes = new Map(attrs.map((each) => [each.name.replace(SHORTHAND, ''), each.value]));
    tag = { name, attributes, length: tokenizer.preprocessor.offset + 1 };
    tokenizer.pause();
  };
  const tokenizer = new Tokenizer({}, { ...SILENT, onStartTag: onTag, onEndTag: onTag });
  tokenizer.write(source, true);
  return tag;
}

const knownTagIn = cachedByText(firstTagIn);

/** Nearly every tag is short, and ends at its first `>`. */
const PLAIN_TAG = /<[^<>]{0,200}>/y;

/** Reads the start or end tag whose `<` is at `offset`. */
export function tagAt(text: string, offset: number): Tag {
  PLAIN_TAG.lastIndex = offset;
  const plain = knownTagIn(PLAIN_TAG.exec(text)?.[0] ?? '');
  if (plain) return plain;
  const ahead = text.slice(offset, offset + MAX_TAG_LENGTH);
  // A value may hold `<` and `>`, but a line that starts with a tag shows that this one ran away.
  const nextTag = ahead.search(/[\r\n][ \t]*<[a-z/]/i);
  const line = nextTag < 0 ? ahead : ahead.slice(0, nextTag);
  const tag = line.includes('>') ? firstTagIn(line) : undefined;
  if (tag) return tag;
  const [written = '', inside = ''] = /^(<[^<>]*)>?/.exec(ahead) ?? [];
  const mended = ['>', '">', "'>"].map((end) => firstTagIn(inside + end)).find(Boolean);
  return { name: '', attributes: new Map(), ...mended, length: written.length, broken: true };
}

/** What a character reference stands for. One that HTML lacks stands for itself. */
export function decoded(reference: string): string {
  let text = '';
  const add = ({ chars }: Token.CharacterToken): void => {
    text += chars;
  };
  new Tokenizer({}, { ...SILENT, onCharacter: add, onWhitespaceCharacter: add }).write(reference, true);
  return text;
}

export function hasClass({ attributes }: Pick<Tag, 'attributes'>, ...names: readonly string[]): boolean {
  const classes = attributes.get('class')?.split(/\s+/) ?? [];
  return classes.some((name) => names.includes(name));
}

export function isHidden({ attributes }: Tag): boolean {
  return (
    attributes.has('hidden') ||
    /display\s*:\s*none|visibility\s*:\s*hidden|line-through/i.test(attributes.get('style') ?? '')
  );
}
