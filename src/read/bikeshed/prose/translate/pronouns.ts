// What "it" and "that" refer to.
import { type Span, textOf } from '../../../../base/source.js';
import {
  isWritten,
  objectsOf,
  ownersOf,
  type Phrase,
  type PhraseOf,
  type Statement,
} from '../../../../english/phrases.js';
import * as types from '../../../../model/types.js';
import { mention, quote, translate } from './phrase.js';
import type { Scope, Topic, Typed } from './scope.js';

const MAX_TOPICS = 8;

/** What has dimensions or items: a list, or else an operand. */
export const LIST_OR_OPERAND: types.Type = { ...types.ANY_LIST };

function rootOf(phrase: Phrase): Phrase {
  return ownersOf(phrase).at(-1) as Phrase;
}

/** The named values among these, each followed by what it is a part of. */
export function topicsOf({ sentence }: Scope, phrases: readonly Phrase[], clause?: Span): Topic[] {
  const named = phrases.filter((phrase) => {
    const root = rootOf(phrase);
    return root.kind === 'field' || (root.kind === 'variable' && isWritten(root));
  });
  return named.flatMap(ownersOf).map((phrase) => ({ phrase, sentence, clause }));
}

export function doubt(scope: Scope, span: Span, explanation: string): void {
  scope.doubts.push(span);
  scope.report({ rule: 'ambiguous-step', span, message: `This step has two readings. ${explanation}` });
}

function doubtPronoun(scope: Scope, pronoun: Phrase, meant: Span, other: Span): void {
  const [word, first, second] = [pronoun.span, meant, other].map((span) => quote(scope, span));
  doubt(
    scope,
    pronoun.span,
    `Here ${word} may be ${first} or ${second}. It is run as the first. Name the one that is meant.`,
  );
}

/** Whether this sentence or the one before it gave the latest result. */
function hasFreshResult({ resultSource, previous }: Scope): boolean {
  return resultSource !== undefined && resultSource.start >= (previous?.start ?? 0);
}

/** How many variables are named before the pronoun, in its own sentence and in that of its topic. */
function variablesBefore({ sentence }: Scope, topic: Topic, { span }: Phrase): number {
  const tokens = [sentence, topic.sentence].flatMap((each) => each?.tokens ?? []);
  const variables = tokens.filter((token) => token.word === '<variable>' && token.span.end <= span.start);
  return new Set(variables.map(({ text }) => text)).size;
}

function fitting(scope: Scope, wanted: types.Type): Topic[] {
  const { topics } = scope;
  if (topics.length < 2 || wanted.kind === 'unknown') return [...topics];
  const phrases = topics.map(({ phrase }) => phrase);
  const found = scope.within({ topics: [] }, () => mention(scope, phrases));
  return topics.filter(({ phrase }, index) => {
    const { type } = found[index] as Typed;
    // An item of unknown type is far less likely to be a list than the list that holds it.
    if (type.kind === 'unknown') return phrase.kind !== 'index';
    return types.fits(type, wanted) || (types.isTensor(type) && (types.isTensor(wanted) || wanted === LIST_OR_OPERAND));
  });
}

/** What "it" stands for: the latest topic of the wanted type. Another that could be meant is reported. */
export function antecedent(scope: Scope, pronoun: Phrase, wanted: types.Type): Phrase | undefined {
  const [latest] = scope.topics;
  const [topic = latest, ...others] = fitting(scope, wanted);
  if (!topic || !latest) return undefined;
  const { phrase, sentence, clause } = topic;
  const name = textOf(rootOf(phrase).span);
  const isOwnClause = ({ clause: own }: Topic): boolean =>
    own !== undefined && own.start <= pronoun.span.start && own.end >= pronoun.span.end;
  // The subject of its own clause would be "itself".
  const isReflexive = (other: Topic): boolean => isOwnClause(other) && textOf(pronoun.span) === 'it';
  // "It" is certain only where one value has been named, and that is not the subject of its own clause.
  if (scope.topics.length > 1 || variablesBefore(scope, topic, pronoun) > 1 || isOwnClause(topic))
    scope.doubts.push(pronoun.span, phrase.span);
  const rival = others.find(
    (other) =>
      !isReflexive(other) &&
      textOf(rootOf(other.phrase).span) !== name &&
      [sentence, scope.sentence].includes(other.sentence),
  );
  if (rival && clause && rival.clause === clause) {
    const choices = `${quote(scope, phrase.span)} or ${quote(scope, rival.phrase.span)}`;
    scope.giveUp(pronoun.span, `It is not clear whether ${quote(scope, pronoun.span)} is ${choices}.`);
  } else if (rival) doubtPronoun(scope, pronoun, phrase.span, rival.phrase.span);
  else if (latest.phrase.kind === 'index' && latest.phrase.of === phrase) {
    doubtPronoun(scope, pronoun, phrase.span, latest.phrase.span);
  } else if (
    scope.result &&
    scope.resultSource &&
    scope.resultSource.start > phrase.span.end &&
    hasFreshResult(scope)
  ) {
    const { expression, type } = scope.result;
    const [same] = scope.within({ topics: [] }, () => mention(scope, [phrase]));
    const renamed =
      'name' in expression && same && 'name' in same.expression && same.expression.name === expression.name;
    if (!renamed && types.fits(type, wanted)) doubtPronoun(scope, pronoun, phrase.span, scope.resultSource);
  }
  return phrase;
}

export function translatePronoun(scope: Scope, pronoun: Phrase, wanted: types.Type): Typed {
  const { kind, span } = pronoun;
  const topic = kind === 'it' ? antecedent(scope, pronoun, wanted) : undefined;
  const value = topic ? scope.within({ topics: [] }, () => translate(scope, topic)) : scope.result;
  if (!value) {
    return scope.giveUp(span, scope.underUnread ? undefined : `It is not clear what ${quote(scope, span)} refers to.`);
  }
  if (!topic && !scope.incomplete && scope.resultSource && !hasFreshResult(scope)) {
    const meant = quote(scope, scope.resultSource);
    doubt(scope, span, `The step before gives no result, so ${quote(scope, span)} is run as ${meant}. Name the value.`);
  }
  // With no topic, "it" is the latest result only for want of anything better.
  if (value.doubtful || (kind === 'it' && !topic)) scope.doubts.push(span);
  return { ...value, expression: { ...value.expression, span }, doubtful: scope.doubts.includes(span) };
}

export function translateClause(scope: Scope, { subjects, test, span }: PhraseOf<'clause'>): Typed {
  // In "a or b's rank", the rank may be that of each.
  if (subjects.length > 1 && ownersOf(subjects.at(-1) as Phrase).length > 1)
    scope.doubts.push(...subjects.filter((subject) => ownersOf(subject).length === 1).map((subject) => subject.span));
  const fresh = topicsOf(scope, subjects, span);
  const { topics } = scope;
  const value = scope.within({ topics: [...topics, ...fresh] }, () => translate(scope, test));
  scope.topics = [...fresh, ...topics].slice(0, MAX_TOPICS);
  return value;
}

/** In "set x to 1 if it does not exist", the action comes first and gives "it" its meaning. */
export function noteObjects(scope: Scope, action: Statement): void {
  scope.topics = [...topicsOf(scope, objectsOf(action)), ...scope.topics];
}
