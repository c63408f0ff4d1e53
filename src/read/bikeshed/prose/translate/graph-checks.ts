import type { Phrase } from '../../../../english/phrases.js';
import type { Expression, Step } from '../../../../model/steps.js';
import { hasForm } from '../../../../model/types.js';
import type { Scope } from './scope.js';
import * as tree from './tree.js';

function mayBeUnset({ variables }: Scope, name: string): boolean {
  return [...variables.byName.values()].some(
    ({ outlived, value: { expression } }) => outlived && expression.kind === 'name' && expression.name === name,
  );
}

/** Steps that fault where `node` has no value. An argument or option that was left out may be passed on. */
function evaluation(scope: Scope, node: Expression, mayFail: boolean): Step[] {
  const { span } = node;
  const of = (part: Expression): Step[] => evaluation(scope, part, mayFail);
  if (node.kind === 'absent' || node.kind === 'literal') return [];
  if (node.kind === 'list') return node.items.flatMap(of);
  if (node.kind === 'conditional' && !mayFail)
    return tree.branch(node.test, of(node.ifTrue), of(node.ifFalse), span, '');
  const mayBeAbsent = node.kind === 'option' || (node.kind === 'name' && !mayBeUnset(scope, node.name));
  if (!mayFail) {
    // No variable of the steps can be spelt so.
    const target: Expression = { kind: 'name', name: `${scope.library.quote(span)}'`, span };
    return mayBeAbsent ? [] : [{ kind: 'assign', target, value: node, span }];
  }
  const reason = `${scope.library.quote(span)} is failure, which no step tests for before the graph is given it`;
  const check: Step = { kind: 'assert', test: tree.not(tree.failed(node, span)), reason, span };
  return mayBeAbsent ? tree.branch({ kind: 'given', operand: node, span }, [check], [], span, '') : [check];
}

/** Has the current step evaluate these first. One that cannot be read does not stop the step. */
export function passToGraph(scope: Scope, phrases: readonly Phrase[]): void {
  for (const phrase of phrases) {
    scope.reporter.tentatively(() => {
      const { expression, type, failures = [] } = scope.translate(phrase);
      if (scope.reporter.obstacle || scope.blocks.current.onGraphState || !hasForm(type)) return;
      scope.graphChecks.push(...evaluation(scope, expression, failures.length > 0));
    });
  }
}
