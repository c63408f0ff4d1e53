// Translates calls of the document's own algorithms and of built-ins.
import { cached } from '../../../../base/cache.js';
import { type Span, spanAt } from '../../../../base/source.js';
import type { Phrase, PhraseOf } from '../../../../english/phrases.js';
import type { Expression } from '../../../../model/steps.js';
import { hasForm, join, type Type, UNKNOWN } from '../../../../model/types.js';
import type { Definition } from '../parse/find-definitions.js';
import { ReadingLog } from '../reading-log.js';
import type { Resolution } from '../resolve/resolution.js';
import { placeholder, type Typed } from '../resolve/typed.js';
import type { Variable } from '../resolve/variables.js';
import { convertArguments, pairArguments } from './arguments.js';
import { type Arguments, BUILT_INS } from './built-ins.js';
import { constantOf, isPresent } from './constants.js';
import { inline } from './inline.js';
import { type Callee, Scope } from './scope.js';
import { literal } from './tree.js';

const MAX_CALL_DEPTH = 8;

/** The value of a call, and the resolution of the called algorithm if that was translated. */
interface Called {
  readonly value: Typed;
  readonly resolution?: Resolution;
}

/** Runs `work` in a new scope for the called algorithm, in which each parameter is bound to its argument. */
function enter<Result>(
  caller: Scope,
  definition: Definition,
  args: readonly Typed[],
  how: 'in place' | 'as routine',
  work: (scope: Scope) => Result,
  translation = caller.translation,
): Result {
  const scope = new Scope(translation, definition, caller.blocks.current.reached);
  for (const [index, { name, span = definition.span }] of scope.library.formalsOf(definition).entries()) {
    const arg = args[index] as Typed;
    const expression =
      how === 'in place' || !hasForm(arg.type) ? arg.expression : { kind: 'name' as const, name, span };
    const [constant, present] = [constantOf(caller, arg.expression), isPresent(caller, arg.expression)];
    const value = { ...arg, expression };
    const parameter: Variable = { name, span, origin: 'parameter', value, constant, present, read: false };
    scope.variables.addParameter(name, parameter);
  }
  // In a definition of one sentence, such as "An operand is flat if its rank is 1", "it" is the first argument.
  if (how === 'in place') scope.pronouns.result = args[0];
  translation.callers.push(definition);
  const result = work(scope);
  translation.callers.pop();
  return result;
}

/** Replaces a use of a one-sentence definition with that sentence's value, as a macro would. */
function expand(caller: Scope, definition: Definition, args: readonly Typed[], span: Span): Called {
  return enter(caller, definition, args, 'in place', (scope) => {
    const { resolution, reporter } = scope;
    const found = resolution.body.kind === 'return' ? scope.translate(resolution.body.value) : undefined;
    if (!found || reporter.obstacle?.reason !== undefined)
      return { value: caller.reporter.giveUpOn(definition, span), resolution };
    if (reporter.obstacle) return { value: caller.reporter.giveUp(span), resolution };
    return { value: { ...found, expression: { ...found.expression, span } }, resolution };
  });
}

function translateRoutine(scope: Scope): Callee {
  const { definition, resolution, variables, reporter, returned } = scope;
  const { names, span } = definition;
  const parameters = [...variables.byName.values()].filter(({ value }) => hasForm(value.type)).map(({ name }) => name);
  const body = scope.translateStatement(resolution.body);
  variables.recordUses();
  // An algorithm that only validates returns nothing, but a routine must return a value.
  if (returned.length === 0) body.push({ kind: 'return', value: literal(true, span), span });
  const [first = UNKNOWN, ...others] = returned.map(({ type }) => type);
  const failures = [...new Set(returned.flatMap((value) => value.failures ?? []))];
  return {
    routine: { name: names[0], parameters, body, span: spanAt(span.file, span.start, definition.body.end) },
    result: { type: reporter.incomplete ? UNKNOWN : others.reduce(join, first), failures },
    resolution,
  };
}

/** A routine is specialised for what is known of its arguments, so two calls share one only if that is the same. */
function calleeOf(caller: Scope, definition: Definition, args: readonly Typed[]): Callee {
  const known = args.map(({ expression, type, row, failures, unset }) => {
    const constant = constantOf(caller, expression);
    const value = constant?.kind === 'literal' ? String(constant.value) : constant?.kind;
    return [type, row, failures?.map(({ start }) => start), unset, isPresent(caller, expression), value];
  });
  const key = JSON.stringify([definition.span.start, caller.blocks.current.reached, known]);
  return cached(caller.translation.callees, key, () => enter(caller, definition, args, 'as routine', translateRoutine));
}

/** Translates a definition into a routine, even if it is only one sentence, and calls that. */
export function callRoutine(scope: Scope, definition: Definition, args: readonly Typed[], span: Span): Called {
  const { routine, result, resolution } = calleeOf(scope, definition, args);
  const passed = args.filter(({ type }) => hasForm(type)).map(({ expression }) => expression);
  const call: Expression = { kind: 'call', routine, args: passed, span };
  const inlined = inline(routine, passed, span);
  return { value: { ...result, expression: inlined ? { ...inlined, asWritten: call } : call }, resolution };
}

export function callDefinition(scope: Scope, definition: Definition, args: readonly Typed[], span: Span): Called {
  const { library, callers } = scope.translation;
  const name = definition.names[0].replace(/[{}]/g, '');
  const refuse = (reason: string): Called => ({ value: scope.reporter.giveUp(span, reason) });
  if (callers.includes(definition)) return refuse(`“${name}” calls itself.`);
  if (callers.length > MAX_CALL_DEPTH) return refuse(`Algorithms call each other more than ${MAX_CALL_DEPTH} deep.`);
  if (definition.form !== 'steps') return expand(scope, definition, args, span);
  if (library.itemsOf(definition).length === 0) return refuse(`“${name}” has no numbered steps.`);
  return callRoutine(scope, definition, args, span);
}

/** Resolves an algorithm that only the graph steps call, for arguments of these types. It reports nothing. */
export function resolveSilently(caller: Scope, definition: Definition, types: readonly Type[]): Resolution | undefined {
  const { translation } = caller;
  if (translation.callers.includes(definition) || translation.callers.length > MAX_CALL_DEPTH) return undefined;
  const silent = { ...translation, log: new ReadingLog(), callees: new Map(), nodeNames: [], onSentence: undefined };
  const args = types.map((type) => placeholder(type, definition.span));
  const how = definition.form === 'steps' ? 'as routine' : 'in place';
  const { resolution } = enter(caller, definition, args, how, translateRoutine, silent);
  translation.budget = silent.budget;
  return resolution;
}

/** If a relation is defined with "to" and used with "from", or the reverse, its arguments are swapped. */
function argumentsInOrder(scope: Scope, phrase: PhraseOf<'call'>): readonly Phrase[] | undefined {
  const { term, args, preposition, span } = phrase;
  if (!preposition) return args;
  const header = scope.library.definitionOf(term)?.header;
  const words = header ? scope.library.tokens(header).map(({ word }) => word) : [];
  const defined = words.findLast((word) => /^(?:to|with|than|from)$/.test(word)) ?? 'to';
  const pair = [preposition, defined].sort().join(' ');
  if (preposition === defined || pair === 'to with') return args;
  if (pair === 'from to') return args.toReversed();
  scope.reporter.giveUp(span, `The term is defined with “${defined}”, not “${preposition}”.`);
  return undefined;
}

export function translateCall(scope: Scope, phrase: PhraseOf<'call'>): Typed {
  const { term, span } = phrase;
  const { library, reporter, resolution } = scope;
  const phrases = argumentsInOrder(scope, phrase);
  if (!phrases) return placeholder(UNKNOWN, span);
  const definition = library.definitionOf(term);
  const builtIn = library.builtInFor(term);
  const given = phrases.map((each) => scope.translate(each));
  if (definition?.form === 'state') {
    const called = callDefinition(scope, definition, given, span);
    resolution.calls.set(phrase, { args: phrases, callee: called.resolution });
    return called.value;
  }
  const formals = builtIn ? BUILT_INS[builtIn].formals : definition ? library.formalsOf(definition) : [];
  const name = scope.definition.form === 'relation' ? scope.definition.names[0] : library.nameOf(term);
  const paired = pairArguments(formals, given);
  const values = convertArguments(scope, { name, formals, span }, given, paired);
  if (!paired) return reporter.giveUp(span);
  // A parameter that is neither passed nor optional is the builder, which evidently means "this".
  const args = paired.map((arg, index): Phrase | undefined =>
    arg ? phrases[given.indexOf(arg)] : formals[index]?.optional ? undefined : { kind: 'this', span },
  );
  // If "it" has the wrong type here, its antecedent may be wrong, and the graph steps must not be blamed for that.
  const isClear = !reporter.misread || phrases.every(({ kind }) => kind !== 'it');
  if (!definition) {
    if (isClear) resolution.calls.set(phrase, { args, builtIn });
    const expressions = values?.map(({ expression }) => expression) as Arguments | undefined;
    return builtIn && expressions ? BUILT_INS[builtIn].apply(expressions, span) : reporter.giveUp(span);
  }
  const called = values && callDefinition(scope, definition, values, span);
  // An argument of the wrong type stops the step tree here, but the graph steps can still be checked.
  const declared = formals.map(({ type }) => type);
  const callee = called?.resolution ?? resolveSilently(scope, definition, declared);
  if (callee && isClear) resolution.calls.set(phrase, { args, callee });
  return called?.value ?? reporter.giveUp(span);
}
