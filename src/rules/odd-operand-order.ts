import { type Exploration, returns } from '../engine/prose/graph/explore.js';
import type { Thing } from '../engine/prose/graph/things.js';
import { convention, type Observation, OMITTED, type Wording } from './shared/convention.js';

function inOrder(things: readonly Thing[], order: readonly Thing[]): boolean {
  const positions = things.map((thing) => order.indexOf(thing)).filter((position) => position >= 0);
  return positions.every((position, index) => position > (positions[index - 1] ?? -1));
}

/** Options have no order, so only the positional operands and the results are compared. */
function observe({ operator, ordinary }: Exploration): Observation[] {
  const run = ordinary[0]?.findLast(returns);
  const [node, ...others] = run?.nodes ?? [];
  if (run?.ending.kind !== 'returned' || !node || others.length > 0) return [];
  const positional = operator.parameters.filter(({ inOptions }) => !inOptions);
  const order = [...positional.flatMap(({ name }) => run.start.args.get(name) ?? []), ...run.ending.things];
  return [{ things: node.given, span: node.span }, ...node.slots.values()]
    .filter(({ things }) => things.filter((thing) => order.includes(thing)).length > 1)
    .map(({ things, span }) => ({ op: operator.name, span, behavior: inOrder(things, order) ? 'in order' : OMITTED }));
}

const message: Wording = () =>
  'Most operators list their operands once each, in the order in which the method takes or returns them. This one does not.';

export const oddOperandOrder = convention('odd-operand-order', observe, message);
