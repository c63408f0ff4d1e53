import { covers, type Span, textOf } from '../../../../base/source.js';
import { existence } from '../../../../english/clauses.js';
import type { Phrase, PhraseOf, StatementOf } from '../../../../english/phrases.js';
import { isWritten, ownersOf, rootOf } from '../../../../english/phrases.js';
import * as types from '../../../../model/types.js';
import { type Context, withValue } from './context.js';
import type { Binding } from './resolution.js';
import type { Typed } from './typed.js';

/** A candidate antecedent of "it", with the sentence and the clause that named it. */
interface Topic {
  readonly phrase: Phrase;
  readonly sentence?: StatementOf<'sentence'>;
  readonly clause?: Span;
}

const MAX_TOPICS = 8;
const GRAPH_KINDS = ['tensor', 'wiring', 'builder', 'unknown'];

/** "Its dimensions" and "its items" want this type. It is a list type, but an operand satisfies it too. */
export const LIST_OR_OPERAND: types.Type = { ...types.ANY_LIST };

/** Lists the values that a computed value is made from, or else the value itself. */
function partsOf(value: Phrase): Phrase[] {
  if (value.kind === 'binary') return [value.left, value.right].flatMap(partsOf);
  if (value.kind === 'conditional') return [value.ifTrue, value.ifFalse ?? []].flat().flatMap(partsOf);
  return value.kind === 'apply' || value.kind === 'call' ? value.args.flatMap(partsOf) : [value];
}

function suits(phrase: Phrase, type: types.Type, wanted: types.Type): boolean {
  // With no wanted type, a topic must be an object of the graph or a list of them, and not a property of one.
  const { kind } = type.kind === 'list' ? type.item : type;
  if (wanted.kind === 'unknown') return phrase.kind !== 'property' && GRAPH_KINDS.includes(kind);
  // After "x[i]", a pronoun that must be a list is far more likely to be x than an item of unknown type.
  if (type.kind === 'unknown') return phrase.kind !== 'index';
  return types.fits(type, wanted) || (types.isTensor(type) && (types.isTensor(wanted) || wanted === LIST_OR_OPERAND));
}

/**
 * Finds what "it" and "that" refer to in one algorithm. "That" is the latest result. "It" is the latest topic of the
 * wanted type, or the latest result if there is no topic. After "If x's rank is 2", the topics are x's rank and x.
 */
export class Pronouns {
  /** These are the candidates for "it", the likeliest first. */
  topics: readonly Topic[] = [];
  /** This is the latest value that a step computed, with the words that gave it and the place that it was stored in. */
  result?: Readonly<{ value: Typed; source?: Span; target?: Phrase }>;
  sentence?: StatementOf<'sentence'>;
  /** These are the offsets of the latest sentence to begin and of the one before it. */
  private starts: readonly [latest: number, previous: number] = [0, 0];
  wantsObjects = false;
  isLookingAhead = false;

  constructor(private readonly context: Context & { translate(phrase: Phrase): Typed }) {}

  /** Makes topics of the phrases that name a variable or an option, and of the values that they are parts of. */
  topicsOf(phrases: readonly Phrase[], clause?: Span): Topic[] {
    const isName = (root: Phrase): boolean => root.kind === 'field' || (root.kind === 'variable' && isWritten(root));
    const named = phrases.filter((phrase) => isName(rootOf(phrase)));
    return named.flatMap(ownersOf).map((phrase) => ({ phrase, sentence: this.sentence, clause }));
  }

  /**
   * Makes these values the likeliest antecedents in `test`, the condition that follows them. In "a + b if it is 0", "it"
   * may be the sum or a part of it, but in "a + b if it exists" it can only be a part.
   */
  introduce(values: readonly Phrase[], test: Phrase): void {
    const topics = values.flatMap((value): Topic[] => {
      const parts = partsOf(value);
      const named = this.topicsOf([...new Set(parts)]);
      if (parts[0] === value) return named;
      if (existence(test) === undefined) return [{ phrase: value, sentence: this.sentence }, ...named];
      const options = named.filter(({ phrase }) => phrase.kind === 'field');
      return options.length > 0 ? options : named;
    });
    this.topics = [...topics, ...this.topics];
  }

  /** Runs `work` with these phrases as the likeliest antecedents, and then restores the earlier topics. */
  about<Result>(phrases: readonly Phrase[], work: () => Result): Result {
    return withValue(this, 'topics', [...this.topicsOf(phrases), ...this.topics], work);
  }

  /** The topics that a sentence introduces end with it and its substeps. */
  inSentence<Result>(sentence: StatementOf<'sentence'>, work: () => Result): Result {
    this.starts = [sentence.span.start, this.starts[0]];
    this.context.doubts = [];
    return withValue(this, 'sentence', sentence, () => this.about([], work));
  }

  /** A clause's subjects are the least likely antecedents inside the clause, and the likeliest after it. */
  inClause<Result>({ subjects, span }: PhraseOf<'clause'>, work: () => Result): Result {
    const own = this.topicsOf(subjects, span);
    const result = withValue(this, 'topics', [...this.topics, ...own], work);
    this.topics = [...own, ...this.topics].slice(0, MAX_TOPICS);
    return result;
  }

  /** Runs `work` on words that name objects of the graph. In "If x's rank is 2, add it to the inputs", "it" is x. */
  wantingObjects<Result>(work: () => Result): Result {
    return withValue(this, 'wantsObjects', true, work);
  }

  /** Translates a phrase away from its own place, so without recording its pronouns or keeping its topics. */
  private lookAhead(phrase: Phrase, topics: readonly Topic[]): Typed {
    const translate = (): Typed => withValue(this, 'topics', topics, () => this.context.translate(phrase));
    return withValue(this, 'isLookingAhead', true, translate);
  }

  /** Looks ahead at a phrase, for words whose meaning depends on its type. The step can be run even if this fails. */
  peek(phrase: Phrase, topics = this.topics): Typed {
    return this.context.tentatively(() => this.lookAhead(phrase, topics));
  }

  resolve(pronoun: Phrase, wanted: types.Type): Typed {
    const { kind, span } = pronoun;
    const { library, block } = this.context;
    const topic = kind === 'it' ? this.antecedent(pronoun, wanted) : undefined;
    // The antecedent is translated again with only the topics before it, or "x[it]" could refer to itself without end.
    const earlier = this.topics.filter(({ phrase }) => topic && phrase.span.end <= topic.span.start);
    const value = topic ? this.lookAhead(topic, earlier) : this.result?.value;
    if (!topic) this.record(pronoun, value && (this.result?.target ?? this.context.resolution.unnamed));
    if (!value) {
      const reason = `It is not clear what ${library.quote(span)} refers to. Name the value.`;
      return this.context.giveUp(span, block.underUnread ? undefined : reason);
    }
    const source = this.result?.source;
    if (!topic && !this.context.incomplete && source && !this.isRecent(source)) {
      const meaning = `${library.quote(span)} is run as ${library.quote(source)}`;
      this.context.reportAmbiguity(span, `The step before gives no result, so ${meaning}. Name the value.`);
    }
    // Taking "it" for the latest result is only a guess, so a type error that follows is not blamed on the document.
    if (value.doubtful || (kind === 'it' && !topic)) this.context.doubts.push(span);
    return { ...value, expression: { ...value.expression, span }, doubtful: this.context.doubts.includes(span) };
  }

  /** Returns the topic that "it" refers to, if there is one, and reports another that could be meant as well. */
  antecedent(pronoun: Phrase, wanted: types.Type): Phrase | undefined {
    const { context } = this;
    const [latest] = this.topics;
    const [topic = latest, ...others] = this.candidates(wanted);
    if (!topic || !latest) return undefined;
    const { phrase, sentence, clause } = topic;
    const isOwnClause = (each: Topic): boolean => each.clause !== undefined && covers(each.clause, pronoun.span);
    // A writer who meant the subject of the pronoun's own clause would say "itself".
    const isReflexive = (each: Topic): boolean => isOwnClause(each) && textOf(pronoun.span) === 'it';
    // "It" is certain only where one value has been named, and that is not the subject of the pronoun's own clause.
    if (this.topics.length > 1 || this.variablesBefore(pronoun, topic) > 1 || isOwnClause(topic))
      context.doubts.push(pronoun.span, phrase.span);
    const isOtherValue = (each: Topic): boolean => textOf(rootOf(each.phrase).span) !== textOf(rootOf(phrase).span);
    const nearby = others.filter((each) => [sentence, this.sentence].includes(each.sentence));
    const rival = nearby.find((each) => !isReflexive(each) && isOtherValue(each));
    const isItem = latest.phrase.kind === 'index' && latest.phrase.of === phrase;
    const other = rival?.phrase.span ?? (isItem ? latest.phrase.span : this.rivalResult(phrase, wanted));
    const isUnclear = rival && clause && rival.clause === clause;
    this.record(pronoun, isUnclear || isReflexive(topic) ? undefined : phrase);
    if (!other) return phrase;
    const [word, first, second] = [pronoun.span, phrase.span, other].map((span) => context.library.quote(span));
    const advice = 'It is run as the first. Name the one that is meant.';
    if (isUnclear) context.giveUp(pronoun.span, `It is not clear whether ${word} is ${first} or ${second}. Name it.`);
    else context.reportAmbiguity(pronoun.span, `Here ${word} may be ${first} or ${second}. ${advice}`);
    return phrase;
  }

  private record(pronoun: Phrase, referent: Binding | Phrase | undefined): void {
    if (!this.isLookingAhead) this.context.resolution.record(pronoun, referent);
  }

  private candidates(wanted: types.Type): readonly Topic[] {
    if (this.topics.length < 2 || (wanted.kind === 'unknown' && !this.wantsObjects)) return this.topics;
    return this.topics.filter(({ phrase }) => suits(phrase, this.peek(phrase, []).type, wanted));
  }

  /** Whether these words stand in the current sentence or the one before it. */
  private isRecent({ start }: Span): boolean {
    return start >= this.starts[1];
  }

  /** Returns the words of the latest result, if it came after the topic and "it" could mean that result instead. */
  private rivalResult(topic: Phrase, wanted: types.Type): Span | undefined {
    const { value, source } = this.result ?? {};
    if (!value || !source || source.start <= topic.span.end || !this.isRecent(source)) return undefined;
    const { expression } = this.peek(topic, []);
    const isSame = 'name' in expression && 'name' in value.expression && expression.name === value.expression.name;
    return !isSame && types.fits(value.type, wanted) ? source : undefined;
  }

  /** Counts the variables that are named before the pronoun, in its own sentence and in that of its topic. */
  private variablesBefore({ span }: Phrase, topic: Topic): number {
    const tokens = [this.sentence, topic.sentence].flatMap((each) => each?.tokens ?? []);
    const variables = tokens.filter((token) => token.word === '<variable>' && token.span.end <= span.start);
    return new Set(variables.map(({ text }) => text)).size;
  }
}
