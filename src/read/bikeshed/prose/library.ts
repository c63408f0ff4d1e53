import { cached } from '../../../base/cache.js';
import { groupBy, remember } from '../../../base/collections.js';
import type { Span } from '../../../base/source.js';
import { parseTokens, Refusal, sentencesOf } from '../../../english/parse.js';
import type { Statement } from '../../../english/phrases.js';
import { withTypeNames } from '../../../english/recommended.js';
import { plainText, type Token, tokenize } from '../../../english/tokens.js';
import { NEGATION, type TermResolver, termKey, Vocabulary } from '../../../english/vocabulary.js';
import type { Declared } from '../declared.js';
import { BUILT_INS, type BuiltInTerm } from './built-ins.js';
import { type Formal, formalsOf } from './header.js';
import { assemble } from './parse/assemble.js';
import { type Definition, findDefinitions, findSentences } from './parse/find-definitions.js';
import { type Item, readStepList } from './parse/step-list.js';
import { strayText } from './parse/stray-text.js';
import { fillVocabulary, type TensorTypes } from './vocabulary.js';

const MAX_QUOTED_TOKENS = 30;
const SENTENCE_RULES = { relation: 'Relation', state: 'StateDefinition', sentence: 'PropertyDefinition' } as const;
const PROPERTIES = ['<rank>', '<shape>', '<type>', '<count>'];
const DENIALS: Readonly<Record<string, string>> = { '<state>': '<not-state>', '<can-build>': '<cannot-build>' };
const SLOT_USE = /\[\[(\w+)\]\]/g;

/** The index of a document's algorithms and defined terms. Each is parsed once, when an operator first needs it. */
export class Library {
  readonly methods: readonly Definition[];
  readonly types: TensorTypes;
  /** These are the definitions that steps can link to, by the keys of their names. */
  readonly terms = new Map<string, Definition>();
  /** These are the built-in terms that the document does not define, by their keys. */
  readonly builtIns = new Map<string, BuiltInTerm>();
  /** A definition is added here whenever its steps are requested, so the cache knows what an operator uses. */
  readonly consulted = new Set<Definition>();
  /** Likewise, an enum is added here with its values whenever a step names one of them. */
  readonly consultedEnums = new Map<string, readonly string[] | undefined>();
  private readonly text: string;
  private readonly formals = new Map<Definition, readonly Formal[]>();
  private readonly items = new Map<Definition, readonly Item[]>();
  private readonly vocabulary = new Vocabulary((term, scope) => this.resolve(term, scope));
  private readonly bodies = new Map<Definition, Statement>();
  /** These are all the definitions except those of methods. */
  readonly definitions: readonly Definition[];
  private byWord?: ReadonlyMap<string, readonly Definition[]>;
  private readonly meanings = new Map<string, Definition | undefined>();

  constructor(readonly input: Declared) {
    this.text = input.outline.prose;
    this.types = fillVocabulary(this.vocabulary, input);
    const definitions = findDefinitions(input.outline, this.text);
    const { owners, builder } = input.api;
    this.methods = definitions.filter(({ form, scope }) => form === 'method' && owners.has(scope ?? builder));
    const sentences = findSentences(input.outline.file, this.text, definitions);
    this.definitions = [...definitions.filter(({ form }) => form !== 'method'), ...sentences];
    for (const definition of this.definitions.filter(({ form }) => form !== 'sentence')) {
      for (const name of definition.names) remember(this.terms, termKey(name), () => definition);
    }
    const named = new Set(this.definitions.flatMap(({ names }) => names.map(termKey)));
    for (const term of Object.keys(BUILT_INS) as BuiltInTerm[]) {
      const key = termKey(withTypeNames(term, this.types));
      // The built-in must not replace a term that the document defines, even by a sentence that cannot be run.
      if (!named.has(key)) this.builtIns.set(key, term);
    }
  }

  private readonly resolve: TermResolver = (term, scope) => {
    const key = termKey(term);
    const definition = this.terms.get(key);
    if (scope !== undefined && scope !== (definition?.scope ?? this.input.api.builder)) return undefined;
    if (!definition) return this.builtIns.has(key) ? { word: '<algorithm>', key } : undefined;
    const word = this.wordOf(definition);
    const denies = definition.form === 'state' && NEGATION.test(term) !== NEGATION.test(definition.names[0]);
    return { word: denies ? (DENIALS[word] ?? word) : word, key };
  };

  /**
   * Returns the grammar's token class for a link to a definition. The guards "can build" and "validate operand" are
   * recognised by the slots that they read, whatever their names.
   */
  private wordOf({ form, scope, header, body }: Definition): string {
    const { builder, tensor } = this.input.api;
    const prose = this.text.slice(body.start, body.end);
    const reads = (field: 'word' | 'target', wanted: string): boolean =>
      [...prose.matchAll(SLOT_USE)].some(([, slot = '']) => this.vocabulary.slots.get(slot)?.[field] === wanted);
    if (form === 'range') return '<range>';
    if (form === 'state') return scope === builder && reads('word', '<built>') ? '<can-build>' : '<state>';
    const types = [...this.text.slice(header.start, header.end).matchAll(/(\w+)\W*\|\w+\|/g)].map(([, type]) => type);
    const isTest = types.join() === `${builder},${tensor}` && /\b(?:true|false)\b/.test(prose);
    return isTest && reads('target', 'builder') ? '<validate>' : '<algorithm>';
  }

  /**
   * This is the part of the cache key that all operators share. An operator's own WebIDL and the steps that it uses are
   * compared separately.
   */
  get common(): object {
    const { idl, api, outline } = this.input;
    const withoutSteps = (each: Definition): object => ({ ...each, body: each.inline && each.body, extent: undefined });
    return {
      // A function cannot be compared, but the answers of `resolve` depend only on the definitions below.
      vocabulary: { ...this.vocabulary, resolve: undefined },
      types: [this.types, api.builder, api.dataTypes, [...idl.enums.keys()], [...idl.dictionaries.keys()]],
      indent: outline.metadata.indent,
      definitions: this.definitions.map((each) => [this.wordOf(each), withoutSteps(each)]),
    };
  }

  readonly tokens = (span: Span, text: string = this.text): Token[] => tokenize(text, span, this.vocabulary);

  wordsIn(span: Span): string[] {
    return this.tokens(span).map(({ word }) => word);
  }

  /** Quotes a part of a step for a message, without the markup of its links. */
  readonly quote = (span: Span): string => {
    const tokens = this.tokens(span);
    if (tokens.length === 1 && /^[a-z]+$/.test(tokens[0]?.word ?? '')) return `“${tokens[0]?.text}”`;
    const marked = tokens.map((token) => (token.word === '<variable>' ? { ...token, text: `|${token.text}|` } : token));
    return plainText(marked.slice(0, MAX_QUOTED_TOKENS)) + (tokens.length > MAX_QUOTED_TOKENS ? ' …' : '');
  };

  nameOf(key: string): string {
    const defined = this.terms.get(key)?.names[0].replace(/[{}]/g, '');
    return defined ?? withTypeNames(this.builtIns.get(key) ?? key, this.types);
  }

  formalsOf(definition: Definition): readonly Formal[] {
    return cached(this.formals, definition, () => formalsOf(this.tokens(definition.header), this.input));
  }

  itemsOf(definition: Definition): readonly Item[] {
    this.consulted.add(definition);
    if (definition.inline) return [{ role: 'step', span: definition.body, children: [] }];
    const { indent } = this.input.outline.metadata;
    return cached(this.items, definition, () => readStepList(this.text, definition.body, indent));
  }

  bodyOf(definition: Definition): Statement {
    this.consulted.add(definition);
    return cached(this.bodies, definition, (): Statement => {
      const { form, body: span } = definition;
      const items = this.itemsOf(definition);
      const stray = strayText(definition, items, this.input.outline, this.tokens);
      // Stray text may overrule any step, so it comes first, as an unread step that every call reaches.
      const lost: Item[] = stray ? [{ role: 'lost', span: stray, children: [] }] : [];
      if (form === 'method' || form === 'steps') return assemble([...lost, ...items], span, this.tokens);
      if (stray) return { kind: 'unread', reason: '', span: stray };
      // The grammar rejects an unknown slot in steps. A one-sentence definition, such as "can build", may read any.
      const asKnown = (token: Token): Token => (token.word === '<slot>' ? { ...token, word: '<wire>' } : token);
      const tokens = this.sentenceOf(definition)?.map(asKnown);
      const parsed = tokens && form !== 'range' ? parseTokens(SENTENCE_RULES[form], tokens) : undefined;
      return !parsed || parsed instanceof Refusal ? { kind: 'unread', reason: parsed?.reason ?? '', span } : parsed;
    });
  }

  /**
   * Returns a definition's first sentence. Returns undefined if a later sentence may change its meaning, which any but
   * "Implementations may …" can.
   */
  sentenceOf({ body }: Definition): Token[] | undefined {
    const [first, ...others] = sentencesOf(this.tokens(body));
    return others.some((tokens) => parseTokens('Permission', tokens) instanceof Refusal) ? undefined : first;
  }

  /** Finds the document's definition of a standard term, such as `<rank>`. A property's must be about a tensor. */
  definitionOfWord(word: string): Definition | undefined {
    const fits = (definition: Definition): boolean => {
      if (!PROPERTIES.includes(word)) return true;
      if (definition.form === 'steps' && this.formalsOf(definition).length !== 1) return false;
      const owners = word === '<count>' ? [this.types.tensor, this.types.descriptor] : [this.types.tensor];
      const { scope, header, body, inline } = definition;
      if (scope !== undefined) return owners.includes(scope);
      const opening = [...this.tokens(header), ...(inline ? this.tokens(body).slice(0, 3) : [])];
      return opening.some(({ text }) => owners.includes(text));
    };
    this.byWord ??= groupBy(this.definitions, ({ span }) => this.wordsIn(span).join(' '));
    const hasWord = (each: Definition): boolean => this.wordOf(each) === word;
    return cached(this.meanings, word, () => this.byWord?.get(word)?.find(fits) ?? this.definitions.find(hasWord));
  }

  /** Finds the document's definition of "equal" for lists or for descriptors. */
  equalityOf(kind: 'list' | 'descriptor'): Definition | undefined {
    const owner = kind === 'list' ? kind : this.types.descriptor;
    return this.definitions.find(({ names, scope }) => scope === owner && termKey(names[0]) === termKey('equal'));
  }
}
