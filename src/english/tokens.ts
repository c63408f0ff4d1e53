import { cached } from '../base/cache.js';
import { copyOf } from '../base/collections.js';
import { type Span, spanAt } from '../base/source.js';
import { isFormOf } from './link-text.js';
import type { Vocabulary } from './vocabulary.js';

export interface Token {
  /** What the grammar matches: a word in lower case, a sign, or a class such as `<variable>`. */
  readonly word: string;
  /** The token's text as it appears on the published page. */
  readonly text: string;
  readonly span: Span;
  /** A member's dictionary, a string's enum, a link's address, or the key of a defined term. */
  readonly target?: string;
  /** The scope of a link, such as `set` in `[=set/Append=]`. */
  readonly scope?: string;
  /** Set for a variable with a missing bar, such as `|input`. */
  readonly unclosed?: boolean;
  /** Set for a link whose text doesn't mean the same as its target. */
  readonly mislink?: { readonly shown: string; readonly name: string };
}

/** Joins patterns into one that tries them in order. Only `flags` applies, and not the flags of each. */
export function oneOf(flags: string, patterns: readonly RegExp[]): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join('|'), flags);
}

const LEXEME = oneOf('', [
  /\|(?<variable>\w(?:[\w -]{0,80}\w)?)\||<var\b[^<>]{0,80}>(?<tagged>[^<]{1,80})<\/var>/,
  /\|(?<unclosed>[A-Za-z_]\w*)|(?<unopened>[A-Za-z_]\w{0,80})\|(?!\w)/,
  /\[=(?<term>[^=]{1,200})=\]|<a>(?<anchored>[^<]{1,200})<\/a>/,
  /\{\{(?<idl>[^{}]{1,200})\}\}/,
  /\[(?<caption>[^[\]]{1,200})\]\(#(?<address>[^()\s]{0,200})\)/,
  /<a\s+href=["']?#(?<href>[^"'<>\s]{0,200})["']?>[^<]{0,200}<\/a>|\[\[#(?<section>[^|\]]{1,200})[^\]]{0,200}\]\]/,
  /["“](?<string>[^"“”]{0,200})["”]/,
  /(?<skipped><\/?(?:code|em|i|b|strong|span|p|br|dd|dt|dfn)\b[^<>]{0,200}>|`|&nbsp;)/,
  // A remark that begins "(e.g." or "(i.e." is skipped, unless a word in it suggests an instruction or a condition.
  /(?<aside>\((?:e\.g\.|i\.e\.)(?:(?!\b(?:throws?|return|let|set|append|remove|unless|if|when|only|must|except|round\w+)\b)[^()]){0,300}\))/,
  /\*{1,2}(?<emphasis>[A-Za-z][A-Za-z ]{0,80})\*{1,2}/,
  /(?<number>\d+(?:\.\d+)?(?:e[+-]?\d+)?)(?![A-Za-z])/,
  /(?<word>[A-Za-z\d]+(?:_[A-Za-z\d]+)*(?:-[A-Za-z]+)*(?:(?<=n)['’]t)?)/,
  /['’]s\b|&[lg]t;=|&\w{1,10};|[<>!=]=|\S/,
]);

/** `LEXEME` without its named groups. It finds lexemes faster, since filling in the groups is slow. */
const LEXEMES = new RegExp(LEXEME.source.replace(/\(\?<\w+>/g, '(?:'), 'g');

/** Other spellings of the words and signs that the grammar uses. Entities other than these are decoded by now. */
const SPELLINGS = new Map(
  Object.entries({
    "'s": ['’s', "'", '’'],
    "it 's": ['its', 'their'],
    is: ['was'],
    are: ['were'],
    it: ['they', 'them'],
    'is not': ["isn't"],
    'are not': ["aren't"],
    'does not': ["doesn't", "don't"],
    'can not': ['cannot', "can't"],
    '<': ['&lt;'],
    '>': ['&gt;'],
    '<=': ['≤', '&lt;='],
    '>=': ['≥', '&gt;='],
    '!=': ['≠'],
    '=': ['=='],
    '*': ['×'],
    '/': ['÷'],
    '-': ['−', '–'],
    squared: ['²'],
    cubed: ['³'],
    infinity: ['∞'],
  }).flatMap(([words, spellings]) => spellings.map((spelling) => [spelling, words.split(' ')] as const)),
);

export function joined(first: Span, last: Span): Span {
  return spanAt(first.file, first.start, last.end);
}

/** The span from the first of these tokens to the last. There must be at least one. */
export function spanOver(tokens: readonly Token[]): Span {
  return joined((tokens[0] as Token).span, (tokens.at(-1) as Token).span);
}

function wordsOf(text: string, span: Span, { names }: Vocabulary): Token[] {
  // An ordinary word keeps its meaning, even if the WebIDL has a type of that name.
  if (/^[a-z]+$/.test(text) && !SPELLINGS.has(text)) return [{ word: text, text, span }];
  return (text.match(/\S+/g) ?? ['']).flatMap((written) => {
    const word = names.get(written) ?? written.toLowerCase();
    const words = SPELLINGS.get(word.replace('n’t', "n't")) ?? [word];
    return words.map((part) => ({ word: part, text: words.length > 1 ? part : written, span }));
  });
}

function withLinkText(token: Token, name: string, shown: string | undefined, { synonyms }: Vocabulary): Token {
  return !shown || isFormOf(shown, name, token.word, synonyms) ? token : { ...token, mislink: { shown, name } };
}

function termTokens(link: string, span: Span, vocabulary: Vocabulary): Token[] {
  const [path = '', shown] = link.split(/\|(.*)/s).map((part) => part.trim().replace(/\s+/g, ' '));
  const slash = path.indexOf('/');
  const scope = slash > 0 ? path.slice(0, slash) : undefined;
  const term = path.slice(slash + 1);
  const text = shown ?? term;
  const linked = (token: Token): Token[] => [withLinkText(token, term, shown, vocabulary)];
  if (scope !== undefined && vocabulary.nodeTerms.has(scope))
    return linked({ word: '<wire>', text, span, target: term.replace(/s$/, '') });
  const [known, ...more] = withPhrases(wordsOf(term, span, vocabulary), vocabulary);
  if (known?.word.startsWith('<') && more.length === 0) return linked({ ...known, text });
  // A slash may be part of the term instead of ending a scope, so the whole link is tried too.
  const defined = vocabulary.resolve(term, scope) ?? (scope === undefined ? undefined : vocabulary.resolve(path));
  if (defined) return linked({ word: defined.word, text, span, target: defined.key });
  return wordsOf(text, span, vocabulary).map((token) => ({ ...token, scope }));
}

function idlTokens(owner: string | undefined, text: string, span: Span, vocabulary: Vocabulary): Token[] {
  const slot = /^\\?\[\[(\w+)\]\]$/.exec(text)?.[1];
  if (slot !== undefined) return [{ word: '<slot>', ...vocabulary.slots.get(slot), text, span }];
  if (/^".*"$/.test(text)) return [{ word: '<string>', text: text.slice(1, -1), span, target: owner }];
  const named = vocabulary.names.get(text);
  if (!owner) return named ? [{ word: named, text, span }] : wordsOf(text, span, vocabulary);
  const role = vocabulary.members.get(`${owner}/${text}`);
  return [role ? { word: role, text, span } : { word: '<member>', text, span, target: owner }];
}

function withPhrases(tokens: readonly Token[], vocabulary: Vocabulary): Token[] {
  const result: Token[] = [];
  for (let at = 0; at < tokens.length; at++) {
    const token = tokens[at] as Token;
    const isAhead = (word: string, index: number): boolean => tokens[at + index]?.word === word;
    const phrase = vocabulary.phrases.get(token.word)?.find(({ words }) => words.every(isAhead));
    if (!phrase) {
      result.push(token);
      continue;
    }
    const parts = tokens.slice(at, at + phrase.words.length);
    const text = parts.map((part) => part.text).join(' ');
    result.push({ ...parts.find(({ mislink }) => mislink), word: phrase.role, text, span: spanOver(parts) });
    at += parts.length - 1;
  }
  return result;
}

function tokensOf(lexeme: string, span: Span, vocabulary: Vocabulary): Token[] {
  const groups = LEXEME.exec(lexeme)?.groups ?? {};
  const variable = groups.variable ?? groups.tagged;
  if (variable) return [{ word: '<variable>', text: variable, span }];
  const term = groups.term ?? groups.anchored;
  if (term) return termTokens(term, span, vocabulary);
  if (groups.idl) {
    const [, owner, name = '', shown] = /^(?:([^/|]*)\/)?([^|]*)(?:\|(.*))?/s.exec(groups.idl.trim()) ?? [];
    return idlTokens(owner, name, span, vocabulary).map((token) => withLinkText(token, name, shown, vocabulary));
  }
  if (groups.number) return [{ word: '<number>', text: groups.number, span }];
  if (groups.string !== undefined) {
    const [, owner, linked] = /^\{\{(?:([^/]*)\/)?(.*)\}\}$/.exec(groups.string) ?? [];
    return [{ word: '<string>', text: linked ?? groups.string.replace(/`|<\/?code>/g, ''), span, target: owner }];
  }
  const address = groups.address ?? groups.href ?? groups.section;
  if (address !== undefined) return [{ word: '<link>', text: groups.caption ?? 'the table', span, target: address }];
  const unclosed = groups.unclosed ?? groups.unopened;
  if (unclosed) return [{ word: '<variable>', text: unclosed, span, unclosed: true }];
  return groups.skipped || groups.aside ? [] : wordsOf(groups.emphasis ?? lexeme, span, vocabulary);
}

const BRACKETS = new Map(Object.entries({ '(': 1, '[': 1, '{': 1, '«': 1, ')': -1, ']': -1, '}': -1, '»': -1 }));

/** How a token changes the depth of brackets. */
export function nesting({ word }: Token): number {
  return BRACKETS.get(word) ?? 0;
}

/**
 * Joins the last three tokens if they are a number such as "8,192". It is not called inside brackets, where the comma
 * may separate two items.
 */
function joinThousands(tokens: Token[]): void {
  const [head, comma, tail] = tokens.slice(-3);
  if (head?.word !== '<number>' || comma?.word !== ',' || tail?.span.start !== head.span.end + 1) return;
  if (!/^\d{3}$/.test(tail.text)) return;
  tokens.splice(-3, 3, { ...head, text: head.text + tail.text, span: joined(head.span, tail.span) });
}

/** Caches the tokens of each lexeme. Their spans are those of its first occurrence, and `tokenize` replaces them. */
const lexicons = new WeakMap<Vocabulary, Map<string, readonly Token[]>>();

/** Splits a part of `text` into tokens. A link gives the same tokens as its words would, unless it names an algorithm. */
export function tokenize(text: string, { file, start, end }: Span, vocabulary: Vocabulary): Token[] {
  const tokens: Token[] = [];
  let depth = 0;
  const lexicon = cached(lexicons, vocabulary, () => new Map());
  for (const { 0: lexeme, index } of copyOf(text.slice(start, end)).matchAll(LEXEMES)) {
    const span = spanAt(file, start + index, start + index + lexeme.length);
    for (const first of cached(lexicon, lexeme, () => tokensOf(lexeme, span, vocabulary))) {
      const token = { ...first, span };
      // In a slip such as `|axis]`, the bracket was typed for the closing bar, so it is dropped.
      if (depth === 0 && nesting(token) < 0 && tokens.at(-1)?.unclosed) continue;
      depth += nesting(token);
      tokens.push(token);
      if (depth === 0 && token.word === '<number>') joinThousands(tokens);
    }
  }
  return withPhrases(tokens, vocabulary);
}

/** The words as they read on the published page. */
export function plainText(tokens: readonly Token[]): string {
  return tokens
    .map(({ word, text }) => (word === '<string>' ? `"${text}"` : text))
    .join(' ')
    .replace(/\bit 's\b/g, 'its')
    .replace(/ (?=['’]s|[,.:;)[\]])|(?<=[.([]) /g, '');
}
