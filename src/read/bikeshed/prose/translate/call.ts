import type { Span } from '../../../../base/source.js';
import type { PhraseOf } from '../../../../english/phrases.js';
import type { Expression, Step } from '../../../../model/steps.js';
import { hasForm, join, UNKNOWN } from '../../../../model/types.js';
import type { Definition } from '../parse/find-definitions.js';
import type { Item } from '../parse/step-list.js';
import type { Status } from '../reading-log.js';
import { BUILT_INS } from './built-ins.js';
import { constantOf, isPresent } from './constants.js';
import { inline } from './inline.js';
import { matchArguments } from './match-arguments.js';
import { translate } from './phrase.js';
import { type Callee, Scope, type Typed } from './scope.js';
import { translateStatement } from './statement.js';
import { literal } from './tree.js';
import { recordVariables } from './variables.js';

export const MAX_CALL_DEPTH = 8;

const counted = new WeakSet<Definition>();

/** A built-in's steps are recognised as a whole, by their fingerprint, or not at all. */
function countWhole(scope: Scope, definition: Definition | undefined, status: Status): void {
  if (!definition || counted.has(definition)) return;
  counted.add(definition);
  const { library, log } = scope.translation;
  const visit = ({ role, span, children }: Item): void => {
    if (role !== 'term' && span.start < span.end) log.count(span, status);
    for (const { word, target = '' } of library.tokens(span)) {
      if (word === '<algorithm>' && status === 'read') countWhole(scope, library.definitionOf(target), status);
    }
    children.forEach(visit);
  };
  library.itemsOf(definition).forEach(visit);
}

/** Gives `work` a scope in which each parameter stands for its argument. */
function enter<Result>(
  caller: Scope,
  definition: Definition,
  args: readonly Typed[],
  work: (scope: Scope) => Result,
): Result {
  const { translation } = caller;
  const scope = new Scope(translation, definition, caller.reached);
  for (const [index, { name, span = definition.span }] of translation.library.formalsOf(definition).entries()) {
    const arg = args[index] as Typed;
    const expression =
      definition.form === 'relation' || !hasForm(arg.type) ? arg.expression : { kind: 'name' as const, name, span };
    const [constant, present] = [constantOf(caller, arg.expression), isPresent(caller, arg.expression)];
    scope.variables.set(name, {
      name,
      span,
      origin: 'parameter',
      value: { ...arg, expression },
      constant,
      present,
      read: false,
    });
  }
  translation.callers.push(definition);
  const result = work(scope);
  translation.callers.pop();
  return result;
}

/** "|a| is foo to |b| if ..." is put in the place of its use. */
function expand(caller: Scope, definition: Definition, args: readonly Typed[], span: Span): Typed {
  const body = caller.translation.library.bodyOf(definition);
  const unread = `The definition of “${definition.names[0]}” could not be read.`;
  if (body.kind !== 'return') return caller.giveUp(span, unread);
  return enter(caller, definition, args, (scope) => {
    const value = translate(scope, body.value);
    return scope.gap
      ? caller.giveUp(span, scope.gap.reason && unread)
      : { ...value, expression: { ...value.expression, span } };
  });
}

function calleeOf(caller: Scope, definition: Definition, args: readonly Typed[]): Callee {
  const { library, callees } = caller.translation;
  const facts = args.map(({ expression, type, row }) => {
    const constant = constantOf(caller, expression);
    return [
      type,
      row,
      isPresent(caller, expression),
      constant?.kind === 'literal' ? String(constant.value) : constant?.kind,
    ];
  });
  const key = JSON.stringify([definition.span.start, caller.reached, facts]);
  const callee =
    callees.get(key) ??
    enter(caller, definition, args, (scope): Callee => {
      const { names, span } = definition;
      const parameters = [...scope.variables.values()]
        .filter(({ value }) => hasForm(value.type))
        .map(({ name }) => name);
      const body: Step[] = translateStatement(scope, library.bodyOf(definition));
      recordVariables(scope);
      // An algorithm that only validates returns nothing, but a routine must.
      if (scope.returned.length === 0) body.push({ kind: 'return', value: literal(true, span), span });
      const [first = UNKNOWN, ...others] = scope.returned.map(({ type }) => type);
      return {
        routine: { name: names[0], parameters, body, span: { ...span, end: definition.body.end } },
        type: scope.incomplete ? UNKNOWN : others.reduce(join, first),
        failures: [...new Set(scope.returned.flatMap(({ failures = [] }) => failures))],
      };
    });
  callees.set(key, callee);
  return callee;
}

function changedBuiltIn(scope: Scope, definition: Definition, span: Span): Typed {
  countWhole(scope, definition, 'unread');
  const message =
    `The steps of “${definition.names[0]}” are not those that the reader knows, and it cannot run them as written. ` +
    'The calls that reach them are not checked.';
  scope.report({ rule: 'unread-step', span: definition.span, message });
  return scope.giveUp(span);
}

export function translateCall(scope: Scope, { term, args: phrases, span }: PhraseOf<'call'>): Typed {
  const { library, callers } = scope.translation;
  const definition = library.definitionOf(term);
  const id = library.builtInFor(term);
  const builtIn = id && BUILT_INS[id];
  const given = phrases.map((phrase) => translate(scope, phrase));
  const name = library.nameOf(term);
  const formals = builtIn?.formals ?? (definition ? library.formalsOf(definition) : []);
  const args = matchArguments(
    scope,
    scope.definition.form === 'relation' ? scope.definition.names[0] : name,
    formals,
    given,
    span,
  );
  if (builtIn) countWhole(scope, definition, 'read');
  if (builtIn && args) {
    const expressions = args.map(({ expression }) => expression) as unknown as Parameters<typeof builtIn.apply>[0];
    return builtIn.apply(expressions, span) ?? scope.giveUp(span, `“${name}” is known only for fixed widths.`);
  }
  if (!definition || !args) return scope.giveUp(span);
  if (library.isOpaque(term)) return changedBuiltIn(scope, definition, span);
  if (callers.includes(definition)) return scope.giveUp(span, `“${name}” calls itself.`);
  if (callers.length > MAX_CALL_DEPTH)
    return scope.giveUp(span, `Algorithms call each other more than ${MAX_CALL_DEPTH} deep.`);
  if (definition.form === 'relation') return expand(scope, definition, args, span);
  if (library.itemsOf(definition).length === 0) return scope.giveUp(span, `“${name}” has no numbered steps.`);
  const { routine, ...result } = calleeOf(scope, definition, args);
  const passed = args.filter(({ type }) => hasForm(type)).map(({ expression }) => expression);
  const call: Expression = { kind: 'call', routine, args: passed, span };
  const inlined = inline(routine, passed, span);
  return { ...result, expression: inlined ? { ...inlined, asWritten: call } : call };
}
