// Maps words to the token classes that the grammar matches, and tells which words are forms of one term. Some words are
// standard for tensors, and a document declares the others.
import { cachedByText } from '../base/cache.js';

/** Looks up a term that the document defines. Returns its token class and key, or undefined if steps cannot use it. */
export type TermResolver = (term: string, scope?: string) => { word: string; key: string } | undefined;

/** The `word` and `target` of the token for a dictionary member or an internal slot. */
export interface Role {
  readonly word: string;
  readonly target?: string;
}

/** The standard phrases for each token class. They have this meaning in any document, linked or not. */
const FIELD_PHRASES: Readonly<Record<string, readonly string[]>> = {
  '<descriptor>': ['descriptor'],
  '<shape>': ['shape', 'shapes'],
  '<rank>': ['rank', 'ranks'],
  '<type>': ['dataType', 'dataTypes', 'data type', 'data types'],
  '<count>': ['element count'],
  '<allowed-types>': ['allowed data types', 'allowed data type', 'allowed dataTypes', 'allowed types'],
  '<allowed-ranks>': ['allowed ranks', 'allowed rank'],
  '<output>': ['output tensor', 'output operand'],
  '<node>': ['operator', 'platform operator'],
  '<can-build>': ['can build'],
  '<cannot-build>': ['can not build'],
  '<validate>': ['validating operand', 'validate operand', 'validating operands'],
  '<realm>': ['relevant realm'],
  '<dimension>': ['valid dimension', 'valid dimensions'],
};

/** Prepositions, quantifiers and the like. They can change the meaning, so none is skipped as part of a name. */
export const FUNCTION_WORDS: ReadonlySet<string> = new Set(
  `a about above after again against all also an and another any as at be because before below between both but by down
  each either else empty equal even every everything except excluding first for from half if in including instead into
  it last least may more most neither never no none nor not nothing of off on once only onto or other otherwise
  out over per reverse reversed rounded rounding same should since so some such than that the these this those though
  through to todo twice under unless until up upon using when where whether which while whose with within without`.split(
    /\s+/,
  ),
);

/** The key of the term for casting a number. It is here so that a rule can know it without loading the grammar. */
export const CAST_TERM = 'cast';

export const NEGATION = /\bnot\b|n['’]t\b|\bcannot\b/;

export class Vocabulary {
  /** Maps each WebIDL name, in its original case, to the word that the grammar sees. */
  readonly names: Map<string, string> = new Map();
  /** Maps `Owner/name` to a token class, for the members that hold a tensor's data type or shape. */
  readonly members: Map<string, string> = new Map();
  /** Internal slots, by name. */
  readonly slots: Map<string, Role> = new Map();
  /** The terms for a node of the graph. A link that is scoped to one, such as `[=operator/input=]`, names an edge. */
  readonly nodeTerms: Set<string> = new Set(['operator']);
  /** Maps a token class, or the key of a defined term, to the names that a link to it may show. */
  readonly synonyms: Map<string, readonly string[]> = new Map([
    ['<rank>', ['number of dimensions', 'number of axes']],
    ['<shape>', ['dimensions']],
    ['<count>', ['number of elements']],
  ]);
  /** The phrases that begin with each word, the longest first. */
  readonly phrases: Map<string, readonly { words: readonly string[]; role: string }[]> = new Map();

  constructor(readonly resolve: TermResolver = () => undefined) {
    for (const [role, phrases] of Object.entries(FIELD_PHRASES)) {
      for (const phrase of phrases) this.addPhrase(phrase, role);
    }
  }

  /** Adds a phrase. It takes priority over an earlier entry with the same words. */
  addPhrase(phrase: string, role: string): void {
    const words = phrase.toLowerCase().split(' ');
    const [first = ''] = words;
    const known = [{ words, role }, ...(this.phrases.get(first) ?? [])];
    known.sort((a, b) => b.words.length - a.words.length);
    this.phrases.set(first, known);
    this.synonyms.set(role, [...(this.synonyms.get(role) ?? []), phrase]);
  }
}

const ARTICLES = new Set(['a', 'an', 'the']);

function stem(word: string): string {
  return word
    .replace(/ie[sd]$/, 'y')
    .replace(/(?<=..)(?:ing|ed|es|s|e)$/, '')
    .replace(/([a-z])\1$/, '$1');
}

/** Normalises a term, so that the inflections that Bikeshed accepts share a key: "create an X", "creating an X". */
export const termKey = cachedByText((term): string =>
  (term.toLowerCase().match(/[\p{L}\d]+/gu) ?? [])
    .filter((word, index) => index === 0 || !ARTICLES.has(word))
    .map(stem)
    .join(' '),
);

/** Matches a sign of arithmetic or logic, which `termKey` would drop. A hyphen or slash inside a word is not one. */
const SIGN = /[^\p{L}\d\s"'“”’`_.,(){}[\]\\/-]|(?<!\w)[/-]/u;
const CAMEL_CASE_BREAK = /(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g;
const keyOf = (text: string): string => termKey(text.replace(CAMEL_CASE_BREAK, ' '));

const ADVERB = /(?<!p)ly$|wise$/;
const LINKING_WORD = /^(?:an?|the|of|to|for|with|from|as|by|in|on)$/;
const wordsOf = (text: string): string[] =>
  text
    .replace(CAMEL_CASE_BREAK, ' ')
    .toLowerCase()
    .match(/[\p{L}\d]+/gu) ?? [];

/**
 * A short form keeps the order of a name's words, and its head: the verb of an algorithm, or else the last word. It
 * drops no word such as "and" or "twice".
 */
function isShortForm(text: string, name: string, role: string): boolean {
  const missing = wordsOf(text)
    .filter((word) => !/^(?:an?|the)$/.test(word))
    .map(termKey);
  const words = wordsOf(name);
  const dropped = words.filter((word) => !(termKey(word) === missing[0] && missing.shift()));
  const head = role === '<algorithm>' ? words.find((word) => !ADVERB.test(word)) : words.at(-1);
  const matters = (word: string): boolean => word === head || (FUNCTION_WORDS.has(word) && !LINKING_WORD.test(word));
  return missing.length === 0 && !dropped.some(matters);
}

/**
 * Whether `shown` is an inflection, a synonym or a short form of `name`, whose token class is `role`. A link is run as
 * its target, but readers see only its text, so the two must mean the same.
 */
export function isFormOf(shown: string, name: string, role: string, synonyms: Vocabulary['synonyms']): boolean {
  const text = shown.replace(/<\/?(?:code|em|i|b|strong|span)\b[^<>]*>/g, '').replace(/&nbsp;/g, ' ');
  if (SIGN.test(text) || NEGATION.test(text) !== NEGATION.test(name)) return false;
  const names = [name, ...(synonyms.get(role) ?? []), ...(synonyms.get(termKey(name)) ?? [])];
  const isText = (each: string): boolean => keyOf(each) === keyOf(text) || termKey(each) === termKey(text);
  if (names.some(isText)) return true;
  // A short form may name something else, as "rank" does for "allowed ranks", or "bias" for the member `recurrentBias`.
  if (role === '<member>' || role === '<string>' || [...synonyms.values()].flat().some(isText)) return false;
  return names.some((each) => isShortForm(text, each, role));
}
