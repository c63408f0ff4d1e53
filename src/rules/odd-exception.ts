import type { Exploration } from '../engine/prose/graph/explore.js';
import type { Throw } from '../engine/prose/graph/run-graph.js';
import { convention } from './shared/convention.js';

const CAUSES: Readonly<Record<Throw['about'], string>> = {
  builder: 'the state of the builder',
  operand: "another builder's operand",
  data: 'a bad argument',
};

function throwsOf({ ordinary, foreign, built, unable }: Exploration): Throw[] {
  const runs = [...ordinary, ...[...foreign.values()].flat(), built, unable].flat();
  const thrown = new Map(runs.flatMap(({ throws }) => throws).map((each) => [each.span.start, each]));
  return [...thrown.values()];
}

/** Each cause of an exception has a convention of its own. */
export const oddException = Object.entries(CAUSES).map(([cause, words]) =>
  convention('odd-exception', {
    observe: (each) =>
      throwsOf(each).flatMap(({ about, exception: behavior, span }) =>
        about === cause && behavior !== undefined ? { op: each.operator.name, span, behavior } : [],
      ),
    message: ({ behavior, usual }) => `The step throws \`${behavior}\`. For ${words}, most steps throw \`${usual}\`.`,
    // Some bad arguments may rightly cause another exception, so one type is usual only if 90% of the steps throw it.
    share: cause === 'data' ? 0.9 : undefined,
  }),
);
