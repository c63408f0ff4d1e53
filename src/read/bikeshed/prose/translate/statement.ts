import { DOUBTS } from '../../../../english/doubts.js';
import { binary } from '../../../../english/formulas.js';
import { type Case, EXITS, objectsOf, type Statement, type StatementOf } from '../../../../english/phrases.js';
import { plainText } from '../../../../english/tokens.js';
import { OBJECT_SLOTS } from '../../../../model/graph.js';
import { decideBy, type Expression, type Step } from '../../../../model/steps.js';
import * as types from '../../../../model/types.js';
import { returnsList } from '../../idl/api.js';
import { NO_SUBSTEPS } from '../parse/assemble.js';
import type { Typed } from '../resolve/typed.js';
import { translateAssignment, translateListChange, translateRun } from './assignment.js';
import { passToGraph } from './graph-checks.js';
import { translateEach, translateWhile } from './loops.js';
import { equality } from './operation.js';
import type { Scope } from './scope.js';
import * as tree from './tree.js';
import { action, attempt, checkSubsteps, refuse, type Translator } from './unread.js';

/** Returns a test's answer, if that is the same for every call of this operator. */
function decide({ variables }: Scope, whole: Expression): boolean | undefined {
  const equal = (left: Expression, right: Expression): boolean | undefined => {
    const [a, b] = [variables.constantOf(left), variables.constantOf(right)];
    if (a?.kind !== 'literal' || b?.kind !== 'literal' || typeof a.value === 'object') return undefined;
    return a.value === b.value;
  };
  return decideBy(whole, (test) => {
    if (test.kind === 'given') {
      if (variables.constantOf(test.operand)?.kind === 'absent') return false;
      return variables.isPresent(test.operand) || undefined;
    }
    if (test.kind !== 'binary') return equal(test, tree.literal(true, test.span));
    const { operator, left, right } = test;
    if (operator === 'in' && right.kind === 'list') {
      const answers = right.items.map((item) => equal(left, item));
      return answers.includes(true) || (answers.includes(undefined) ? undefined : false);
    }
    const same = operator === '==' || operator === '!=' ? equal(left, right) : undefined;
    return same === undefined ? undefined : same === (operator === '==');
  });
}

/** `taken` is false if `test` fails in every call of the operator. */
function translateBranch(scope: Scope, test: Expression, taken: boolean, body?: Statement, onGraph = false): Step[] {
  if (!body) return [];
  const { reached, conditions, onGraphState } = scope.block;
  const block = { reached: reached && taken, conditions: [...conditions, test], onGraphState: onGraph || onGraphState };
  return scope.enter(block, () => scope.pronouns.about([], () => translateStatement(scope, body)));
}

/**
 * Returns the test's words, as the reason for rejecting a call. That is shown out of context, so a leading pronoun is
 * replaced by its antecedent.
 */
function reasonFor({ library, pronouns }: Scope, { test, unless }: StatementOf<'if'>): string {
  const { start, end } = test.span;
  const tokens = pronouns.sentence?.tokens.filter(({ span }) => span.start >= start && span.end <= end) ?? [];
  const pronoun = tokens[0]?.word;
  const source = pronoun === 'that' ? pronouns.result?.source : pronoun === 'it' && pronouns.topics[0]?.phrase.span;
  if (source) tokens.splice(0, 1, ...library.tokens(source));
  // If the conditions are listed under the step, their tokens are not among those of its sentence.
  const words = plainText(tokens.length > 0 ? tokens : library.tokens(test.span));
  return unless ? `it is not so that ${words}` : words;
}

/** Resolves "it" in "set x to 1; otherwise, set it to 2" to the target that the other branch sets. */
function inParallel(scope: Scope, branch: Statement, other: Statement): Statement {
  if (branch.kind === 'sentence') return { ...branch, body: inParallel(scope, branch.body, other) };
  if (branch.kind !== 'set' || branch.target.kind !== 'it') return branch;
  if (other.kind !== 'set' && other.kind !== 'let') return branch;
  scope.resolution.record(branch.target, other.target);
  return { ...branch, target: other.target };
}

function translateIf(scope: Scope, statement: StatementOf<'if'>): Step[] {
  const { test: phrase, body, span } = statement;
  const otherwise = statement.otherwise && inParallel(scope, statement.otherwise, body);
  if (statement.trailing) scope.pronouns.introduce(objectsOf(body), phrase);
  const reason = reasonFor(scope, statement);
  const test = attempt(scope, span, () => {
    const value = scope.translate(phrase);
    return value.type.kind === 'wiring' ? value : { ...value, expression: scope.coerce(value, types.BOOL).expression };
  });
  if (!test) return checkSubsteps(scope, span, body, otherwise);
  const holds = decide(scope, test.expression);
  const testsGraph = test.type.kind === 'wiring';
  const ifTrue = translateBranch(scope, test.expression, holds !== false, body, testsGraph);
  const ifFalse = translateBranch(scope, tree.not(test.expression), holds !== true, otherwise, testsGraph);
  if (!testsGraph) return tree.branch(test.expression, ifTrue, ifFalse, span, reason);
  return ifTrue.length + ifFalse.length === 0 ? [] : refuse(scope, span, 'It depends on the state of the graph.');
}

/** A case with no labels is the default, so its test is always true. */
function testOfCase(scope: Scope, subject: Typed, { labels, span }: Case): Expression {
  const tests = labels.map((label) => equality(scope, subject, scope.translate(label), label.span).expression);
  return tests.reduce((left, right) => tree.binary('or', left, right, span), tree.literal(labels.length === 0, span));
}

function translateSwitch(scope: Scope, { value: phrase, cases = [], span }: StatementOf<'switch'>): Step[] {
  const head = attempt(scope, span, () => {
    const subject = scope.translate(phrase);
    return { ...subject, tested: cases.map((each) => ({ ...each, test: testOfCase(scope, subject, each) })) };
  });
  if (!head) return checkSubsteps(scope, span, ...cases.map(({ body }) => body));
  const { type, row, tested } = head;
  const named = cases.flatMap(({ labels }) => labels.map((label) => (label.kind === 'literal' ? label.value : '')));
  const values = type.kind === 'text' ? type.values : undefined;
  const missing = values?.filter((choice) => !named.includes(choice)) ?? [];
  // The last case of a switch that names every value needs no test.
  const complete = values && missing.length === 0;
  const isLiteral = cases.every(({ labels }) => labels.length > 0 && labels.every(({ kind }) => kind === 'literal'));
  const { underUnread, conditions: guards } = scope.block;
  if (values && !complete && isLiteral && !underUnread) {
    const places = cases.map((each) => each.span);
    scope.record({ kind: 'openSwitch', values, missing, cases: places, guards, row, span: phrase.span });
  }
  const arms = tested.map(({ test, body }) => translateBranch(scope, test, decide(scope, test) !== false, body));
  return tested.reduceRight<Step[]>((rest, { test, span: at }, index) => {
    const steps = arms[index] as Step[];
    if (complete && index === arms.length - 1) return steps;
    return tree.branch(test, steps, rest, at, `${scope.library.quote(phrase.span)} is ${scope.library.quote(at)}`);
  }, []);
}

function translateReturn(scope: Scope, { value: phrase, span }: StatementOf<'return'>): Step[] {
  const value = scope.translate(phrase);
  scope.returned.push(value);
  if (scope.definition.form !== 'method') return [{ kind: 'return', value: value.expression, span }];
  for (const failure of value.failures ?? []) {
    scope.recordTypeError({ kind: 'returnedFailure', perhaps: value.type.kind !== 'failure', span: failure });
  }
  if (value.type.kind === 'failure') return [tree.rejection(span, 'the steps return failure')];
  const wanted = value.type.kind === 'list' ? types.listOf(types.TENSOR) : types.TENSOR;
  const method = scope.library.input.methods.get(scope.operator.name);
  const isResult = value.type.kind !== 'unknown' && types.fits(value.type, wanted);
  if (method && isResult && returnsList(method) !== (value.type.kind === 'list')) {
    scope.recordTypeError({ kind: 'wrongResult', found: value.type, method, span: phrase.span });
  }
  return [{ kind: 'return', value: scope.coerce(value, wanted).expression, span }];
}

function translateConnection(scope: Scope, { target, mentions, adds }: StatementOf<'connect'>): Step[] {
  const { pronouns, resolution } = scope;
  scope.mention(target);
  if (OBJECT_SLOTS.has(target.slot ?? '')) pronouns.wantingObjects(() => passToGraph(scope, mentions));
  else passToGraph(scope, mentions);
  // In "Set op's input to x, and its output to y", "its" is op.
  if (!adds) pronouns.topics = pronouns.topicsOf([resolution.meaningOf(target.of)]);
  return [];
}

function recordUnreachable(scope: Scope, statements: readonly Statement[]): void {
  const bodies = statements.map((each) => (each.kind === 'sentence' ? each.body : each));
  const actions = bodies.filter(({ kind }) => kind !== 'nothing');
  // A step that was not understood may be the condition of the exit after it, so nothing is known to be unreachable.
  if (actions.some(({ kind }) => kind === 'unread')) return;
  const exits = scope.block.inLoop ? EXITS : ['throw', 'return'];
  const at = actions.findIndex(({ kind }) => exits.includes(kind));
  const [exit, next] = [actions[at], actions[at + 1]];
  if (exit && next) scope.record({ kind: 'unreachable', after: exit.span, span: next.span });
}

function translateJump(scope: Scope, { kind, span }: StatementOf<'break' | 'continue'>): Step[] {
  if (scope.block.inLoop || scope.block.underUnread) return [{ kind, span }];
  scope.report('step-fault', span, `This step says “${kind}”, but it is in no loop.`);
  return refuse(scope, span);
}

const TRANSLATORS: { readonly [Kind in Statement['kind']]: Translator<Kind> } = {
  let: action(translateAssignment),
  append: action(translateListChange),
  prepend: action(translateListChange),
  extend: action(translateListChange),
  connect: action(translateConnection),
  return: action(translateReturn),
  run: action(translateRun),
  assert: action((scope, { test, span }) => [
    { kind: 'assert', test: scope.translateAs(test, types.BOOL).expression, span },
  ]),
  if: translateIf,
  switch: translateSwitch,
  each: translateEach,
  while: translateWhile,
  break: translateJump,
  continue: translateJump,
  throw: (_, { span }) => [tree.rejection(span, 'the steps throw here')],
  nothing: () => [],
  substeps: (scope, { span }) => refuse(scope, span, NO_SUBSTEPS),
  sequence(scope, { statements }) {
    recordUnreachable(scope, statements);
    return statements.flatMap((inner) => translateStatement(scope, inner));
  },
  set(scope, statement) {
    // In "Set x to its size", with no earlier topic, "its" refers to x.
    if (scope.pronouns.topics.length === 0)
      scope.pronouns.topics = scope.pronouns.topicsOf([statement.target]).map(({ phrase }) => ({ phrase }));
    return action(translateAssignment)(scope, statement);
  },
  add(scope, { target, value, span }) {
    const isList = scope.pronouns.peek(target).type.kind === 'list';
    if (isList) return translateStatement(scope, { kind: 'append', target, value, span });
    return translateStatement(scope, { kind: 'set', target, value: binary('+', target, value), span });
  },
  otherwise(scope, { body, span }) {
    scope.report('step-fault', span, 'This step begins with “Otherwise”, but the step before it is no “If”.');
    return checkSubsteps(scope, span, body);
  },
  unread(scope, { reason, stop, substeps, span }) {
    refuse(scope, span, reason, stop);
    return checkSubsteps(scope, span, substeps);
  },
  sentence(scope, sentence) {
    for (const { text, span } of sentence.tokens.filter(({ unclosed }) => unclosed)) {
      scope.report('step-fault', span, `The variable ${text} lacks one of its bars. Write |${text}|.`);
    }
    const steps = scope.pronouns.inSentence(sentence, () => translateStatement(scope, sentence.body));
    scope.translation.log.steps.push({ span: sentence.item, status: steps.length > 0 ? 'read' : 'ignored' });
    scope.translation.onSentence?.(scope, sentence, steps);
    return steps;
  },
};

export function translateStatement(scope: Scope, statement: Statement): Step[] {
  if (statement.doubt) scope.reportAmbiguity(statement.span, DOUBTS[statement.doubt]);
  return (TRANSLATORS[statement.kind] as Translator<Statement['kind']>)(scope, statement);
}
