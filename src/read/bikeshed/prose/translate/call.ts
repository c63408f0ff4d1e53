import { cached } from '../../../../base/cache.js';
import { type Span, spanAt } from '../../../../base/source.js';
import type { PhraseOf } from '../../../../english/phrases.js';
import type { Expression, Step } from '../../../../model/steps.js';
import { hasForm, join, UNKNOWN } from '../../../../model/types.js';
import type { Definition } from '../parse/find-definitions.js';
import type { Typed } from '../resolve/typed.js';
import { BUILT_INS } from './built-ins.js';
import { constantOf, isPresent } from './constants.js';
import { inline } from './inline.js';
import { matchArguments } from './match-arguments.js';
import { type Callee, Scope } from './scope.js';
import { literal } from './tree.js';

export const MAX_CALL_DEPTH = 8;

/** Gives `work` a scope in which each parameter stands for its argument. */
function enter<Result>(
  caller: Scope,
  definition: Definition,
  args: readonly Typed[],
  how: 'in place' | 'as routine',
  work: (scope: Scope) => Result,
): Result {
  const { translation } = caller;
  const scope = new Scope(translation, definition, caller.blocks.current.reached);
  for (const [index, { name, span = definition.span }] of translation.library.formalsOf(definition).entries()) {
    const arg = args[index] as Typed;
    const expression =
      how === 'in place' || !hasForm(arg.type) ? arg.expression : { kind: 'name' as const, name, span };
    const [constant, present] = [constantOf(caller, arg.expression), isPresent(caller, arg.expression)];
    scope.variables.byName.set(name, {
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

/** A definition of one sentence is put in the place of its use. In it, "it" is the first argument. */
function expand(caller: Scope, definition: Definition, args: readonly Typed[], span: Span): Typed {
  const body = caller.translation.library.bodyOf(definition);
  if (body.kind !== 'return') return caller.reporter.giveUpOn(definition, span);
  return enter(caller, definition, args, 'in place', (scope) => {
    scope.pronouns.result = args[0];
    const value = scope.translate(body.value);
    if (!scope.reporter.obstacle) return { ...value, expression: { ...value.expression, span } };
    return scope.reporter.obstacle.reason === undefined
      ? caller.reporter.giveUp(span)
      : caller.reporter.giveUpOn(definition, span);
  });
}

function calleeOf(caller: Scope, definition: Definition, args: readonly Typed[]): Callee {
  const { library, callees } = caller.translation;
  const facts = args.map(({ expression, type, row, failures, unset }) => {
    const constant = constantOf(caller, expression);
    return [
      type,
      row,
      failures?.map(({ start }) => start),
      unset,
      isPresent(caller, expression),
      constant?.kind === 'literal' ? String(constant.value) : constant?.kind,
    ];
  });
  const key = JSON.stringify([definition.span.start, caller.blocks.current.reached, facts]);
  return cached(callees, key, () =>
    enter(caller, definition, args, 'as routine', (scope): Callee => {
      const { names, span } = definition;
      const parameters = [...scope.variables.byName.values()]
        .filter(({ value }) => hasForm(value.type))
        .map(({ name }) => name);
      const body: Step[] = scope.translateStatement(library.bodyOf(definition));
      scope.variables.recordUses();
      // An algorithm that only validates returns nothing, but a routine must.
      if (scope.returned.length === 0) body.push({ kind: 'return', value: literal(true, span), span });
      const [first = UNKNOWN, ...others] = scope.returned.map(({ type }) => type);
      const failures = [...new Set(scope.returned.flatMap((value) => value.failures ?? []))];
      return {
        routine: { name: names[0], parameters, body, span: spanAt(span.file, span.start, definition.body.end) },
        result: { type: scope.reporter.incomplete ? UNKNOWN : others.reduce(join, first), failures },
      };
    }),
  );
}

/** Runs a definition's words as a routine, even if they are one sentence. */
export function callRoutine(scope: Scope, definition: Definition, args: readonly Typed[], span: Span): Typed {
  const { routine, result } = calleeOf(scope, definition, args);
  const passed = args.filter(({ type }) => hasForm(type)).map(({ expression }) => expression);
  const call: Expression = { kind: 'call', routine, args: passed, span };
  const inlined = inline(routine, passed, span);
  return { ...result, expression: inlined ? { ...inlined, asWritten: call } : call };
}

export function callDefinition(scope: Scope, definition: Definition, args: readonly Typed[], span: Span): Typed {
  const { library, callers } = scope.translation;
  const name = definition.names[0].replace(/[{}]/g, '');
  if (callers.includes(definition)) return scope.reporter.giveUp(span, `“${name}” calls itself.`);
  if (callers.length > MAX_CALL_DEPTH)
    return scope.reporter.giveUp(span, `Algorithms call each other more than ${MAX_CALL_DEPTH} deep.`);
  if (definition.form !== 'steps') return expand(scope, definition, args, span);
  if (library.itemsOf(definition).length === 0) return scope.reporter.giveUp(span, `“${name}” has no numbered steps.`);
  return callRoutine(scope, definition, args, span);
}

export function translateCall(scope: Scope, { term, args: phrases, span }: PhraseOf<'call'>): Typed {
  const { library } = scope;
  const definition = library.definitionOf(term);
  const id = library.builtInFor(term);
  const builtIn = id && BUILT_INS[id];
  const given = phrases.map((phrase) => scope.translate(phrase));
  if (definition?.form === 'state') return callDefinition(scope, definition, given, span);
  const formals = builtIn?.formals ?? (definition ? library.formalsOf(definition) : []);
  const name = scope.definition.form === 'relation' ? scope.definition.names[0] : library.nameOf(term);
  const args = matchArguments(scope, name, formals, given, span);
  if (builtIn && args) {
    return builtIn.apply(
      args.map(({ expression }) => expression) as unknown as Parameters<typeof builtIn.apply>[0],
      span,
    );
  }
  return definition && args ? callDefinition(scope, definition, args, span) : scope.reporter.giveUp(span);
}
