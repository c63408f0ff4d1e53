import { groupBy } from '../base/collections.js';
import type { Exploration } from '../engine/prose/graph/explore.js';
import type { Throw } from '../engine/prose/graph/run-graph.js';
import type { Finding } from '../findings/finding.js';
import { oddOnesOut, type Wording } from './shared/convention.js';

const CAUSES: Readonly<Record<Throw['about'], string>> = {
  builder: 'the state of the builder',
  operand: "another builder's operand",
  data: 'a bad argument',
};

/** Some bad arguments may rightly cause another exception, so one type is usual only if 90% of the steps throw it. */
const SHARE = 0.9;

function throwsOf({ ordinary, foreign, built, unable }: Exploration): Throw[] {
  const runs = [...ordinary, ...[...foreign.values()].flat(), built, unable].flat();
  const thrown = new Map(runs.flatMap(({ throws }) => throws).map((each) => [each.span.start, each]));
  return [...thrown.values()];
}

export function oddException(explored: readonly Exploration[]): Finding[] {
  const observations = explored.flatMap((each) =>
    throwsOf(each).flatMap(({ about, exception: behavior, span }) =>
      behavior === undefined ? [] : { op: each.operator.name, span, behavior, about },
    ),
  );
  return [...groupBy(observations, ({ about }) => about)].flatMap(([about, group]) => {
    const message: Wording = ({ behavior, usual }) =>
      `The step throws \`${behavior}\`. For ${CAUSES[about]}, most steps throw \`${usual}\`.`;
    return oddOnesOut('odd-exception', group, message, about === 'data' ? SHARE : undefined);
  });
}
