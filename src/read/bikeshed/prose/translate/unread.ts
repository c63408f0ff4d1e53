// Handles a step that cannot be run. It becomes an `unread` step, which stops a call, or a step with an unknown value.

import type { Span } from '../../../../base/source.js';
import { adviceFor } from '../../../../english/advice.js';
import { rootOf, type Statement, type StatementOf } from '../../../../english/phrases.js';
import type { Token } from '../../../../english/tokens.js';
import { unreadValue } from '../../../../model/rewrite.js';
import { expressionsOf, type Step } from '../../../../model/steps.js';
import type { Library } from '../library.js';
import { parameterNamed, type Typed, valueOfParameter } from '../resolve/typed.js';
import type { Scope } from './scope.js';
import * as tree from './tree.js';

const REJECTS =
  /^(?:(?:re-?)?thro|threw|rais|reject|abort|ensur|requir|validat|verif|check|assert|must|fail)|(?:error|exception)s?$/;
const ACTS =
  /^(?:(?:set|let|return|append|prepend|extend|insert|remove|swap|increment|decrement|break|continue)(?:t?ing)?|then|;|:)$/;

/** Whether these words, or any algorithm that they call, may reject the call or change an option. */
function mayInterfere(library: Library, words: Span): boolean {
  const spans = new Set([words]);
  for (const span of spans) {
    for (const { word, target = '' } of library.tokens(span)) {
      if (REJECTS.test(word) || (span !== words && word === '<member>')) return true;
      const callee = word === '<algorithm>' ? library.terms.get(target) : undefined;
      if (callee) spans.add(callee.body);
    }
  }
  return false;
}

/** Returns a step that assigns or returns an unknown value, or undefined if the words may do more, such as throw. */
function withUnreadValue({ library, obstacle, operator, variables }: Scope, statement: Statement): Step | undefined {
  if (statement.kind !== 'let' && statement.kind !== 'set' && statement.kind !== 'return') return undefined;
  if (obstacle?.reason === undefined) return undefined;
  const { span } = statement;
  const words = statement.value.span;
  if (library.tokens(words).some(({ word }) => ACTS.test(word)) || mayInterfere(library, words)) return undefined;
  const value = unreadValue(span);
  if (!('target' in statement)) return { kind: 'return', value, span };
  const root = rootOf(statement.target);
  if (root.kind === 'field' && parameterNamed(operator, root.name, 'option'))
    return { kind: 'assign', target: { kind: 'option', name: root.name, span: root.span }, value, span };
  const target = root.kind === 'variable' ? variables.byName.get(root.name)?.value.expression : undefined;
  return target?.kind === 'name' || target?.kind === 'option' ? { kind: 'assign', target, value, span } : undefined;
}

/** Offers wordings for the words in `span`, whose reading stopped at `stop`. */
function adviceAt({ library, operator, pronouns, variables }: Scope, span: Span, stop: Span): string {
  const kindOf = ({ word, text }: Token): string | undefined => {
    const option = word === '<member>' && parameterNamed(operator, text, 'option');
    return (option ? valueOfParameter(library.input, option, stop) : variables.byName.get(text)?.value)?.type.kind;
  };
  const isStop = (token: Token): boolean => token.span.start >= stop.start;
  const sentence = pronouns.sentence?.tokens ?? [];
  // A listed condition or a case lies under its sentence, whose first word still tells what kind of step it is.
  const tokens = sentence.some(isStop) ? sentence : [...sentence.slice(0, 1), ...library.tokens(span)];
  return adviceFor(tokens, tokens.findIndex(isStop), kindOf, library.types);
}

const MAX_EXPRESSION_SIZE = 2000;

/**
 * Uses `work` to translate an action, or the head of a step with substeps, such as the test of an "If". If the step
 * cannot be run, this reports the reason and returns undefined.
 */
export function attempt<Made extends Step[] | Typed>(scope: Scope, span: Span, work: () => Made): Made | undefined {
  Object.assign(scope, { obstacle: undefined, misread: false });
  const result = work();
  scope.guessing = false;
  const roots = Array.isArray(result) ? result.flatMap(expressionsOf) : [result.expression];
  if (tree.isLargerThan(MAX_EXPRESSION_SIZE, roots))
    scope.giveUp(span, 'It is too intricate. Name its parts with “Let”.');
  const { obstacle } = scope;
  const { sentence } = scope.pronouns;
  if (!obstacle) return result;
  scope.incomplete = true;
  const status = obstacle.reason === undefined ? 'read' : 'unread';
  scope.translation.log.steps.push({ span: sentence?.item ?? span, status });
  if (status === 'read') return undefined;
  scope.hasUnread = true;
  const advice = obstacle.stop ? ` ${adviceAt(scope, obstacle.span, obstacle.stop)}` : '';
  scope.variables.excuse(sentence?.tokens ?? []);
  const { budget, operator } = scope.translation;
  const message =
    `This step was not read, so the calls that reach it are not checked. ${obstacle.reason}${advice}`.trim();
  const merging = budget < 0 ? { cause: `budget ${operator.name}` } : { within: (sentence ?? obstacle).span };
  scope.report('unread-step', obstacle.stop ?? obstacle.span, message, { excerpt: obstacle.span, ...merging });
  return undefined;
}

export type Translator<Kind extends Statement['kind']> = (scope: Scope, statement: StatementOf<Kind>) => Step[];

/** Wraps the translator of a step that has no substeps, so that it gives a stand-in if the step cannot be run. */
export function action<Kind extends Statement['kind']>(translate: Translator<Kind>): Translator<Kind> {
  return (scope, statement) => {
    const { span } = statement;
    const steps = attempt(scope, span, () => {
      scope.graphChecks = [];
      const own = translate(scope, statement);
      return [...scope.graphChecks, ...own];
    });
    return steps ?? [withUnreadValue(scope, statement) ?? { kind: 'unread', span }];
  };
}

/** Translates the substeps of a step that cannot be run, only to report their own faults. */
export function checkSubsteps(scope: Scope, span: Span, ...statements: readonly (Statement | undefined)[]): Step[] {
  for (const statement of statements) {
    if (statement) scope.enter({ underUnread: true }, () => scope.translateStatement(statement));
  }
  return [{ kind: 'unread', span }];
}

export function refuse(scope: Scope, span: Span, reason?: string, stop?: Span): Step[] {
  attempt(scope, span, () => scope.giveUp(span, reason, stop));
  return [{ kind: 'unread', span }];
}
