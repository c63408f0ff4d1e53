import type { Exploration } from '../../engine/graph/explore.js';
import { type Finding, newFinding } from '../../findings/finding.js';

/** Says so where the graph's steps could not be run to their end, and no other finding does. */
export function notRun({ operator, ordinary, cut, span }: Exploration): Finding[] {
  const unclear = ordinary.flat().flatMap(({ ending }) => (ending.kind === 'unclear' ? ending : []));
  if (cut) unclear.push({ kind: 'unclear', message: 'There are too many ways through the steps.', span });
  return unclear.slice(0, 1).map(({ message, span: at }) =>
    newFinding('unread-step', at, `The graph that the steps build is not checked. ${message}`, {
      ops: [operator.name],
    }),
  );
}
