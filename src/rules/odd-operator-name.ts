import { type Exploration, returns } from '../engine/prose/graph/explore.js';
import type { Finding } from '../findings/finding.js';
import { oddOnesOut } from './shared/convention.js';

const OWN = 'its own';

export function oddOperatorName(explored: readonly Exploration[]): Finding[] {
  const ops = new Set(explored.map(({ operator }) => operator.name));
  const observations = explored.flatMap(({ operator: { name: op }, ordinary: [runs = []] }) =>
    runs.filter(returns).flatMap(({ nodes: [node, ...others] }) => {
      if (!node || others.length > 0) return [];
      const { name, span } = node;
      const text = name?.kind === 'data' ? name.constant : undefined;
      if (text === op) return { op, span, behavior: OWN };
      // If the node has another method's name, the rule `signature` reports it.
      if (ops.has(String(text))) return [];
      return { op, span, behavior: text === undefined ? 'no fixed name' : `the name "${text}"` };
    }),
  );
  return oddOnesOut('odd-operator-name', observations, {
    message: ({ behavior, usual }) =>
      `The steps give the operator ${behavior}. Most give it ${usual === OWN ? 'the name of its method' : usual}.`,
  });
}
