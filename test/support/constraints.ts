import { runCall } from '../../src/engine/run/run-call.js';
import { withOperands } from '../../src/model/rewrite.js';
import { Requirements } from '../../src/render/constraints/collect.js';

/**
 * Turns an operator's constraints back into steps. Gives a function that compares them with the real steps on a call,
 * and returns `agrees`, `differs`, or `skipped` if the real steps neither accept nor reject it.
 */
export function replayOf(spec, operator) {
  const { constraints, definitions } = new Requirements(operator);
  const { span } = operator;
  let isWhole = true;
  const stepsOf = ({ guards, test }) => {
    let isRunnable = test !== undefined;
    const expand = (node) => {
      const definition = definitions.get(node.routine?.name ?? node.name);
      if (definition && !definition.value) isRunnable = false;
      return definition?.value ? expand(definition.value) : withOperands(node, expand);
    };
    const body = guards.reduceRight(
      (inner, { value, variable }) => [
        variable
          ? { kind: 'each', variable, list: expand(value), body: inner, span }
          : { kind: 'if', test: expand(value), ifTrue: inner, ifFalse: [], span },
      ],
      [{ kind: 'require', test: test && expand(test), span }],
    );
    isWhole &&= isRunnable;
    return isRunnable ? body : [];
  };
  const body = [...constraints.flatMap(stepsOf), { kind: 'return', value: { kind: 'list', items: [], span }, span }];
  const replayed = { ...operator, algorithm: { ...operator.algorithm, body } };
  return (call) => {
    const [real, listed] = [operator, replayed].map((each) => runCall(spec, each, call).kind);
    if (real !== 'accepted' && (real !== 'rejected' || !isWhole)) return 'skipped';
    return real === listed ? `agrees: ${real}` : 'differs';
  };
}
