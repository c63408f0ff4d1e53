// Turns a phrase into an expression: resolves names and pronouns, and checks that each value is of the right kind.

import type { Span } from '../../../../base/source.js';
import { didYouMean } from '../../../../base/wording.js';
import { ownersOf, type Phrase, type PhraseOf } from '../../../../english/phrases.js';
import type { Expression } from '../../../../model/steps.js';
import * as types from '../../../../model/types.js';
import { typeOfLiteral } from '../../../../model/typing.js';
import { translateCall } from './call.js';
import { translateComprehension } from './comprehension.js';
import { constantOf } from './constants.js';
import { translateApply, translateBinary, translateFailed, translateQuantified } from './operation.js';
import { translateField, translateIndex, translateProperty } from './part.js';
import { translateInstance } from './ranges.js';
import type { Scope, Typed } from './scope.js';
import { translateAllowed } from './table-cells.js';
import * as tree from './tree.js';
import { lookUp } from './variables.js';

const MAX_TOPICS = 8;

export function quote({ translation }: Scope, span: Span): string {
  return translation.library.quote(span);
}

export function test(expression: Expression): Typed {
  return { expression, type: types.BOOL };
}

/** An operand where a shape is wanted means its shape. */
export function evidently({ expression, type, row }: Typed, wanted: types.Type): Typed | undefined {
  if (!types.standsForShape(type, wanted)) return undefined;
  return { expression: tree.member(expression, 'shape', expression.span), type: types.SHAPE, row };
}

export function coerce(scope: Scope, value: Typed, wanted: types.Type): Typed {
  if (types.fits(value.type, wanted)) return value;
  const { span } = value.expression;
  if (value.type.kind === 'wiring') return scope.giveUp(span, 'It depends on the state of the graph.');
  scope.recordMisfit({ kind: 'misfit', found: value.type, wanted, span });
  return evidently(value, wanted) ?? scope.giveUp(span);
}

export function expected(scope: Scope, value: Typed, wanted: types.Type): Expression {
  return coerce(scope, value, wanted).expression;
}

export function translateAs(scope: Scope, phrase: Phrase, wanted: types.Type): Typed {
  return coerce(scope, translate(scope, phrase, wanted), wanted);
}

/** Looks up the names in phrases that have no bearing on shapes. Nothing in them can stop the step. */
export function mention(scope: Scope, phrases: readonly Phrase[]): Typed[] {
  return scope.within({ gap: undefined }, () => phrases.map((phrase) => translate(scope, phrase)));
}

/** What "it" stands for: the likeliest topic of the wanted kind. */
export function antecedent(scope: Scope, wanted: types.Type): Phrase | undefined {
  const { topics } = scope;
  if (topics.length < 2 || wanted.kind === 'unknown') return topics[0];
  const found = scope.within({ topics: [] }, () => mention(scope, topics)).map(({ type }) => type);
  // An item of unknown kind is far less likely to be a list than the list that holds it.
  const at = found.findIndex((type, index) =>
    type.kind === 'unknown'
      ? topics[index]?.kind !== 'index'
      : types.fits(type, wanted) || (types.isTensor(type) && types.isTensor(wanted)),
  );
  return topics[at] ?? topics[0];
}

function translatePronoun(scope: Scope, { kind, span }: Phrase, wanted: types.Type): Typed {
  const topic = kind === 'it' ? antecedent(scope, wanted) : undefined;
  const value = topic ? scope.within({ topics: [] }, () => translate(scope, topic)) : scope.result;
  if (value) return { ...value, expression: { ...value.expression, span } };
  return scope.giveUp(span, scope.underUnread ? undefined : `It is not clear what ${quote(scope, span)} refers to.`);
}

function translateClause(scope: Scope, { subject, test: predicate }: PhraseOf<'clause'>): Typed {
  const owners = ownersOf(subject);
  const fresh = ['variable', 'field'].includes(owners.at(-1)?.kind ?? '') ? owners : [];
  const { topics } = scope;
  const value = scope.within({ topics: [...topics, ...fresh] }, () => translate(scope, predicate));
  scope.topics = [...fresh, ...topics].slice(0, MAX_TOPICS);
  return value;
}

function translateLiteral(scope: Scope, { value, enumeration, span }: PhraseOf<'literal'>): Typed {
  const expression = tree.literal(value, span);
  if (typeof value !== 'string') return { expression, type: typeOfLiteral(value) };
  // A shared algorithm rightly compares its argument with texts that this caller does not give, so `values` is left out.
  if (enumeration === undefined) return { expression, type: types.TEXT };
  const { enums } = scope.translation.library.input;
  const values = enums.get(enumeration);
  if (values?.includes(value)) return { expression, type: types.TEXT };
  const message = values
    ? `${enumeration} has no value "${value}".${didYouMean(value, values)}`
    : `The WebIDL declares no enum ${enumeration}.${didYouMean(enumeration, enums.keys())}`;
  scope.report({ rule: 'unknown-name', span, message });
  return values ? scope.giveUp(span) : { expression, type: types.TEXT };
}

/** `part` is the one member that is about to be read, if not the whole. */
export function translateVariable(scope: Scope, { name, span }: PhraseOf<'variable'>, part?: string): Typed {
  const variable = lookUp(scope, name, span);
  variable.read = true;
  const { unset = [], ...value } = variable.value;
  const missing = unset.filter((member) => part === undefined || part === member);
  if (missing.length > 0 && !scope.hasUnread) {
    scope.recordMisfit({ kind: 'unsetRead', name, made: variable.span, members: missing, span });
    return scope.giveUp(span);
  }
  // A relation's parameter stands for its argument, and findings about it belong there.
  return scope.definition.form === 'relation' ? value : { ...value, expression: { ...value.expression, span } };
}

function translateList(scope: Scope, { items, unique, span }: PhraseOf<'list'>): Typed {
  const values = items.map((item) => translate(scope, item));
  const [first = types.UNKNOWN, ...others] = values.map(({ type }) => type);
  // A list that holds a number is a list of numbers.
  const wanted = values.some(({ type }) => type.kind === 'number') ? types.NUMBER : types.UNKNOWN;
  const expressions = values.map((value) => expected(scope, value, wanted));
  const type = types.listOf(others.reduce(types.join, first));
  return { expression: { kind: 'list', items: expressions, span }, type: unique ? types.asSet(type) : type };
}

function translateConditional(scope: Scope, phrase: PhraseOf<'conditional'>): Typed {
  // In "x[i] if it is not empty", the value comes first and gives "it" its meaning.
  const owners = ownersOf(phrase.ifTrue);
  const topics = ['variable', 'field'].includes(owners.at(-1)?.kind ?? '')
    ? [...owners, ...scope.topics]
    : scope.topics;
  const ifTrue = translate(scope, phrase.ifTrue);
  const condition = scope.within({ topics }, () => translateAs(scope, phrase.test, types.BOOL));
  const ifFalse = translate(scope, phrase.ifFalse);
  return {
    expression: {
      kind: 'conditional',
      test: condition.expression,
      ifTrue: ifTrue.expression,
      ifFalse: ifFalse.expression,
      span: phrase.span,
    },
    type: types.join(ifTrue.type, ifFalse.type),
    failures: [...(ifTrue.failures ?? []), ...(ifFalse.failures ?? [])],
  };
}

function translateNode(scope: Scope, { name, mentions, span }: PhraseOf<'node'>): Typed {
  const [named] = mention(scope, name ? [name] : []);
  const constant = named && constantOf(scope, named.expression);
  if (constant && scope.reached) scope.translation.nodeNames.push(constant);
  mention(scope, mentions);
  return { expression: { kind: 'absent', span }, type: types.WIRING };
}

function translateNumeric(scope: Scope, { operand, span }: PhraseOf<'numeric'>): Typed {
  const { expression, type } = translate(scope, operand);
  const whole = /\b(?:integer|long)\b/.test(quote(scope, span));
  if (type.kind === 'number' && !type.whole && whole) {
    return test(tree.binary('==', tree.builtin('floor', [expression], span), expression, span));
  }
  return test(tree.not(tree.builtin('isList', [expression], span)));
}

/** `wanted` only helps to find what a pronoun means. */
export function translate(scope: Scope, phrase: Phrase, wanted: types.Type = types.UNKNOWN): Typed {
  const { span } = phrase;
  if (scope.translation.budget-- < 0) return scope.giveUp(span, 'The operator’s steps are too many or too intricate.');
  if (phrase.cloned) {
    const original = translate(scope, { ...phrase, cloned: false }, wanted);
    return { ...original, expression: tree.clone(original.expression) };
  }
  switch (phrase.kind) {
    case 'literal':
      return translateLiteral(scope, phrase);
    case 'variable':
      return translateVariable(scope, phrase);
    case 'it':
    case 'that':
      return translatePronoun(scope, phrase, wanted);
    case 'this':
      return { expression: { kind: 'absent', span }, type: types.BUILDER };
    case 'failure':
      return { expression: { kind: 'failure', span }, type: { kind: 'failure' }, failures: [span] };
    case 'item':
      return scope.items.at(-1)?.item ?? scope.giveUp(span, '');
    case 'list':
      return translateList(scope, phrase);
    case 'property':
      return translateProperty(scope, phrase);
    case 'field':
      return translateField(scope, phrase);
    case 'index':
    case 'counterpart':
      return translateIndex(scope, phrase);
    case 'binary':
      return translateBinary(scope, phrase);
    case 'not':
    case 'given': {
      const { expression, type } = translate(scope, phrase.operand);
      if (type.kind === 'wiring') return { expression, type };
      if (phrase.kind === 'not') return test(tree.not(expected(scope, { expression, type }, types.BOOL)));
      if (!types.hasForm(type)) return test(tree.literal(true, span));
      if (expression.kind !== 'index') return test({ kind: 'given', operand: expression, span });
      return test(tree.binary('<', expression.index, tree.builtin('size', [expression.list], span), span));
    }
    case 'failed':
      return translateFailed(scope, phrase);
    case 'numeric':
      return translateNumeric(scope, phrase);
    case 'apply':
      return translateApply(scope, phrase);
    case 'call':
      return translateCall(scope, phrase);
    case 'conditional':
      return translateConditional(scope, phrase);
    case 'fresh': {
      mention(scope, phrase.realm ? [phrase.realm] : []);
      const blank = [
        tree.literal(scope.translation.library.input.dataTypes[0] ?? '', span),
        { kind: 'list' as const, items: [], span },
      ];
      return {
        expression: tree.builtin('tensor', blank, span),
        type: phrase.what === 'operand' ? types.TENSOR : types.DESCRIPTOR,
        unset: ['type', 'shape'],
      };
    }
    case 'node':
      return translateNode(scope, phrase);
    // Shapes are those of a call that the builder takes. The graph's steps hold the other calls.
    case 'ready':
    case 'owned':
      mention(scope, [phrase.builder, ...(phrase.kind === 'owned' ? phrase.operands : [])]);
      return test(tree.literal(true, span));
    case 'clause':
      return translateClause(scope, phrase);
    case 'quantified':
      return translateQuantified(scope, phrase);
    case 'comprehension':
      return translateComprehension(scope, phrase);
    case 'allowed':
      return translateAllowed(scope, phrase);
    case 'instance':
      return translateInstance(scope, phrase);
    case 'listed':
      return scope.giveUp(span, 'The conditions under it could not be read.');
    case 'vague':
      return scope.giveUp(span, `The reader does not know what “${quote(scope, span)}” is.`);
  }
}
