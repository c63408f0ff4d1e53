// Translates calls of the document's own algorithms and of built-ins.

import type { Phrase, PhraseOf } from '../../../../english/phrases.js';
import * as types from '../../../../model/types.js';
import { type Arguments, BUILT_INS } from '../built-ins.js';
import type { Mention, Recorded } from '../facts.js';
import type { Formal } from '../header.js';
import { placeholder, type Typed } from '../resolve/typed.js';
import { callDefinition, resolveSilently } from './routine.js';
import { asShape, type Scope } from './scope.js';
import { literal } from './tree.js';

/** A pairing has an entry for each parameter, which is undefined if the call leaves that argument out. */
type Pairing = readonly (Typed | undefined)[];

type Call = Pick<Recorded<'call'>, 'name' | 'formals' | 'span'>;

/** Pairs arguments with parameters by position. A call may leave out optional arguments and the builder. */
function pairArguments(formals: readonly Formal[], args: readonly Typed[]): Pairing | undefined {
  let missing = formals.length - args.length;
  const rest = [...args];
  const paired = formals.map(({ optional, type }, index) => {
    const [next] = rest;
    const optionalLater = formals.slice(index + 1).filter((formal) => formal.optional).length;
    const isRequired = !optional && type.kind !== 'builder';
    if (missing <= 0 || isRequired || (next && types.fits(next.type, type) && optionalLater >= missing))
      return rest.shift();
    missing--;
    return undefined;
  });
  return missing === 0 ? paired : undefined;
}

/** Records the call, and returns a value of the right type for each parameter. Returns undefined if one has none. */
function convertArguments(scope: Scope, call: Call, args: readonly Typed[], paired?: Pairing): Typed[] | undefined {
  const { formals, span } = call;
  const mention = ({ expression, type }: Typed): Mention => ({ span: expression.span, type });
  const fact = { ...call, args: args.map(mention), paired: paired?.map((arg) => arg && mention(arg)) };
  const fitting = formals.every(({ type, optional }, index) => {
    const arg = paired?.[index];
    return arg ? types.fits(arg.type, type) : optional;
  });
  if (paired && fitting) scope.record({ kind: 'call', ...fact });
  else scope.recordTypeError({ kind: 'call', ...fact });
  const values = paired?.map((arg, index): Typed | undefined => {
    const { type, optional, default: fallback } = formals[index] as Formal;
    if (!arg && fallback !== undefined) return { expression: literal(fallback, span), type };
    if (!arg) return placeholder(optional ? type : types.BUILDER, span);
    if (types.fits(arg.type, type)) return arg.type === types.UNKNOWN ? { ...arg, type } : arg;
    return types.isTensor(arg.type) && types.isTensor(type) ? { ...arg, type } : asShape(arg, type);
  });
  return values?.every((value) => value !== undefined) ? values : undefined;
}

/** If a relation is defined with "to" and used with "from", or the reverse, its arguments are swapped. */
function argumentsInOrder(scope: Scope, phrase: PhraseOf<'call'>): readonly Phrase[] | undefined {
  const { term, args, preposition, span } = phrase;
  if (!preposition) return args;
  const header = scope.library.terms.get(term)?.header;
  const words = header ? scope.library.wordsIn(header) : [];
  const defined = words.findLast((word) => /^(?:to|with|than|from)$/.test(word)) ?? 'to';
  const pair = [preposition, defined].sort().join(' ');
  if (preposition === defined || pair === 'to with') return args;
  if (pair === 'from to') return args.toReversed();
  return void scope.giveUp(span, `The term is defined with “${defined}”, not “${preposition}”.`);
}

export function translateCall(scope: Scope, phrase: PhraseOf<'call'>): Typed {
  const { term, span } = phrase;
  const { library, resolution } = scope;
  const phrases = argumentsInOrder(scope, phrase);
  if (!phrases) return placeholder(types.UNKNOWN, span);
  const definition = library.terms.get(term);
  const builtIn = library.builtIns.get(term);
  const given = phrases.map((each) => scope.translate(each));
  if (definition?.form === 'state') {
    const called = callDefinition(scope, definition, given, span);
    resolution.calls.set(phrase, { args: phrases, callee: called.resolution });
    return called.value;
  }
  const takes = Object.entries(builtIn ? BUILT_INS[builtIn].takes : {}).map(([name, type]): Formal => ({ name, type }));
  const formals = definition ? library.formalsOf(definition) : takes;
  const name = scope.definition.form === 'relation' ? scope.definition.names[0] : library.nameOf(term);
  const paired = pairArguments(formals, given);
  const values = convertArguments(scope, { name, formals, span }, given, paired);
  if (!paired) return scope.giveUp(span);
  // A parameter that is neither passed nor optional is the builder, which evidently means "this".
  const implied = formals.map(({ optional }): Phrase | undefined => (optional ? undefined : { kind: 'this', span }));
  const args = paired.map((arg, index) => (arg ? phrases[given.indexOf(arg)] : implied[index]));
  // If "it" has the wrong type here, its antecedent may be wrong, and the graph steps must not be blamed for that.
  const isClear = !scope.misread || phrases.every(({ kind }) => kind !== 'it');
  if (!definition) {
    if (isClear) resolution.calls.set(phrase, { args, builtIn });
    const expressions = values?.map(({ expression }) => expression) as Arguments | undefined;
    return builtIn && expressions ? BUILT_INS[builtIn].apply(expressions, span) : scope.giveUp(span);
  }
  const called = values && callDefinition(scope, definition, values, span);
  // An argument of the wrong type stops the step tree here, but the graph steps can still be checked.
  const declared = formals.map(({ type }) => type);
  const callee = called?.resolution ?? resolveSilently(scope, definition, declared);
  if (callee && isClear) resolution.calls.set(phrase, { args, callee });
  return called?.value ?? scope.giveUp(span);
}
