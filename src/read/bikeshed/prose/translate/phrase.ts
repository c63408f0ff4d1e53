import { didYouMean } from '../../../../base/wording.js';
import { DOUBTS } from '../../../../english/doubts.js';
import { ownersOf, type Phrase, type PhraseOf } from '../../../../english/phrases.js';
import { respelling } from '../../../../findings/fix.js';
import { typeOfLiteral } from '../../../../model/check-types.js';
import { unreadValue } from '../../../../model/rewrite.js';
import * as types from '../../../../model/types.js';
import { asBoolean, placeholder, type Typed } from '../resolve/typed.js';
import { translateCall } from './call.js';
import { assumeGuard, passToGraph } from './graph-checks.js';
import * as operations from './operation.js';
import { translateField, translateIndex, translateProperty } from './part.js';
import type { Scope } from './scope.js';
import * as tree from './tree.js';

function translateLiteral(scope: Scope, { value, enumeration, span }: PhraseOf<'literal'>): Typed {
  // A string literal gets the general text type. A shared algorithm may rightly compare its argument with strings that
  // this caller never passes.
  const literal = { expression: tree.literal(value, span), type: types.widen(typeOfLiteral(value)) };
  if (typeof value !== 'string' || enumeration === undefined) return literal;
  const { enums } = scope.library.input.idl;
  const values = enums.get(enumeration);
  scope.library.consultedEnums.set(enumeration, values);
  if (values?.includes(value)) return literal;
  const message = values
    ? `${enumeration} has no value "${value}".${didYouMean(value, values)}`
    : `The WebIDL declares no enum ${enumeration}.${didYouMean(enumeration, enums.keys())}`;
  const correction = values ? respelling(span, value, values) : respelling(span, enumeration, enums.keys());
  scope.report('unknown-name', span, message, correction);
  return values ? scope.giveUp(span) : literal;
}

function translateConditional(scope: Scope, phrase: PhraseOf<'conditional'>): Typed {
  const { test, implied, span } = phrase;
  // In "x[i] if it exists", "it" refers to the value that is written first.
  const first = phrase.ifFalse && phrase.ifFalse.span.start < phrase.ifTrue.span.start ? phrase.ifFalse : phrase.ifTrue;
  const firstValue = scope.translate(first);
  const branch = (value: Phrase): Typed => (value === first ? firstValue : scope.translate(value));
  return scope.pronouns.about([], () => {
    if (!implied) scope.pronouns.introduce([first], test);
    const ifTrue = branch(phrase.ifTrue);
    const condition = scope.translateAs(test, types.BOOL);
    const ifFalse = phrase.ifFalse ? branch(phrase.ifFalse) : placeholder(ifTrue.type, span);
    const expression = tree.conditional(condition.expression, ifTrue.expression, ifFalse.expression, span);
    const failures = [...(ifTrue.failures ?? []), ...(ifFalse.failures ?? [])];
    return { expression, type: types.join(ifTrue.type, ifFalse.type), failures };
  });
}

type Translator<Kind extends Phrase['kind']> = (scope: Scope, phrase: PhraseOf<Kind>, wanted: types.Type) => Typed;

const TRANSLATORS: { readonly [Kind in Phrase['kind']]: Translator<Kind> } = {
  literal: translateLiteral,
  variable: ({ variables }, phrase) => variables.read(phrase),
  it: ({ pronouns }, phrase, wanted) => pronouns.resolve(phrase, wanted),
  that: ({ pronouns }, phrase, wanted) => pronouns.resolve(phrase, wanted),
  this: (_, { span }) => placeholder(types.BUILDER, span),
  failure: (_, { span }) => ({ expression: { kind: 'failure', span }, type: { kind: 'failure' }, failures: [span] }),
  property: translateProperty,
  field: translateField,
  index: translateIndex,
  counterpart: translateIndex,
  binary: operations.translateBinary,
  apply: operations.translateApply,
  call: translateCall,
  conditional: translateConditional,
  comprehension: operations.translateComprehension,
  failed: operations.translateFailed,
  numeric: operations.translateNumeric,
  allowed: operations.translateAllowed,
  instance: operations.translateInstance,
  ready: (scope, { builder, span }) => assumeGuard(scope, '<can-build>', [builder], span),
  owned: (scope, { builder, operands, span }) => assumeGuard(scope, '<validate>', [builder, ...operands], span),
  not(scope, { operand }) {
    const { expression, type } = scope.translate(operand);
    if (type.kind === 'wiring') return { expression, type };
    return asBoolean(tree.not(scope.coerce({ expression, type }, types.BOOL).expression));
  },
  depending(scope, phrase, wanted) {
    const reading = phrase.types.includes(scope.pronouns.peek(phrase.on).type.kind) ? phrase.ifSo : phrase.ifNot;
    scope.resolution.record(phrase, reading);
    return scope.translate(reading, wanted);
  },
  fresh(scope, { what, realm, span }) {
    if (realm) scope.mention(realm);
    const blank = [tree.literal(scope.library.input.api.dataTypes[0] ?? '', span), tree.list([], span)];
    const type = what === 'operand' ? types.TENSOR : types.DESCRIPTOR;
    return { expression: tree.builtin('tensor', blank, span), type, unset: ['type', 'shape'] };
  },
  inexact(scope, { operand, span }) {
    scope.translateAs(operand, types.NUMBER);
    return { expression: unreadValue(span, 'a root, logarithm or exponential has no exact value'), type: types.NUMBER };
  },
  listed: (scope, { span }) => scope.giveUp(span, 'Each condition under it must be one sentence, with no substeps.'),
  vague: (scope, { reason, stop, span }) => scope.giveUp(span, reason, stop),
  // The step tree has no NaN literal. Inside "If x is NaN", which is translated as x != x, NaN can be written as x.
  nan(scope, { span }) {
    const guard = scope.block.conditions.at(-1);
    const found = guard?.kind === 'binary' && guard.operator === '!=' && guard.left.span === guard.right.span;
    if (!found) return scope.giveUp(span, 'NaN is not modelled. Leave that case to a note.');
    return { expression: guard.left, type: types.NUMBER };
  },
  node(scope, { name, mentions, span }) {
    const [named] = name ? scope.mention(name) : [];
    const fixed = named && scope.variables.constantOf(named.expression);
    if (fixed?.kind === 'literal') scope.record({ kind: 'nodeName', name: String(fixed.value), span: fixed.span });
    passToGraph(scope, mentions);
    return placeholder(types.WIRING, span);
  },
  // Translates "x is supported by the implementation" as true, because the table does not describe such limits. The
  // variables in x still count as used.
  supported(scope, { subject, span }) {
    for (const { word, text, span: at } of scope.library.tokens(subject.span)) {
      if (word === '<variable>') scope.variables.lookUp({ name: text, span: at }).read = true;
    }
    return asBoolean(tree.literal(true, span));
  },
  clause(scope, clause) {
    const { subjects, test } = clause;
    // In "a or b's rank", the rank may be that of each, so the bare subjects are ambiguous.
    if (subjects.length > 1 && ownersOf(subjects.at(-1) as Phrase).length > 1)
      scope.doubts.push(...subjects.filter((subject) => ownersOf(subject).length === 1).map(({ span }) => span));
    return scope.pronouns.inClause(clause, () => scope.translate(test));
  },
  given(scope, { operand, span }) {
    const { expression, type } = scope.translate(operand);
    if (type.kind === 'wiring') return { expression, type };
    if (!types.hasForm(type)) return asBoolean(tree.literal(true, span));
    if (expression.kind !== 'index') return asBoolean({ kind: 'given', operand: expression, span });
    return asBoolean(tree.binary('<', expression.index, tree.builtin('size', [expression.list], span), span));
  },
  dataTypes(scope, { names, span }) {
    const { dataTypes } = scope.library.input.api;
    const strange = dataTypes.find((name) => !/float|^u?int|^bool|^string/.test(name));
    const reason = `The name of the data type "${strange}" does not tell its class. List the types.`;
    if (strange) return scope.giveUp(span, reason);
    const items = dataTypes.filter((name) => names.test(name)).map((name) => tree.literal(name, span));
    return { expression: tree.list(items, span), type: types.listOf(types.TEXT) };
  },
  list(scope, { items, unique, span }) {
    const values = items.map((item) => scope.translate(item));
    const [first = types.UNKNOWN, ...others] = values.map(({ type }) => type);
    // If one item is a number, all the items must be numbers.
    const wanted = values.some(({ type }) => type.kind === 'number') ? types.NUMBER : types.UNKNOWN;
    const expressions = values.map((value) => scope.coerce(value, wanted).expression);
    const type = types.listOf(others.reduce(types.join, first));
    return { expression: tree.list(expressions, span), type: unique ? types.asSet(type) : type };
  },
};

export function translatePhrase(scope: Scope, phrase: Phrase, wanted: types.Type): Typed {
  const { span } = phrase;
  if (scope.translation.budget-- < 0) return scope.giveUp(span, 'The operator’s steps are too many or too intricate.');
  if (phrase.doubt) scope.reportAmbiguity(span, DOUBTS[phrase.doubt]);
  const value = (TRANSLATORS[phrase.kind] as Translator<Phrase['kind']>)(scope, phrase, wanted);
  if (phrase.asItems && value.type.kind === 'tensor') {
    const reason = `A builder cannot know the values that ${scope.library.quote(span)} holds, only its data type and shape. Say “'s shape” if its sizes are meant.`;
    return scope.giveUp(span, reason);
  }
  return phrase.cloned ? { ...value, expression: tree.clone(value.expression) } : value;
}
