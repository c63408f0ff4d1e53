import type { Span } from '../../../../base/source.js';
import { nearestName } from '../../../../base/wording.js';
import { offered, replacement, rewording } from '../../../../findings/fix.js';
import { isOperand, type Parameter } from '../../../../model/specification.js';
import { hasForm, join, typeOfParameter, UNKNOWN } from '../../../../model/types.js';
import type { Problem } from '../reading-log.js';
import type { Scope, Typed, Variable } from './scope.js';

export function valueOfParameter({ translation }: Scope, parameter: Parameter, span: Span): Typed {
  const { name, type, inOptions } = parameter;
  return {
    expression: { kind: inOptions ? 'option' : 'name', name, span },
    type: typeOfParameter(type, translation.library.input.api.dataTypes),
    row: isOperand(parameter) ? name : undefined,
  };
}

/** Differs only in letter case, a plural, or the order of its words. */
function isVariant(a: string, b: string): boolean {
  const words = (name: string): string =>
    name
      .split(/(?=[A-Z])/)
      .map((word) => word.toLowerCase().replace(/(?<=..)s$/, ''))
      .sort()
      .join();
  return a.toLowerCase() === b.toLowerCase() || words(a) === words(b);
}

/** Past this many, a name is compared with none of them, to keep reading linear. */
const MAX_CANDIDATES = 200;

function declared({ variables }: Scope): Variable[] {
  if (variables.size > MAX_CANDIDATES) return [];
  return [...variables.values()].filter(({ origin }) => origin === 'parameter' || origin === 'step');
}

function undeclared(scope: Scope, name: string, span: Span, advice = ''): Problem {
  const message = `No step declares |${name}| before this one, and it is not a parameter.${advice}`;
  return { rule: 'unknown-name', span, message, cause: name, within: scope.definition.span };
}

/** Reports a name that is not declared, and gives it its evident meaning if it has one. */
function guess(scope: Scope, name: string, span: Span): Variable {
  const { parameters, options } = scope.translation.operator;
  const option = parameters.find((parameter) => parameter.inOptions && parameter.name === name);
  const candidates = declared(scope);
  const [meant, rival] = candidates.filter((candidate) => isVariant(candidate.name, name));
  const names = (meant ? [meant] : candidates).map((candidate) => candidate.name);
  const nearest = meant?.name ?? nearestName(name, names);
  // The step that was not read may be the one that declares it.
  if (scope.hasUnread && nearest === undefined) {
    return { name, span, origin: 'excused', value: scope.giveUp(span), read: true };
  }
  if (option) {
    const advice = ` If the option is meant, write |${options?.name}|.{{${options?.dictionary}/${name}}}.`;
    const text = `|${options?.name}|.{{${option.dictionary}/${name}}}`;
    // A variable of almost this name may be meant just as well.
    const respelt = meant ? undefined : text;
    scope.report({ ...undeclared(scope, name, span, advice), ...offered(replacement(span, text), !meant) });
    return { name, span, origin: 'guessed', value: valueOfParameter(scope, option, span), read: true, respelt };
  }
  const advice = nearest ? ` Did you mean |${nearest}|?` : ' Declare it with “Let”, or correct the name.';
  // A variable that is still unread is often the one whose name was changed in one place only.
  const idle = meant ?? candidates.findLast(({ read, origin }) => !read && origin === 'step');
  const related = idle && [{ span: idle.span, message: `|${idle.name}| is declared here` }];
  const isEvident = !rival && nearest?.toLowerCase() === name.toLowerCase();
  const correction = nearest ? offered(rewording(span, name, nearest), isEvident) : {};
  scope.report({ ...undeclared(scope, name, span, advice), related, ...correction });
  if (!meant || rival) return { name, span, origin: 'undeclared', value: scope.giveUp(span), read: true };
  meant.read = true;
  return { ...meant, name, origin: 'guessed', respelt: isEvident ? `|${meant.name}|` : undefined };
}

export function lookUp(scope: Scope, name: string, span: Span): Variable {
  const known = scope.variables.get(name);
  const variable = known ?? guess(scope, name, span);
  scope.variables.set(name, variable);
  // A variable that is used after its block, as when both branches of an "If" declare it, is in scope from there on.
  if (known?.declared) {
    const blocks = known.declared.blocks.filter((block) => scope.blocks.includes(block));
    known.outlived ||= blocks.length < known.declared.blocks.length;
    known.declared.blocks = blocks;
  }
  if (known?.origin === 'guessed' || known?.origin === 'undeclared') {
    const { respelt } = known;
    scope.report({ ...undeclared(scope, name, span), fix: respelt ? replacement(span, respelt) : undefined });
  }
  if (variable.origin === 'undeclared' || variable.origin === 'excused') scope.giveUp(span);
  if (variable.origin === 'guessed' && variable.value.expression.kind === 'name') scope.guessing = true;
  return variable;
}

/** "Let" makes a variable, or gives one that exists another value: variables have the scope of their algorithm. */
export function declare(scope: Scope, name: string, span: Span, value: Omit<Typed, 'expression'>): Variable {
  const known = scope.variables.get(name);
  if (
    known &&
    known.origin !== 'undeclared' &&
    known.origin !== 'excused' &&
    (known.origin !== 'guessed' || known.value.expression.kind === 'option')
  ) {
    update(known, value);
    return known;
  }
  // A header may call an argument by another name than the WebIDL does, and a step may then take the WebIDL's.
  const taken =
    scope.definition.form === 'method' &&
    scope.translation.operator.parameters.some((parameter) => !parameter.inOptions && parameter.name === name);
  const expression = hasForm(value.type)
    ? { kind: 'name' as const, name: taken ? `${name}'` : name, span }
    : { kind: 'absent' as const, span };
  const variable: Variable = { name, span, origin: 'step', value: { ...value, expression }, read: false };
  scope.variables.set(name, variable);
  return variable;
}

/** Notes where a variable's scope begins. Gives the place of its earlier declaration, if that still holds. */
export function openScope({ blocks }: Scope, variable: Variable, span: Span): Span | undefined {
  const { origin, declared } = variable;
  if (origin === 'parameter') return variable.span;
  if (declared?.blocks.every((block) => blocks.includes(block))) return declared.span;
  variable.declared = { span, blocks };
  return undefined;
}

export function update(variable: Variable, value: Omit<Typed, 'expression'>): void {
  const old = variable.value;
  const row = old.row === value.row ? old.row : undefined;
  variable.value = { ...value, expression: old.expression, type: join(old.type, value.type), row };
  variable.constant = undefined;
}

/** A step that was not read may have declared or tested any variable that it names. */
export function excuseVariables(scope: Scope): void {
  scope.hasUnread = true;
  for (const { word, text: name, span } of scope.sentence?.tokens ?? []) {
    if (word !== '<variable>') continue;
    const variable = scope.variables.get(name) ?? declare(scope, name, span, { type: UNKNOWN });
    variable.value = { ...variable.value, failures: undefined };
  }
}

export function recordVariables(scope: Scope): void {
  const all = [...scope.variables.values()];
  // A step that cannot be run, or a misspelt name, may be a use of any of them.
  if (scope.incomplete || all.some(({ origin }) => origin === 'undeclared')) return;
  const variables = all.map(({ name, span, origin, read, value }) => ({
    name,
    span,
    read,
    type: value.type,
    isParameter: origin === 'parameter',
  }));
  scope.record({ kind: 'variables', variables, span: scope.definition.span });
}
