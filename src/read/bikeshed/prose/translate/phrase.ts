// Turns a phrase into an expression: resolves names and pronouns, and checks that each value is of the right kind.

import type { Span } from '../../../../base/source.js';
import { didYouMean } from '../../../../base/wording.js';
import { DOUBTS } from '../../../../english/doubts.js';
import type { Phrase, PhraseOf } from '../../../../english/phrases.js';
import { respelling } from '../../../../findings/fix.js';
import { unreadValue } from '../../../../model/rewrite.js';
import type { Expression } from '../../../../model/steps.js';
import * as types from '../../../../model/types.js';
import { typeOfLiteral } from '../../../../model/typing.js';
import { translateCall } from './call.js';
import { translateDataTypes, translateNumeric } from './classes.js';
import { constantOf } from './constants.js';
import { handToGraph } from './handed.js';
import {
  translateAllowed,
  translateApply,
  translateBinary,
  translateComprehension,
  translateFailed,
  translateQuantified,
} from './operation.js';
import { translateField, translateIndex, translateProperty } from './part.js';
import { doubt, topicsOf, translateClause, translatePronoun } from './pronouns.js';
import { translateInstance } from './ranges.js';
import type { Scope, Typed } from './scope.js';
import { relyOn, translateSupported } from './terms.js';
import * as tree from './tree.js';
import { lookUp } from './variables.js';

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

function translateLiteral(scope: Scope, { value, enumeration, span }: PhraseOf<'literal'>): Typed {
  const expression = tree.literal(value, span);
  if (typeof value !== 'string') return { expression, type: typeOfLiteral(value) };
  // A shared algorithm rightly compares its argument with texts that this caller does not give, so `values` is left out.
  if (enumeration === undefined) return { expression, type: types.TEXT };
  const { enums } = scope.translation.library.input.idl;
  const values = enums.get(enumeration);
  if (values?.includes(value)) return { expression, type: types.TEXT };
  const message = values
    ? `${enumeration} has no value "${value}".${didYouMean(value, values)}`
    : `The WebIDL declares no enum ${enumeration}.${didYouMean(enumeration, enums.keys())}`;
  const correction = values ? respelling(span, value, values) : respelling(span, enumeration, enums.keys());
  scope.report({ rule: 'unknown-name', span, message, ...correction });
  return values ? scope.giveUp(span) : { expression, type: types.TEXT };
}

/** `part` is the one member that is about to be read, if not the whole. */
export function translateVariable(scope: Scope, { name, span }: PhraseOf<'variable'>, part?: string): Typed {
  const variable = lookUp(scope, name, span);
  variable.read = true;
  const { unset = [], ...value } = variable.value;
  if (value.doubtful) scope.doubts.push(span);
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
  const { span } = phrase;
  // In "x[i] if it exists", the value that comes first gives "it" its meaning.
  const first = phrase.ifFalse && phrase.ifFalse.span.start < phrase.ifTrue.span.start ? phrase.ifFalse : phrase.ifTrue;
  const topics = [...topicsOf(scope, first.kind === 'apply' ? first.args.slice(0, 1) : [first]), ...scope.topics];
  const ifTrue = translate(scope, phrase.ifTrue);
  const condition = scope.within({ topics }, () => translateAs(scope, phrase.test, types.BOOL));
  const ifFalse: Typed = phrase.ifFalse
    ? translate(scope, phrase.ifFalse)
    : { expression: { kind: 'absent', span }, type: ifTrue.type };
  const parts = { test: condition.expression, ifTrue: ifTrue.expression, ifFalse: ifFalse.expression };
  return {
    expression: { kind: 'conditional', ...parts, span },
    type: types.join(ifTrue.type, ifFalse.type),
    failures: [...(ifTrue.failures ?? []), ...(ifFalse.failures ?? [])],
  };
}

/** The type of a phrase, which settles what the words around it mean. */
export function typeOf(scope: Scope, phrase: Phrase): types.Type {
  const [value] = scope.within({ topics: scope.topics }, () => mention(scope, [phrase]));
  return value?.type ?? types.UNKNOWN;
}

/** A relation that is defined with "to" and used with "from", or the reverse, takes its arguments the other way round. */
function translateRelation(scope: Scope, phrase: PhraseOf<'call'>): Typed {
  const { term, args, preposition, span } = phrase;
  const { library } = scope.translation;
  const header = library.definitionOf(term)?.header;
  const words = header ? library.tokens(header).map(({ word }) => word) : [];
  const defined = words.findLast((word) => /^(?:to|with|than|from)$/.test(word)) ?? 'to';
  if (preposition === defined) return translateCall(scope, phrase);
  const pair = [preposition, defined].sort().join(' ');
  if (pair === 'to with') return translateCall(scope, phrase);
  if (pair === 'from to') return translateCall(scope, { ...phrase, args: args.toReversed() });
  return scope.giveUp(span, `The term is defined with “${defined}”, not “${preposition}”.`);
}

/** NaN is known only as the value that an enclosing "If" has found to be NaN. */
function translateNaN(scope: Scope, span: Span): Typed {
  const { guard } = scope;
  const found = guard?.kind === 'binary' && guard.operator === '!=' && guard.left.span === guard.right.span;
  return found ? { expression: guard.left, type: types.NUMBER } : scope.giveUp(span, 'NaN is not modelled.');
}

function translateNode(scope: Scope, { name, mentions, span }: PhraseOf<'node'>): Typed {
  const [named] = mention(scope, name ? [name] : []);
  const constant = named && constantOf(scope, named.expression);
  if (constant && scope.reached) scope.translation.nodeNames.push(constant);
  handToGraph(scope, mentions);
  return { expression: { kind: 'absent', span }, type: types.WIRING };
}

/** `wanted` only helps to find what a pronoun means. */
export function translate(scope: Scope, phrase: Phrase, wanted: types.Type = types.UNKNOWN): Typed {
  const { span } = phrase;
  if (scope.translation.budget-- < 0) return scope.giveUp(span, 'The operator’s steps are too many or too intricate.');
  if (phrase.cloned) {
    const original = translate(scope, { ...phrase, cloned: false }, wanted);
    return { ...original, expression: tree.clone(original.expression) };
  }
  if (phrase.doubt) doubt(scope, span, DOUBTS[phrase.doubt]);
  const value = translateByKind(scope, phrase, wanted);
  if (!phrase.asItems || value.type.kind !== 'tensor') return value;
  return scope.giveUp(
    span,
    `A builder cannot know the values that ${quote(scope, span)} holds, only its data type and shape.`,
  );
}

function translateByKind(scope: Scope, phrase: Phrase, wanted: types.Type): Typed {
  const { span } = phrase;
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
    case 'dataTypes':
      return translateDataTypes(scope, phrase);
    case 'nan':
      return translateNaN(scope, span);
    case 'depending':
      return translate(
        scope,
        phrase.types.includes(typeOf(scope, phrase.on).kind) ? phrase.ifSo : phrase.ifNot,
        wanted,
      );
    case 'apply':
      return translateApply(scope, phrase);
    case 'call':
      return phrase.preposition ? translateRelation(scope, phrase) : translateCall(scope, phrase);
    case 'conditional':
      return translateConditional(scope, phrase);
    case 'fresh': {
      mention(scope, phrase.realm ? [phrase.realm] : []);
      const blank = [
        tree.literal(scope.translation.library.input.api.dataTypes[0] ?? '', span),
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
      relyOn(scope, phrase.kind === 'owned' ? '<validate>' : '<can-build>');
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
    case 'inexact':
      for (const operand of phrase.operands) translateAs(scope, operand, types.NUMBER);
      return {
        expression: unreadValue(span, 'a root, logarithm or exponential has no exact value'),
        type: types.NUMBER,
      };
    case 'supported':
      return translateSupported(scope, phrase);
    case 'listed':
      return scope.giveUp(span, 'The conditions under it could not be read.');
    case 'vague':
      return scope.giveUp(span, phrase.reason, phrase.stop);
  }
}
