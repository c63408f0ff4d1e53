import { type Exploration, returns } from '../engine/prose/graph/explore.js';
import type { GraphObject } from '../engine/prose/graph/objects.js';
import { convention, type Observation, OMITTED, type Wording } from './shared/convention.js';

function inOrder(objects: readonly GraphObject[], order: readonly GraphObject[]): boolean {
  const positions = objects.map((object) => order.indexOf(object)).filter((position) => position >= 0);
  return positions.every((position, index) => position > (positions[index - 1] ?? -1));
}

/** Options have no order, so only the positional operands and the results are compared. */
function observe({ operator, ordinary }: Exploration): Observation[] {
  const run = ordinary[0]?.findLast(returns);
  const [node, ...others] = run?.nodes ?? [];
  if (run?.ending.kind !== 'returned' || !node || others.length > 0) return [];
  const positional = operator.parameters.filter(({ inOptions }) => !inOptions);
  const order = [...positional.flatMap(({ name }) => run.start.args.get(name) ?? []), ...run.ending.objects];
  return [{ objects: node.given, span: node.span }, ...node.slots.values()]
    .filter(({ objects }) => objects.filter((object) => order.includes(object)).length > 1)
    .map(({ objects, span }) => ({
      op: operator.name,
      span,
      behavior: inOrder(objects, order) ? 'in order' : OMITTED,
    }));
}

const message: Wording = () =>
  'Most operators list their operands once each, in the order in which the method takes or returns them. This one does not.';

export const oddOperandOrder = convention('odd-operand-order', observe, message);
