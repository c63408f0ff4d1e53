import { type Paths, returns } from '../engine/prose/graph/explore.js';
import { convention, OMITTED } from './shared/convention.js';

/** Whether every path throws before it tests anything but the builder. */
function refusesAtOnce(paths: Paths): boolean {
  return paths.every(
    ({ ending, checks }) => ending.kind === 'thrown' && checks.every(({ about }) => about === 'builder'),
  );
}

export const oddFirstStep = convention('odd-first-step', {
  observe({ operator, built, unable, span }) {
    const [first] = built[0]?.checks ?? [];
    const unknown = [...built, ...unable].some((run) => !returns(run) && run.checks.length === 0);
    if (unknown) return [];
    const tested = refusesAtOnce(unable) ? 'can build' : 'has built';
    return [{ op: operator.name, span: first?.span ?? span, behavior: refusesAtOnce(built) ? tested : OMITTED }];
  },
  message: ({ behavior, usual }) =>
    `Most operators begin by testing whether the builder ${usual}. ` +
    `${behavior === OMITTED ? 'This one does not, or lets a builder pass that fails' : `This one tests whether it ${behavior}`}. Begin as they do.`,
});
