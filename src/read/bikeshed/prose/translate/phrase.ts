// Translates a phrase into a typed expression of the step tree.

import type { Span } from '../../../../base/source.js';
import { didYouMean } from '../../../../base/wording.js';
import { DOUBTS } from '../../../../english/doubts.js';
import { ownersOf, type Phrase, type PhraseOf } from '../../../../english/phrases.js';
import { respelling } from '../../../../findings/fix.js';
import { typeOfLiteral } from '../../../../model/check-types.js';
import { unreadValue } from '../../../../model/rewrite.js';
import * as types from '../../../../model/types.js';
import { asBoolean, placeholder, type Typed } from '../resolve/typed.js';
import { translateCall } from './call.js';
import { translateAllowed, translateFailed, translateInstance, translateNumeric } from './classes.js';
import { constantOf } from './constants.js';
import { passToGraph, recordGuard } from './graph-checks.js';
import { translateApply, translateBinary, translateComprehension, translateQuantified } from './operation.js';
import { translateField, translateIndex, translateProperty } from './part.js';
import type { Scope } from './scope.js';
import * as tree from './tree.js';

const INEXACT = 'a root, logarithm or exponential has no exact value';

function translateLiteral(scope: Scope, { value, enumeration, span }: PhraseOf<'literal'>): Typed {
  const expression = tree.literal(value, span);
  if (typeof value !== 'string') return { expression, type: typeOfLiteral(value) };
  // A string literal gets the general text type. A shared algorithm may rightly compare its argument with strings that
  // this caller never passes.
  if (enumeration === undefined) return { expression, type: types.TEXT };
  const { enums } = scope.library.input.idl;
  const values = enums.get(enumeration);
  scope.library.consultedEnums.set(enumeration, values);
  if (values?.includes(value)) return { expression, type: types.TEXT };
  const message = values
    ? `${enumeration} has no value "${value}".${didYouMean(value, values)}`
    : `The WebIDL declares no enum ${enumeration}.${didYouMean(enumeration, enums.keys())}`;
  const correction = values ? respelling(span, value, values) : respelling(span, enumeration, enums.keys());
  scope.reporter.report('unknown-name', span, message, correction);
  return values ? scope.reporter.giveUp(span) : { expression, type: types.TEXT };
}

function translateList(scope: Scope, { items, unique, span }: PhraseOf<'list'>): Typed {
  const values = items.map((item) => scope.translate(item));
  const [first = types.UNKNOWN, ...others] = values.map(({ type }) => type);
  // If one item is a number, all the items must be numbers.
  const wanted = values.some(({ type }) => type.kind === 'number') ? types.NUMBER : types.UNKNOWN;
  const expressions = values.map((value) => scope.coerce(value, wanted).expression);
  const type = types.listOf(others.reduce(types.join, first));
  return { expression: { kind: 'list', items: expressions, span }, type: unique ? types.asSet(type) : type };
}

const CLASSED_NAME = /float|^u?int|^bool|^string/;

function translateDataTypes(scope: Scope, { names, span }: PhraseOf<'dataTypes'>): Typed {
  const { dataTypes } = scope.library.input.api;
  const strange = dataTypes.find((name) => !CLASSED_NAME.test(name));
  const reason = `The name of the data type "${strange}" does not tell its class. List the types.`;
  if (strange) return scope.reporter.giveUp(span, reason);
  const items = dataTypes.filter((name) => names.test(name)).map((name) => tree.literal(name, span));
  return { expression: tree.list(items, span), type: types.listOf(types.TEXT) };
}

function translateConditional(scope: Scope, phrase: PhraseOf<'conditional'>): Typed {
  const { test, implied, span } = phrase;
  // In "x[i] if it exists", "it" refers to the value that is written first.
  const first = phrase.ifFalse && phrase.ifFalse.span.start < phrase.ifTrue.span.start ? phrase.ifFalse : phrase.ifTrue;
  const firstValue = scope.translate(first);
  const branch = (value: Phrase): Typed => (value === first ? firstValue : scope.translate(value));
  const [ifTrue, condition, other] = scope.pronouns.about([], () => {
    if (!implied) scope.pronouns.introduce([first], test);
    const tested = [branch(phrase.ifTrue), scope.translateAs(test, types.BOOL)] as const;
    return [...tested, phrase.ifFalse && branch(phrase.ifFalse)] as const;
  });
  const ifFalse: Typed = other ?? placeholder(ifTrue.type, span);
  const expression = tree.conditional(condition.expression, ifTrue.expression, ifFalse.expression, span);
  const failures = [...(ifTrue.failures ?? []), ...(ifFalse.failures ?? [])];
  return { expression, type: types.join(ifTrue.type, ifFalse.type), failures };
}

/** The step tree has no NaN literal. Inside "If x is NaN", which is translated as x != x, NaN can be written as x. */
function translateNaN(scope: Scope, span: Span): Typed {
  const guard = scope.blocks.condition;
  const found = guard?.kind === 'binary' && guard.operator === '!=' && guard.left.span === guard.right.span;
  return found
    ? { expression: guard.left, type: types.NUMBER }
    : scope.reporter.giveUp(span, 'NaN is not modelled. Leave that case to a note.');
}

function translateNode(scope: Scope, { name, mentions, span }: PhraseOf<'node'>): Typed {
  const [named] = name ? scope.mention(name) : [];
  const constant = named && constantOf(scope, named.expression);
  if (constant && scope.blocks.current.reached) scope.translation.nodeNames.push(constant);
  passToGraph(scope, mentions);
  return placeholder(types.WIRING, span);
}

/**
 * Translates "x is supported by the implementation" as true, because the table does not describe such limits. The
 * variables in x still count as used.
 */
function translateSupported(scope: Scope, { subject, span }: PhraseOf<'supported'>): Typed {
  for (const { word, text, span: at } of scope.library.tokens(subject.span)) {
    if (word === '<variable>') scope.variables.lookUp({ name: text, span: at }).read = true;
  }
  return asBoolean(tree.literal(true, span));
}

function translateClause(scope: Scope, clause: PhraseOf<'clause'>): Typed {
  const { subjects, test } = clause;
  // In "a or b's rank", the rank may be that of each, so the bare subjects are ambiguous.
  if (subjects.length > 1 && ownersOf(subjects.at(-1) as Phrase).length > 1)
    scope.reporter.doubts.push(...subjects.filter((subject) => ownersOf(subject).length === 1).map(({ span }) => span));
  return scope.pronouns.inClause(clause, () => scope.translate(test));
}

export function translatePhrase(scope: Scope, phrase: Phrase, wanted: types.Type): Typed {
  const { span } = phrase;
  const { translation, reporter, library } = scope;
  if (translation.budget-- < 0) return reporter.giveUp(span, 'The operator’s steps are too many or too intricate.');
  if (phrase.doubt) reporter.reportAmbiguity(span, DOUBTS[phrase.doubt]);
  const value = translateByKind(scope, phrase, wanted);
  if (phrase.asItems && value.type.kind === 'tensor') {
    const reason = `A builder cannot know the values that ${library.quote(span)} holds, only its data type and shape. Say “'s shape” if its sizes are meant.`;
    return reporter.giveUp(span, reason);
  }
  return phrase.cloned ? { ...value, expression: tree.clone(value.expression) } : value;
}

function translateByKind(scope: Scope, phrase: Phrase, wanted: types.Type): Typed {
  const { span } = phrase;
  switch (phrase.kind) {
    case 'literal':
      return translateLiteral(scope, phrase);
    case 'variable':
      return scope.variables.read(phrase);
    case 'it':
    case 'that':
      return scope.pronouns.resolve(phrase, wanted);
    case 'this':
      return placeholder(types.BUILDER, span);
    case 'failure':
      return { expression: { kind: 'failure', span }, type: { kind: 'failure' }, failures: [span] };
    case 'item':
      return scope.items.at(-1)?.item ?? scope.reporter.giveUp(span, 'It is not clear which item is meant.', span);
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
      const { expression, type } = scope.translate(phrase.operand);
      if (type.kind === 'wiring') return { expression, type };
      if (phrase.kind === 'not') return asBoolean(tree.not(scope.coerce({ expression, type }, types.BOOL).expression));
      if (!types.hasForm(type)) return asBoolean(tree.literal(true, span));
      if (expression.kind !== 'index') return asBoolean({ kind: 'given', operand: expression, span });
      return asBoolean(tree.binary('<', expression.index, tree.builtin('size', [expression.list], span), span));
    }
    case 'failed':
      return translateFailed(scope, phrase);
    case 'numeric':
      return translateNumeric(scope, phrase);
    case 'dataTypes':
      return translateDataTypes(scope, phrase);
    case 'nan':
      return translateNaN(scope, span);
    case 'depending': {
      const reading = phrase.types.includes(scope.pronouns.peek(phrase.on).type.kind) ? phrase.ifSo : phrase.ifNot;
      scope.resolution.record(phrase, reading);
      return scope.translate(reading, wanted);
    }
    case 'apply':
      return translateApply(scope, phrase);
    case 'call':
      return translateCall(scope, phrase);
    case 'conditional':
      return translateConditional(scope, phrase);
    case 'fresh': {
      if (phrase.realm) scope.mention(phrase.realm);
      const blank = [tree.literal(scope.library.input.api.dataTypes[0] ?? '', span), tree.list([], span)];
      const type = phrase.what === 'operand' ? types.TENSOR : types.DESCRIPTOR;
      return { expression: tree.builtin('tensor', blank, span), type, unset: ['type', 'shape'] };
    }
    case 'node':
      return translateNode(scope, phrase);
    // The step tree assumes that the builder can build and owns every operand. The graph steps check the other cases.
    case 'ready':
    case 'owned':
      scope.mention(phrase.builder, ...(phrase.kind === 'owned' ? phrase.operands : []));
      recordGuard(scope, phrase.kind === 'owned' ? '<validate>' : '<can-build>');
      return asBoolean(tree.literal(true, span));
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
      for (const operand of phrase.operands) scope.translateAs(operand, types.NUMBER);
      return { expression: unreadValue(span, INEXACT), type: types.NUMBER };
    case 'supported':
      return translateSupported(scope, phrase);
    case 'listed':
      return scope.reporter.giveUp(span, 'Each condition under it must be one sentence, with no substeps.');
    case 'vague':
      return scope.reporter.giveUp(span, phrase.reason, phrase.stop);
  }
}
