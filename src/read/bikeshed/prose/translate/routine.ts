// Translates an algorithm of the document for the arguments that a step calls it with.
import { cached } from '../../../../base/cache.js';
import type { Span } from '../../../../base/source.js';
import { joined } from '../../../../english/tokens.js';
import type { Expression, Routine } from '../../../../model/steps.js';
import { hasForm, join, type Type, UNKNOWN } from '../../../../model/types.js';
import type { Definition } from '../parse/find-definitions.js';
import { ReadingLog } from '../reading-log.js';
import type { Resolution } from '../resolve/resolution.js';
import { placeholder, type Typed } from '../resolve/typed.js';
import { type Callee, Scope, type Translation } from './scope.js';
import { builtin, literal, member, variable } from './tree.js';

const MAX_CALL_DEPTH = 8;
const MAX_INLINED_STEPS = 16;

/** The value of a call, and the resolution of the called algorithm if that was translated. */
type Called = Readonly<{ value: Typed; resolution?: Resolution }>;

type Use = 'in place' | 'as routine';

/** Opens the scope of a called algorithm, with each parameter bound to its argument. */
function scopeOf(caller: Scope, definition: Definition, args: readonly Typed[], how: Use, silent?: Translation): Scope {
  const scope = new Scope(silent ?? caller.translation, definition, caller);
  const { library, variables: outer } = caller;
  for (const [index, { name, span = definition.span }] of library.formalsOf(definition).entries()) {
    const arg = args[index] as Typed;
    const expression = how === 'in place' || !hasForm(arg.type) ? arg.expression : variable(name, span);
    const known = { constant: outer.constantOf(arg.expression), present: outer.isPresent(arg.expression) };
    const value = { ...arg, expression };
    scope.variables.addParameter(name, { name, span, origin: 'parameter', value, ...known, read: false });
  }
  if (how === 'as routine') return scope;
  // In a definition of one sentence, such as "An operand is flat if its rank is 1", "it" is the first argument.
  scope.pronouns.result = args[0] && { value: args[0] };
  scope.comprehensions = caller.comprehensions;
  return scope;
}

/** Replaces a use of a one-sentence definition with that sentence's value, as a macro would. */
function expand(caller: Scope, definition: Definition, args: readonly Typed[], span: Span): Called {
  const scope = scopeOf(caller, definition, args, 'in place');
  const { resolution } = scope;
  const found = resolution.body.kind === 'return' ? scope.translate(resolution.body.value) : undefined;
  const reason = resolution.body.kind === 'unread' ? resolution.body.reason : scope.obstacle?.reason;
  if (!found || reason !== undefined) return { value: caller.giveUpOn(definition, span, reason), resolution };
  if (scope.obstacle) return { value: caller.giveUp(span), resolution };
  return { value: { ...found, expression: { ...found.expression, span } }, resolution };
}

function translateRoutine(scope: Scope): Callee {
  const { definition, resolution, variables, returned } = scope;
  const { names, span } = definition;
  const parameters = [...variables.byName.values()].filter(({ value }) => hasForm(value.type)).map(({ name }) => name);
  const body = scope.translateStatement(resolution.body);
  variables.recordUnused();
  // An algorithm that only validates returns nothing, but a routine must return a value.
  if (returned.length === 0) body.push({ kind: 'return', value: literal(true, span), span });
  const [first = UNKNOWN, ...others] = returned.map(({ type }) => type);
  const failures = [...new Set(returned.flatMap((value) => value.failures ?? []))];
  const routine = { name: names[0], parameters, body, span: joined(span, definition.body) };
  return { routine, result: { type: scope.incomplete ? UNKNOWN : others.reduce(join, first), failures }, resolution };
}

/** A routine is specialised for what is known of its arguments, so two calls share one only if that is the same. */
function calleeOf(caller: Scope, definition: Definition, args: readonly Typed[]): Callee {
  const { variables, translation, block } = caller;
  const known = args.map(({ expression, type, row, failures, unset }) => {
    const constant = variables.constantOf(expression);
    const value = constant?.kind === 'literal' ? String(constant.value) : constant?.kind;
    return [type, row, failures?.map(({ start }) => start), unset, variables.isPresent(expression), value];
  });
  const key = JSON.stringify([definition.span.start, block.reached, known]);
  return cached(translation.callees, key, () => translateRoutine(scopeOf(caller, definition, args, 'as routine')));
}

function substitute(node: Expression, values: ReadonlyMap<string, Expression>, span: Span): Expression | undefined {
  if (node.kind === 'name') return values.get(node.name);
  if (node.kind === 'literal' || (node.kind === 'list' && node.items.length === 0)) return node;
  if (node.kind === 'member') {
    const tensor = substitute(node.tensor, values, span);
    return tensor && member(tensor, node.member, span);
  }
  if (node.kind !== 'builtin' || node.name !== 'tensor') return undefined;
  const [type, shape] = node.args.map((arg) => substitute(arg, values, span));
  return type && shape && builtin('tensor', [type, shape], span);
}

/**
 * Inlines a routine that only puts its arguments into a tensor. The calling step then sets the tensor's shape and
 * type, so a finding about them points at the operator's own step and not at a helper that every operator shares.
 */
function inline({ parameters, body }: Routine, args: readonly Expression[], span: Span): Expression | undefined {
  if (body.length > MAX_INLINED_STEPS || args.some(({ kind }) => kind === 'call')) return undefined;
  const values = new Map(parameters.map((name, index) => [name, args[index] as Expression]));
  for (const step of body) {
    if (step.kind !== 'return' && step.kind !== 'assign') return undefined;
    const value = substitute(step.value, values, span);
    if (!value || step.kind === 'return') return value;
    const { target } = step;
    if (target.kind === 'name') {
      values.set(target.name, value);
      continue;
    }
    if (target.kind !== 'member' || target.tensor.kind !== 'name') return undefined;
    const old = values.get(target.tensor.name);
    if (old?.kind !== 'builtin' || old.name !== 'tensor') return undefined;
    values.set(target.tensor.name, builtin('tensor', old.args.with(target.member === 'type' ? 0 : 1, value), span));
  }
  return undefined;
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
  const { library, callers } = scope;
  const name = definition.names[0].replace(/[{}]/g, '');
  const refuse = (reason: string): Called => ({ value: scope.giveUp(span, reason) });
  if (callers.includes(definition)) return refuse(`“${name}” calls itself. Use a loop.`);
  if (callers.length > MAX_CALL_DEPTH) return refuse(`Algorithms call each other more than ${MAX_CALL_DEPTH} deep.`);
  if (definition.form !== 'steps') return expand(scope, definition, args, span);
  if (library.itemsOf(definition).length === 0) return refuse(`“${name}” has no numbered steps. Begin each with “1.”.`);
  return callRoutine(scope, definition, args, span);
}

/** Resolves an algorithm that only the graph steps call, for arguments of these types. It reports nothing. */
export function resolveSilently(caller: Scope, definition: Definition, types: readonly Type[]): Resolution | undefined {
  const { translation, callers } = caller;
  if (callers.includes(definition) || callers.length > MAX_CALL_DEPTH) return undefined;
  const silent = { ...translation, log: new ReadingLog(), callees: new Map(), onSentence: undefined };
  const args = types.map((type) => placeholder(type, definition.span));
  const how = definition.form === 'steps' ? 'as routine' : 'in place';
  const { resolution } = translateRoutine(scopeOf(caller, definition, args, how, silent));
  translation.budget = silent.budget;
  return resolution;
}
