// Maps words to the token classes that the grammar matches. Some are standard for tensors, and a document declares more.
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

export const wordsIn = (text: string): string[] => text.toLowerCase().match(/[\p{L}\d]+/gu) ?? [];

/** Prepositions, quantifiers and the like. They can change the meaning, so none is skipped as part of a name. */
export const FUNCTION_WORDS: ReadonlySet<string> = new Set(
  wordsIn(`a about above after again against all also an and another any as at be because before below between both but
  by down each either else empty equal even every everything except excluding first for from half if in including
  instead into it last least may more most neither never no none nor not nothing of off on once only onto or other
  otherwise out over per reverse reversed rounded rounding same should since so some such than that the these this those
  though through to todo twice under unless until up upon using when where whether which while whose with within
  without`),
);

/** The key of the term for casting a number. It is here so that a rule can know it without loading the grammar. */
export const CAST_TERM = 'cast';

export const ARTICLE = /^(?:an?|the)$/;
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

function stem(word: string): string {
  return word
    .replace(/ie[sd]$/, 'y')
    .replace(/(?<=..)(?:ing|ed|es|s|e)$/, '')
    .replace(/([a-z])\1$/, '$1');
}

/** Normalises a term, so that the inflections that Bikeshed accepts share a key: "create an X", "creating an X". */
export const termKey = cachedByText((term): string => {
  const words = wordsIn(term).filter((word, index) => index === 0 || !ARTICLE.test(word));
  return words.map(stem).join(' ');
});
