// The words that stand for a thing that the grammar knows: those of the field, and those that a document declares.

/** A term that steps can run or test: its class of token, and its key. */
export type TermResolver = (term: string, scope?: string) => { word: string; key: string } | undefined;

/** The class of token for a member or a slot, and what that token's `target` is. */
export interface Role {
  readonly word: string;
  readonly target?: string;
}

interface KnownPhrase {
  readonly words: readonly string[];
  readonly role: string;
}

/** What these mean, linked or not, in any text on tensors and graphs. */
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

/** The words of English that relate, limit or count, and so can't be skipped as part of a name. */
export const FUNCTION_WORDS: ReadonlySet<string> = new Set(
  `a about above after again against all also an and another any as at be because before below between both but by down
  each either else empty equal even every everything except excluding first for from half if in including instead into
  it last least may more most neither never no none nor not nothing of off on once only onto or other otherwise
  out over per reverse reversed rounded rounding same should since so some such than that the these this those though
  through to todo twice under unless until up upon using when where whether which while whose with within without`.split(
    /\s+/,
  ),
);

export class Vocabulary {
  /** WebIDL's names, as they are spelt, and the word that the grammar sees for each. */
  readonly names: Map<string, string> = new Map();
  /** By `Owner/name`: the members that are a tensor's data type or shape. */
  readonly members: Map<string, string> = new Map();
  /** Internal slots, by name. */
  readonly slots: Map<string, Role> = new Map();
  /** The terms for a node of the graph. Whatever is defined for one of them only wires the graph. */
  readonly nodeTerms: Set<string> = new Set(['operator']);
  private readonly phrases = new Map<string, KnownPhrase[]>();

  constructor(readonly resolve: TermResolver = () => undefined) {
    for (const [role, phrases] of Object.entries(FIELD_PHRASES)) {
      for (const phrase of phrases) this.addPhrase(phrase, role);
    }
  }

  /** It takes the place of any earlier meaning. */
  addPhrase(phrase: string, role: string): void {
    const words = phrase.toLowerCase().split(' ');
    const [first = ''] = words;
    const known = [{ words, role }, ...this.phrasesFrom(first)];
    known.sort((a, b) => b.words.length - a.words.length);
    this.phrases.set(first, known);
  }

  /** The phrases that begin with a word, the longest first. */
  phrasesFrom(word: string): readonly KnownPhrase[] {
    return this.phrases.get(word) ?? [];
  }
}
