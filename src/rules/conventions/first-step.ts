import type { Exploration, Paths } from '../../engine/graph/explore.js';
import { type Convention, type Fact, NOTHING } from './convention.js';

function refusesAtOnce(paths: Paths): boolean {
  return paths.every(
    ({ ending, checks }) => ending.kind === 'thrown' && checks.every(({ about }) => about === 'builder'),
  );
}

function factsOf({ operator, built, lost, span }: Exploration): Fact[] {
  const [first] = built[0]?.checks ?? [];
  const unknown = [...built, ...lost].some(({ ending, checks }) => ending.kind !== 'returned' && checks.length === 0);
  if (unknown) return [];
  const refused = [refusesAtOnce(built) && 'has built', refusesAtOnce(lost) && 'has lost its context'].filter(Boolean);
  return [{ op: operator.name, span: first?.span ?? span, does: refused.join(' or ') }];
}

export function firstStep(explored: readonly Exploration[]): Convention[] {
  const message: Convention['message'] = ({ does, usual }) =>
    `Most operators first reject a builder that ${usual}. ` +
    `${does === NOTHING ? 'This one does not' : `This one rejects a builder that ${does}`}. Begin as they do.`;
  return [{ rule: 'odd-first-step', facts: explored.flatMap(factsOf), message }];
}
