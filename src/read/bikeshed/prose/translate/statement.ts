// Turns statements into steps. One that cannot be run becomes an `unread` step, at which a call stops.
import type { Span } from '../../../../base/source.js';
import { binary } from '../../../../english/clauses.js';
import { DOUBTS } from '../../../../english/doubts.js';
import { type Case, EXITS, type Phrase, type Statement, type StatementOf } from '../../../../english/phrases.js';
import { plainText } from '../../../../english/tokens.js';
import { type Expression, expressionsOf, type Step } from '../../../../model/steps.js';
import * as types from '../../../../model/types.js';
import { returnsList } from '../../idl/api.js';
import { translateAssignment, translateListChange } from './assignment.js';
import { decide } from './constants.js';
import { handToGraph } from './handed.js';
import { translateLoop } from './loops.js';
import { equality } from './operation.js';
import { expected, mention, quote, translate, translateAs, typeOf } from './phrase.js';
import { doubt, noteObjects, topicsOf } from './pronouns.js';
import type { Scope, Typed } from './scope.js';
import * as tree from './tree.js';
import { withUnreadValue } from './unread-value.js';
import { excuseVariables } from './variables.js';

const MAX_EXPRESSION_SIZE = 2000;

/** Gives what `work` makes, or undefined if the step cannot be run. */
function attempt<Result>(
  scope: Scope,
  span: Span,
  work: () => Result,
  rootsOf: (result: Result) => readonly Expression[],
): Result | undefined {
  scope.gap = undefined;
  scope.misread = false;
  const result = work();
  scope.guessing = false;
  if (tree.isLargerThan(MAX_EXPRESSION_SIZE, rootsOf(result))) scope.giveUp(span, 'It is too intricate.');
  const { gap, sentence } = scope as Pick<Scope, 'gap' | 'sentence'>;
  if (!gap) return result;
  scope.incomplete = true;
  scope.translation.log.count(sentence?.item ?? span, gap.reason === undefined ? 'read' : 'unread');
  if (gap.reason === undefined) return undefined;
  excuseVariables(scope);
  const { budget, operator } = scope.translation;
  scope.report({
    rule: 'unread-step',
    span: gap.stop ?? gap.span,
    excerpt: gap.span,
    message: `This step was not read, so the calls that reach it are not checked. ${gap.reason}`.trim(),
    ...(budget < 0 ? { cause: `budget ${operator.name}` } : { within: (sentence ?? gap).span }),
  });
  return undefined;
}

function simple(scope: Scope, statement: Statement, work: () => Step[]): Step[] {
  const { span } = statement;
  const withHanded = (): Step[] => {
    scope.handed = [];
    const own = work();
    return [...scope.handed, ...own];
  };
  const steps = attempt(scope, span, withHanded, (made) => made.flatMap(expressionsOf));
  if (steps) return steps;
  return [(scope.gap?.reason !== undefined && withUnreadValue(scope, statement)) || { kind: 'unread', span }];
}

export function head(scope: Scope, span: Span, work: () => Typed): Typed | undefined {
  return attempt(scope, span, work, ({ expression }) => [expression]);
}

/** What stands under a step that cannot be run is still searched for faults of its own. */
export function searchUnder(scope: Scope, span: Span, statements: readonly (Statement | undefined)[]): Step[] {
  for (const statement of statements) {
    if (statement)
      scope.within({ underUnread: true, blocks: [...scope.blocks, {}] }, () => translateStatement(scope, statement));
  }
  return [{ kind: 'unread', span }];
}

function translateBranch(scope: Scope, test: Expression, taken: boolean | undefined, body?: Statement): Step[] {
  const state = {
    reached: scope.reached && taken !== false,
    guard: test,
    topics: scope.topics,
    blocks: [...scope.blocks, { guard: test }],
  };
  return body ? scope.within(state, () => translateStatement(scope, body)) : [];
}

/** The test in plain words. They are read without the steps before them, so a leading pronoun is spelt out. */
function reasonFor(scope: Scope, { test, unless }: StatementOf<'if'>): string {
  const { start, end } = test.span;
  const tokens = scope.sentence?.tokens.filter(({ span }) => span.start >= start && span.end <= end) ?? [];
  const { library } = scope.translation;
  const pronoun = tokens[0]?.word;
  const source = pronoun === 'that' ? scope.resultSource : pronoun === 'it' && scope.topics[0]?.phrase.span;
  if (source) tokens.splice(0, 1, ...library.tokens(source));
  // Conditions that are listed under the step lie outside its sentence.
  const words = plainText(tokens.length > 0 ? tokens : library.tokens(test.span));
  return unless ? `it is not so that ${words}` : words;
}

/** In "set x to 1; otherwise, set it to 2", both branches set the same value. */
function inParallel(branch: Statement, other: Statement): Statement {
  if (branch.kind === 'sentence') return { ...branch, body: inParallel(branch.body, other) };
  if (branch.kind !== 'set' || branch.target.kind !== 'it') return branch;
  return other.kind === 'set' || other.kind === 'let' ? { ...branch, target: other.target } : branch;
}

function translateIf(scope: Scope, statement: StatementOf<'if'>): Step[] {
  const { test: phrase, body, span } = statement;
  const otherwise = statement.otherwise && inParallel(statement.otherwise, body);
  if (statement.trailing) noteObjects(scope, body);
  const reason = reasonFor(scope, statement);
  const test = head(scope, span, () => {
    const value = translate(scope, phrase);
    return value.type.kind === 'wiring' ? value : { ...value, expression: expected(scope, value, types.BOOL) };
  });
  if (!test) return searchUnder(scope, span, [body, otherwise]);
  const holds = decide(scope, test.expression);
  const onGraphState = scope.onGraphState || test.type.kind === 'wiring';
  const [ifTrue, ifFalse] = scope.within({ onGraphState }, (): [Step[], Step[]] => [
    translateBranch(scope, test.expression, holds, body),
    translateBranch(scope, tree.not(test.expression), holds === undefined ? holds : !holds, otherwise),
  ]);
  if (test.type.kind !== 'wiring') return tree.branch(test.expression, ifTrue, ifFalse, span, reason);
  return ifTrue.length + ifFalse.length === 0 ? [] : refuse(scope, span, 'It depends on the state of the graph.');
}

export function refuse(scope: Scope, span: Span, reason?: string, stop?: Span): Step[] {
  head(scope, span, () => scope.giveUp(span, reason, stop));
  return [{ kind: 'unread', span }];
}

function translateSwitch(scope: Scope, { value: phrase, cases = [], span }: StatementOf<'switch'>): Step[] {
  const tests = new Map<Case, Expression>();
  const value = head(scope, span, () => {
    const subject = translate(scope, phrase);
    const matches = (label: Phrase): Expression =>
      equality(scope, subject, translate(scope, label), label.span).expression;
    for (const each of cases.filter(({ labels }) => labels.length > 0)) {
      tests.set(
        each,
        each.labels.map(matches).reduce((left, right) => tree.binary('or', left, right, each.span)),
      );
    }
    return subject;
  });
  if (!value)
    return searchUnder(
      scope,
      span,
      cases.map(({ body }) => body),
    );
  const named = new Set(
    cases.flatMap(({ labels }) => labels.map((label) => (label.kind === 'literal' ? label.value : ''))),
  );
  const values = value.type.kind === 'text' ? value.type.values : undefined;
  const missing = values?.filter((choice) => !named.has(choice)) ?? [];
  // The last case of a switch that names every value needs no test.
  const complete = values && missing.length === 0;
  const isLiteral = cases.every(({ labels }) => labels.length > 0 && labels.every(({ kind }) => kind === 'literal'));
  if (values && !complete && isLiteral && !scope.underUnread) {
    const guards = scope.blocks.flatMap(({ guard }) => guard ?? []);
    const places = cases.map((each) => each.span);
    scope.record({ kind: 'openSwitch', values, missing, cases: places, guards, row: value.row, span: phrase.span });
  }
  const arms = cases.map((each) => {
    const test = tests.get(each) ?? tree.literal(true, each.span);
    return { test, span: each.span, steps: translateBranch(scope, test, decide(scope, test), each.body) };
  });
  return arms.reduceRight<Step[]>((rest, { test, steps, span: at }, index) => {
    if (complete && index === arms.length - 1) return steps;
    return tree.branch(test, steps, rest, at, `${quote(scope, phrase.span)} is ${quote(scope, at)}`);
  }, []);
}

function translateReturn(scope: Scope, { value: phrase, span }: StatementOf<'return' | 'run'>): Step[] {
  const value = translate(scope, phrase);
  scope.returned.push(value);
  if (scope.definition.form !== 'method') return [{ kind: 'return', value: value.expression, span }];
  for (const failure of value.failures ?? []) {
    scope.recordMisfit({ kind: 'returnedFailure', perhaps: value.type.kind !== 'failure', span: failure });
  }
  if (value.type.kind === 'failure') return [tree.rejection(span, 'the steps return failure')];
  const wanted = value.type.kind === 'list' ? types.listOf(types.TENSOR) : types.TENSOR;
  const { library, operator } = scope.translation;
  const method = library.input.methods.get(operator.name);
  const isResult = value.type.kind !== 'unknown' && types.fits(value.type, wanted);
  if (method && isResult && returnsList(method) !== (value.type.kind === 'list')) {
    scope.recordMisfit({ kind: 'wrongResult', found: value.type, method, span: phrase.span });
  }
  return [{ kind: 'return', value: expected(scope, value, wanted), span }];
}

function translateSentence(scope: Scope, sentence: StatementOf<'sentence'>): Step[] {
  for (const { text, span } of sentence.tokens.filter(({ unclosed }) => unclosed)) {
    scope.report({ rule: 'step-fault', span, message: `The variable ${text} lacks one of its bars. Write |${text}|.` });
  }
  scope.doubts = [];
  scope.previous = scope.latest;
  scope.latest = sentence.span;
  const steps = scope.within({ sentence, topics: scope.topics }, () => translateStatement(scope, sentence.body));
  scope.translation.log.count(sentence.item, steps.length > 0 ? 'read' : 'ignored');
  scope.translation.onSentence?.(scope, sentence, steps);
  return steps;
}

function recordUnreachable(scope: Scope, statements: readonly Statement[]): void {
  const actions = statements
    .map((each) => (each.kind === 'sentence' ? each.body : each))
    .filter(({ kind }) => kind !== 'nothing');
  // A step that was not read may be the "If" of an exit.
  if (actions.some(({ kind }) => kind === 'unread')) return;
  const exits = scope.loops > 0 ? EXITS : ['throw', 'return'];
  const at = actions.findIndex(({ kind }) => exits.includes(kind));
  const [exit, next] = [actions[at], actions[at + 1]];
  if (exit && next) scope.record({ kind: 'unreachable', after: exit.span, span: next.span });
}

export function translateStatement(scope: Scope, statement: Statement): Step[] {
  const { span } = statement;
  if (statement.doubt) doubt(scope, span, DOUBTS[statement.doubt]);
  switch (statement.kind) {
    case 'sentence':
      return translateSentence(scope, statement);
    case 'sequence':
      recordUnreachable(scope, statement.statements);
      return statement.statements.flatMap((inner) => translateStatement(scope, inner));
    case 'let':
    case 'set':
      // In "Set x to its size", nothing else has been spoken of.
      if (statement.kind === 'set' && scope.topics.length === 0)
        scope.topics = topicsOf(scope, [statement.target]).map(({ phrase }) => ({ phrase }));
      return simple(scope, statement, () => translateAssignment(scope, statement));
    case 'add': {
      const { target, value } = statement;
      if (typeOf(scope, target).kind === 'list') return translateStatement(scope, { ...statement, kind: 'append' });
      return translateStatement(scope, { kind: 'set', target, value: binary('+', target, value), span });
    }
    case 'append':
    case 'prepend':
    case 'extend':
      return simple(scope, statement, () => translateListChange(scope, statement));
    case 'connect':
      return simple(scope, statement, () => {
        mention(scope, [statement.target]);
        handToGraph(scope, statement.mentions);
        if (!statement.adds) scope.topics = topicsOf(scope, [statement.target.of]);
        return [];
      });
    case 'return':
      return simple(scope, statement, () => translateReturn(scope, statement));
    case 'run':
      return simple(scope, statement, () => {
        const value = translate(scope, statement.value);
        scope.resultSource = statement.value.span;
        scope.result = { ...value, expression: { kind: 'name', name: "result'", span } };
        return [{ kind: 'assign', target: scope.result.expression, value: value.expression, span }];
      });
    case 'assert':
      return simple(scope, statement, () => [
        { kind: 'assert', test: translateAs(scope, statement.test, types.BOOL).expression, span },
      ]);
    case 'if':
      return translateIf(scope, statement);
    case 'switch':
      return translateSwitch(scope, statement);
    case 'each':
    case 'while':
      return translateLoop(scope, statement);
    case 'otherwise':
      scope.report({
        rule: 'step-fault',
        span,
        message: 'This step begins with “Otherwise”, but the step before it is no “If”.',
      });
      return searchUnder(scope, span, [statement.body]);
    case 'throw':
      return [tree.rejection(span, 'the steps throw here')];
    case 'break':
    case 'continue':
      if (scope.loops > 0 || scope.underUnread) return [{ kind: statement.kind, span }];
      scope.report({ rule: 'step-fault', span, message: `This step says “${statement.kind}”, but it is in no loop.` });
      return refuse(scope, span);
    case 'nothing':
      return [];
    case 'substeps':
      return refuse(scope, span, 'It has no substeps.');
    case 'unread':
      refuse(scope, span, statement.reason, statement.stop);
      return searchUnder(scope, span, [statement.substeps]);
  }
}
