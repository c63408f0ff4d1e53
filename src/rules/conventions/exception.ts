import { groupBy } from '../../base/collections.js';
import type { Exploration } from '../../engine/prose/graph/explore.js';
import type { Throw } from '../../engine/prose/graph/run-graph.js';
import type { Convention } from './convention.js';

const CAUSES: Readonly<Record<Throw['about'], string>> = {
  builder: 'the state of the builder',
  operand: "another builder's operand",
  data: 'a bad argument',
};

/** A document may well have a second exception for one kind of bad argument. */
const SHARE = 0.9;

function throwsOf({ ordinary, foreign, built, unable }: Exploration): Throw[] {
  const runs = [...ordinary, ...[...foreign.values()].flat(), built, unable].flat();
  const thrown = new Map(runs.flatMap(({ throws }) => throws).map((each) => [each.span.start, each]));
  return [...thrown.values()];
}

export function exception(explored: readonly Exploration[]): Convention[] {
  const facts = explored.flatMap((each) =>
    throwsOf(each).flatMap(({ about, exception: does, span }) =>
      does === undefined ? [] : { op: each.operator.name, span, does, about },
    ),
  );
  return [...groupBy(facts, ({ about }) => about)].map(([about, group]) => ({
    rule: 'odd-exception',
    facts: group,
    share: about === 'data' ? SHARE : undefined,
    message: ({ does, usual }) => `The step throws \`${does}\`. For ${CAUSES[about]}, most steps throw \`${usual}\`.`,
  }));
}
