// A step whose value was not read may still be known to do nothing but give that value to a variable, or return it.
import type { Span } from '../../../../base/source.js';
import { ownersOf, type Phrase, type Statement } from '../../../../english/phrases.js';
import { unreadValue } from '../../../../model/rewrite.js';
import type { Expression, Step } from '../../../../model/steps.js';
import type { Library } from '../library.js';
import type { Scope } from './scope.js';

const REJECTS =
  /^(?:(?:re-?)?thro|threw|rais|reject|abort|ensur|requir|validat|verif|check|assert|must|fail)|(?:error|exception)s?$/;
const ACTS =
  /^(?:(?:set|let|return|append|prepend|extend|insert|remove|swap|increment|decrement|break|continue)(?:t?ing)?|then|;|:)$/;

/** Whether the words, or an algorithm that they lead to, may reject the call or change an option. */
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
  if (root?.kind === 'variable') return scope.variables.get(root.name)?.value.expression;
  const isOption =
    root?.kind === 'field' &&
    scope.translation.operator.parameters.some(({ name, inOptions }) => inOptions && name === root.name);
  return isOption ? { kind: 'option', name: root.name, span: root.span } : undefined;
}

/** The step with an unread value in it. Undefined if its words may do more, such as reject the call. */
export function withUnreadValue(scope: Scope, statement: Statement): Step | undefined {
  if (statement.kind !== 'let' && statement.kind !== 'set' && statement.kind !== 'return') return undefined;
  const { library } = scope.translation;
  const { span } = statement;
  const words = statement.value.span;
  if (library.tokens(words).some(({ word }) => ACTS.test(word)) || mayInterfere(library, words)) return undefined;
  const value = unreadValue(span);
  if (!('target' in statement)) return { kind: 'return', value, span };
  const target = variableOf(scope, statement.target);
  return target?.kind === 'name' || target?.kind === 'option' ? { kind: 'assign', target, value, span } : undefined;
}
