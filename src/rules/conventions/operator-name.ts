import { type Exploration, returns } from '../../engine/prose/graph/explore.js';
import type { Convention, Fact } from './convention.js';

const OWN = 'its own';

function factsOf({ operator, ordinary }: Exploration, ops: ReadonlySet<string>): Fact[] {
  return (ordinary[0] ?? []).filter(returns).flatMap(({ nodes: [node, ...others] }) => {
    if (!node || others.length > 0) return [];
    const { name, span } = node;
    const text = name?.kind === 'data' ? name.constant : undefined;
    if (text === operator.name) return { op: operator.name, span, does: OWN };
    // Another method's name is a `signature` error.
    if (ops.has(String(text))) return [];
    return { op: operator.name, span, does: text === undefined ? 'no fixed name' : `the name "${text}"` };
  });
}

export function operatorName(explored: readonly Exploration[]): Convention[] {
  const ops = new Set(explored.map(({ operator }) => operator.name));
  const message: Convention['message'] = ({ does, usual }) =>
    `The steps give the operator ${does}. Most give it ${usual === OWN ? 'the name of its method' : usual}.`;
  return [{ rule: 'odd-operator-name', facts: explored.flatMap((each) => factsOf(each, ops)), message }];
}
