import { returns } from '../engine/prose/graph/explore.js';
import { convention, OMITTED } from './shared/convention.js';

export const oddOperandOrder = convention('odd-operand-order', {
  /** Options have no order, so only the positional operands and the results are compared. */
  observe({ operator, ordinary }) {
    const run = ordinary[0]?.findLast(returns);
    const [node, ...others] = run?.nodes ?? [];
    if (run?.ending.kind !== 'returned' || !node || others.length > 0) return [];
    const positional = operator.parameters.filter(({ inOptions }) => !inOptions);
    const order = [...positional.flatMap(({ name }) => run.start.args.get(name) ?? []), ...run.ending.objects];
    return [{ objects: node.given, span: node.span }, ...node.slots.values()].flatMap(({ objects, span }) => {
      const positions = objects.map((object) => order.indexOf(object)).filter((position) => position >= 0);
      const inOrder = positions.every((position, index) => position > (positions[index - 1] ?? -1));
      return positions.length > 1 ? { op: operator.name, span, behavior: inOrder ? 'in order' : OMITTED } : [];
    });
  },
  message: () =>
    'Most operators list their operands once each, in the order in which the method takes or returns them. This one does not.',
});
