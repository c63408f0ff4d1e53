import type { Exploration, Paths } from '../../engine/prose/graph/explore.js';
import { type Convention, type Fact, factsBy, NOTHING } from './convention.js';

function refusesAtOnce(paths: Paths): boolean {
  return paths.every(
    ({ ending, checks }) => ending.kind === 'thrown' && checks.every(({ about }) => about === 'builder'),
  );
}

function factsOf({ operator, built, unable, span }: Exploration): Fact[] {
  const [first] = built[0]?.checks ?? [];
  const unknown = [...built, ...unable].some(({ ending, checks }) => ending.kind !== 'returned' && checks.length === 0);
  if (unknown) return [];
  const tested = refusesAtOnce(unable) ? 'can build' : 'has built';
  return [{ op: operator.name, span: first?.span ?? span, does: refusesAtOnce(built) ? tested : NOTHING }];
}

const factsOfAll = factsBy(factsOf);

export function firstStep(explored: readonly Exploration[]): Convention[] {
  const message: Convention['message'] = ({ does, usual }) =>
    `Most operators begin by testing whether the builder ${usual}. ` +
    `${does === NOTHING ? 'This one does not, or lets a builder pass that fails' : `This one tests whether it ${does}`}. Begin as they do.`;
  return [{ rule: 'odd-first-step', facts: factsOfAll(explored), message }];
}
