import type { Span } from '../../../base/source.js';
import { parseTokens, Refusal } from '../../../english/parse.js';
import type { Statement } from '../../../english/phrases.js';
import { termKey } from '../../../english/term-key.js';
import { plainText, type Token, tokenize } from '../../../english/tokens.js';
import type { TermResolver, Vocabulary } from '../../../english/vocabulary.js';
import { BUILT_IN_TERMS, type BuiltInId } from './built-in-terms.js';
import { type Formal, formalsOf } from './header.js';
import { withoutAsides } from './parse/asides.js';
import { assemble } from './parse/assemble.js';
import { type Definition, findDefinitions } from './parse/find-definitions.js';
import { fingerprint } from './parse/fingerprint.js';
import { type Item, StepLists } from './parse/step-list.js';
import type { ProseInput } from './prose-input.js';
import { findVocabulary } from './vocabulary.js';

const MAX_QUOTED_TOKENS = 30;
const MAX_FINGERPRINT_DEPTH = 4;
const BUILT_INS_BY_FINGERPRINT = new Map(
  [...BUILT_IN_TERMS].flatMap(([id, { fingerprints = [] }]) => fingerprints.map((print) => [print, id] as const)),
);

function remember<Key, Value>(cache: Map<Key, Value>, key: Key, compute: () => Value): Value {
  if (!cache.has(key)) cache.set(key, compute());
  return cache.get(key) as Value;
}

/** A document's algorithms and terms. Each is parsed once, when an operator first needs it. */
export class Library {
  readonly methods: readonly Definition[];
  private readonly terms = new Map<string, Definition>();
  private readonly undefinedTerms = new Map<string, { id: BuiltInId; name: string }>();
  readonly lists: StepLists;
  private readonly resolved = new Map<string, ReturnType<TermResolver>>();
  private readonly formals = new Map<Definition, readonly Formal[]>();
  private readonly items = new Map<Definition, readonly Item[]>();
  private readonly text: string;
  private readonly vocabulary: Vocabulary;
  private readonly bodies = new Map<Definition, Statement>();
  private readonly fingerprints = new Map<Definition, string>();

  constructor(readonly input: ProseInput) {
    const text = withoutAsides(input.outline);
    this.lists = new StepLists(text, input.outline.metadata.indent);
    this.text = text;
    const { vocabulary, types } = findVocabulary(text, input.idl, input.api, this.resolve);
    this.vocabulary = vocabulary;
    const definitions = findDefinitions(input.outline.file, text);
    this.methods = definitions.filter(
      ({ form, scope }) => form === 'method' && input.api.owners.has(scope ?? input.interfaceName),
    );
    for (const definition of definitions.filter(({ form }) => form !== 'method')) {
      for (const name of definition.names) remember(this.terms, termKey(name), () => definition);
    }
    for (const [id, { term }] of BUILT_IN_TERMS) {
      const name = term?.replace(/TENSOR|DESCRIPTOR/, (type) => (type === 'TENSOR' ? types.tensor : types.descriptor));
      if (name && !this.terms.has(termKey(name))) this.undefinedTerms.set(termKey(name), { id, name });
    }
  }

  private readonly resolve: TermResolver = (term, scope) =>
    remember(this.resolved, `${scope}/${term}`, () => {
      const key = termKey(term);
      const definition = this.terms.get(key);
      if (scope !== undefined && scope !== (definition?.scope ?? this.input.interfaceName)) return undefined;
      if (!definition && !this.undefinedTerms.has(key)) return undefined;
      return { word: definition?.form === 'range' ? '<range>' : '<algorithm>', key };
    });

  tokens(span: Span): Token[] {
    return tokenize(this.text, span, this.vocabulary);
  }

  /** A part of a step as its editor wrote it, without the links' markup. */
  quote(span: Span): string {
    const tokens = this.tokens(span);
    if (tokens.length === 1 && /^[a-z]+$/.test(tokens[0]?.word ?? '')) return `“${tokens[0]?.text}”`;
    const shown = tokens
      .slice(0, MAX_QUOTED_TOKENS)
      .map((token) => (token.word === '<variable>' ? { ...token, text: `|${token.text}|` } : token));
    return shown.length < tokens.length ? `${plainText(shown)} …` : plainText(shown);
  }

  nameOf(key: string): string {
    return this.terms.get(key)?.names[0].replace(/[{}]/g, '') ?? this.undefinedTerms.get(key)?.name ?? key;
  }

  definitionOf(key: string): Definition | undefined {
    return this.terms.get(key);
  }

  formalsOf(definition: Definition): readonly Formal[] {
    return remember(this.formals, definition, () => formalsOf(this.tokens(definition.header), this.input));
  }

  itemsOf(definition: Definition): readonly Item[] {
    return remember(this.items, definition, () =>
      definition.inline ? [{ role: 'step', span: definition.body, children: [] }] : this.lists.read(definition.body),
    );
  }

  bodyOf(definition: Definition): Statement {
    return remember(this.bodies, definition, (): Statement => {
      const { form, body: span } = definition;
      if (form !== 'relation') return assemble(this.itemsOf(definition), span, this);
      const tokens = this.tokens(span);
      const parsed = parseTokens('Relation', tokens.at(-1)?.word === '.' ? tokens.slice(0, -1) : tokens);
      return parsed instanceof Refusal ? { kind: 'unread', reason: parsed.reason, span } : parsed;
    });
  }

  fingerprintOf(definition: Definition, depth = 0): string {
    const ofTerm = (key: string): string => {
      const callee = this.terms.get(key);
      return callee && depth < MAX_FINGERPRINT_DEPTH ? this.fingerprintOf(callee, depth + 1) : key;
    };
    return remember(this.fingerprints, definition, () =>
      fingerprint(
        this.formalsOf(definition).map(({ name }) => name),
        this.itemsOf(definition),
        ({ span }) => this.tokens(span),
        ofTerm,
      ),
    );
  }

  /** Whether only a built-in can run the term. */
  isOpaque(key: string): boolean {
    return [...BUILT_IN_TERMS.values()].some(({ term = '', opaque }) => opaque && termKey(term) === key);
  }

  /** The built-in that may stand for a term: its steps are as the built-in knows them, or it has none. */
  builtInFor(key: string): BuiltInId | undefined {
    const definition = this.terms.get(key);
    if (!definition) return this.undefinedTerms.get(key)?.id;
    if (definition.form !== 'steps') return undefined;
    return BUILT_INS_BY_FINGERPRINT.get(this.fingerprintOf(definition));
  }
}
