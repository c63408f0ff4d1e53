// The step tree leaves the graph out. This file keeps what can still be checked: a value that a step passes to the
// graph is evaluated, to find faults such as an index out of range, and the definition of a guard is recorded.
import type { Span } from '../../../../base/source.js';
import type { Phrase } from '../../../../english/phrases.js';
import type { Expression, Step } from '../../../../model/steps.js';
import { BUILDER, hasForm } from '../../../../model/types.js';
import { lowerGuard } from '../graph/lower.js';
import { asBoolean, type Typed } from '../resolve/typed.js';
import { resolveSilently } from './routine.js';
import type { Scope } from './scope.js';
import * as tree from './tree.js';

function mayBeUnset({ variables }: Scope, name: string): boolean {
  const outlived = [...variables.byName.values()].filter((variable) => variable.outlived);
  return outlived.some(({ value: { expression } }) => expression.kind === 'name' && expression.name === name);
}

/** Returns steps that fault if `node` has no value. An argument or option that was left out may still be passed on. */
function evaluation(scope: Scope, node: Expression, mayFail: boolean): Step[] {
  const { span } = node;
  const of = (part: Expression): Step[] => evaluation(scope, part, mayFail);
  if (node.kind === 'absent' || node.kind === 'literal') return [];
  if (node.kind === 'list') return node.items.flatMap(of);
  if (node.kind === 'conditional' && !mayFail) return tree.branch(node.test, of(node.ifTrue), of(node.ifFalse), span);
  const mayBeAbsent = node.kind === 'option' || (node.kind === 'name' && !mayBeUnset(scope, node.name));
  if (!mayFail) {
    // The quote mark keeps this name apart from the document's variables.
    const target = tree.variable(`${scope.library.quote(span)}'`, span);
    return mayBeAbsent ? [] : [{ kind: 'assign', target, value: node, span }];
  }
  const reason = `${scope.library.quote(span)} is failure, which no step tests for before the graph is given it`;
  const check: Step = { kind: 'assert', test: tree.not({ kind: 'failed', operand: node, span }), reason, span };
  return mayBeAbsent ? tree.branch({ kind: 'given', operand: node, span }, [check], [], span) : [check];
}

/** Makes the current step evaluate these phrases first. The step still runs if one cannot be translated. */
export function passToGraph(scope: Scope, phrases: readonly Phrase[]): void {
  for (const phrase of phrases) {
    scope.tentatively(() => {
      const { expression, type, failures = [] } = scope.translate(phrase);
      if (scope.obstacle || scope.block.onGraphState || !hasForm(type)) return;
      scope.graphChecks.push(...evaluation(scope, expression, failures.length > 0));
    });
  }
}

/**
 * The step tree assumes that the builder can build and owns its operands, so such a test is true. This records the
 * document's definition of the test, so that a rule can check the assumption. The graph steps check the other cases.
 */
export function assumeGuard(scope: Scope, word: '<can-build>' | '<validate>', subjects: Phrase[], span: Span): Typed {
  const { library, operator } = scope;
  scope.mention(...subjects);
  const definition = library.definitionOfWord(word);
  if (definition) {
    const declared = library.formalsOf(definition).map(({ type }) => (type.kind === 'tensor' ? type : BUILDER));
    const args = declared.length > 0 ? declared : [BUILDER];
    const resolution = resolveSilently(scope, definition, args);
    const steps = resolution && lowerGuard(resolution, args, operator);
    if (steps) scope.record({ kind: 'guard', name: definition.names[0], steps, span: definition.span });
  }
  return asBoolean(tree.literal(true, span));
}
