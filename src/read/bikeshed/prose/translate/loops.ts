import { isWritten, objectsOf, type StatementOf } from '../../../../english/phrases.js';
import { type Expression, type Step, substepsOf } from '../../../../model/steps.js';
import * as types from '../../../../model/types.js';
import type { Typed } from '../resolve/typed.js';
import type { Variable } from '../resolve/variables.js';
import type { Scope } from './scope.js';
import * as tree from './tree.js';
import { attempt, checkSubsteps, refuse } from './unread.js';

/** A loop over literal strings is translated once for each, so that its variable can be the key of an option. */
function roundsOver(list: Expression, variable: Variable, round: () => Step[]): Step[] {
  const names = list.kind === 'list' ? list.items : [];
  if (names.length === 0 || names.some((name) => name.kind !== 'literal' || typeof name.value !== 'string'))
    return round();
  const { expression } = variable.value;
  const rounds = names.map((name) => {
    variable.constant = name;
    return { test: tree.binary('==', expression, name, name.span), steps: round() };
  });
  variable.constant = undefined;
  return rounds.reduceRight<Step[]>((rest, { test, steps }, index) => {
    if (index === rounds.length - 1 || steps.length + rest.length === 0) return steps;
    return [{ kind: 'if', test, ifTrue: steps, ifFalse: rest, span: test.span }];
  }, []);
}

/** In the body of a "For each", "it" is the loop's variable. */
function roundOf(scope: Scope, { variable: written, body }: StatementOf<'each'>, variable: Variable): Step[] {
  return scope.enter({ inLoop: true }, () => {
    scope.variables.openScope(variable, written.span);
    return scope.pronouns.about([written], () => scope.translateStatement(body));
  });
}

/** Returns the operands if the loop runs over a literal list of them, as in "For each x of « a, b »". */
function namedOperands(scope: Scope, { list }: StatementOf<'each'>): Typed[] | undefined {
  if (list.kind !== 'list' || list.items.length === 0) return undefined;
  const named = list.items.every(({ kind }) => kind === 'variable' || kind === 'field');
  const values = named ? scope.mention(...list.items) : undefined;
  return values?.every(({ type }) => type.kind === 'tensor') ? values : undefined;
}

function leavesBy(kind: 'break' | 'continue', steps: readonly Step[]): boolean {
  return steps.some((step) => step.kind === kind || (step.kind === 'if' && leavesBy(kind, substepsOf(step))));
}

/** Unrolls a loop over named operands, because each has its own row in the constraint table and may be absent. */
function overOperands(scope: Scope, statement: StatementOf<'each'>, operands: readonly Typed[]): Step[] {
  const { span, variable: written } = statement;
  const variable = scope.variables.declare(written, { type: types.TENSOR });
  const { value } = variable;
  const steps = operands.flatMap((operand): Step[] => {
    variable.value = operand;
    const body = roundOf(scope, statement, variable);
    const reason = 'A loop over named operands may neither break nor set its variable. Write a step for each.';
    if (variable.value !== operand || leavesBy('break', body)) return refuse(scope, span, reason);
    // A loop of one round gives "continue" something to leave.
    const once = tree.list([tree.literal(0, span)], span);
    return leavesBy('continue', body) ? [{ kind: 'each', variable: "round'", list: once, body, span }] : body;
  });
  variable.value = value;
  return steps;
}

export function translateEach(scope: Scope, statement: StatementOf<'each'>): Step[] {
  const { variable: written, list, span } = statement;
  const operands = namedOperands(scope, statement);
  if (operands) return overOperands(scope, statement, operands);
  const source = attempt(scope, span, () => scope.translateAs(list, types.ANY_LIST));
  const doubtful = source?.doubtful || statement.doubt === 'indexIn';
  const item = { type: types.itemOf(source?.type ?? types.UNKNOWN), row: source?.row, doubtful };
  const variable = scope.variables.declare(written, item);
  const bound = variable.value.expression;
  // A counter that the grammar made up, as for a loop that only repeats its body, must not be reported as unused.
  if (!isWritten(variable)) variable.read = true;
  if (!source) return scope.pronouns.about([written], () => checkSubsteps(scope, span, statement.body));
  const body = roundsOver(source.expression, variable, () => roundOf(scope, statement, variable));
  if (bound.kind !== 'name') return refuse(scope, span, 'Its variable cannot take the items. Give it a new name.');
  return body.length === 0 ? [] : [{ kind: 'each', variable: bound.name, list: source.expression, body, span }];
}

export function translateWhile(scope: Scope, { test: phrase, body, trailing, span }: StatementOf<'while'>): Step[] {
  if (trailing) scope.pronouns.introduce(objectsOf(body), phrase);
  const test = attempt(scope, span, () => scope.translateAs(phrase, types.BOOL))?.expression;
  return scope.pronouns.about([], (): Step[] => {
    if (!test) return checkSubsteps(scope, span, body);
    return [{ kind: 'while', test, body: scope.enter({ inLoop: true }, () => scope.translateStatement(body)), span }];
  });
}
