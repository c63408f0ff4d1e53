// Handles a step that cannot be run. It becomes an `unread` step, at which a call stops, or a step with an unknown
// value.

import type { Span } from '../../../../base/source.js';
import { ownersOf, type Phrase, type Statement } from '../../../../english/phrases.js';
import { unreadValue } from '../../../../model/rewrite.js';
import { type Expression, expressionsOf, type Step } from '../../../../model/steps.js';
import type { Library } from '../library.js';
import type { Typed } from '../resolve/typed.js';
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
      const callee = word === '<algorithm>' ? library.definitionOf(target) : undefined;
      if (callee) spans.add(callee.body);
    }
  }
  return false;
}

function variableOf(scope: Scope, target: Phrase): Expression | undefined {
  const root = ownersOf(target).at(-1);
  if (root?.kind === 'variable') return scope.variables.byName.get(root.name)?.value.expression;
  const isOption =
    root?.kind === 'field' && scope.operator.parameters.some(({ name, inOptions }) => inOptions && name === root.name);
  return isOption ? { kind: 'option', name: root.name, span: root.span } : undefined;
}

/**
 * Returns a step that assigns or returns an unknown value. Returns undefined if the words may do more than that, such
 * as throw.
 */
function withUnreadValue(scope: Scope, statement: Statement): Step | undefined {
  if (statement.kind !== 'let' && statement.kind !== 'set' && statement.kind !== 'return') return undefined;
  const { library } = scope;
  const { span } = statement;
  const words = statement.value.span;
  if (library.tokens(words).some(({ word }) => ACTS.test(word)) || mayInterfere(library, words)) return undefined;
  const value = unreadValue(span);
  if (!('target' in statement)) return { kind: 'return', value, span };
  const target = variableOf(scope, statement.target);
  return target?.kind === 'name' || target?.kind === 'option' ? { kind: 'assign', target, value, span } : undefined;
}

const MAX_EXPRESSION_SIZE = 2000;

/** Translates one step with `work`. If the step cannot be run, this reports the reason and returns undefined. */
function attempt<Result>(
  scope: Scope,
  span: Span,
  work: () => Result,
  rootsOf: (result: Result) => readonly Expression[],
): Result | undefined {
  const { reporter, pronouns } = scope;
  reporter.startStep();
  const result = work();
  reporter.guessing = false;
  if (tree.isLargerThan(MAX_EXPRESSION_SIZE, rootsOf(result))) reporter.giveUp(span, 'It is too intricate.');
  const { obstacle } = reporter;
  const { sentence } = pronouns;
  if (!obstacle) return result;
  reporter.incomplete = true;
  scope.translation.log.count(sentence?.item ?? span, obstacle.reason === undefined ? 'read' : 'unread');
  if (obstacle.reason === undefined) return undefined;
  reporter.hasUnread = true;
  scope.variables.excuse(sentence?.tokens ?? []);
  const { budget, operator } = scope.translation;
  reporter.report({
    rule: 'unread-step',
    span: obstacle.stop ?? obstacle.span,
    excerpt: obstacle.span,
    message: `This step was not read, so the calls that reach it are not checked. ${obstacle.reason}`.trim(),
    ...(budget < 0 ? { cause: `budget ${operator.name}` } : { within: (sentence ?? obstacle).span }),
  });
  return undefined;
}

/** Translates a step that has no substeps. */
export function translateAction(scope: Scope, statement: Statement, work: () => Step[]): Step[] {
  const { span } = statement;
  const withChecks = (): Step[] => {
    scope.graphChecks = [];
    const own = work();
    return [...scope.graphChecks, ...own];
  };
  const steps = attempt(scope, span, withChecks, (made) => made.flatMap(expressionsOf));
  if (steps) return steps;
  return [
    (scope.reporter.obstacle?.reason !== undefined && withUnreadValue(scope, statement)) || { kind: 'unread', span },
  ];
}

/** Translates the test of an "If" or a "While", or the subject of a "For each" or a switch. */
export function translateHead(scope: Scope, span: Span, work: () => Typed): Typed | undefined {
  return attempt(scope, span, work, ({ expression }) => [expression]);
}

/** Translates the substeps of a step that cannot be run, only to report their own faults. */
export function checkSubsteps(scope: Scope, span: Span, statements: readonly (Statement | undefined)[]): Step[] {
  for (const statement of statements) {
    if (statement) scope.blocks.enter({ underUnread: true }, () => scope.translateStatement(statement));
  }
  return [{ kind: 'unread', span }];
}

export function refuse(scope: Scope, span: Span, reason?: string, stop?: Span): Step[] {
  translateHead(scope, span, () => scope.reporter.giveUp(span, reason, stop));
  return [{ kind: 'unread', span }];
}
