import type { Question } from '../../prove/call-finder.js';
import { all, equal, not } from '../../prove/solver/logic.js';
import { constant, type Term } from '../../prove/solver/term.js';

const MAX_EDGES = 4;
/** An accepted call at a larger boundary would be too large for a test suite to run. */
const MAX_ACCEPTED_EDGE = 2 ** 16;

/** The values at which a comparison is only just `outcome`. */
function valuesAtEdge({ operation, offset }: Term, outcome: boolean): number[] {
  if (operation === 'atMost') return [outcome ? offset : offset + 1];
  if (operation === 'equals') return outcome ? [offset] : [offset + 1, offset - 1];
  return [];
}

/** Ways for a condition to be `outcome` with one of its comparisons at its boundary. */
export function edgesOf(condition: Term, outcome: boolean): Question[] {
  const edges: Question[] = [];
  const visit = (term: Term, wanted: boolean): void => {
    if (term.operation === 'not') visit(term.args[0] as Term, !wanted);
    else if (term.operation === 'and') for (const arg of term.args) visit(arg, wanted);
    else {
      for (const value of valuesAtEdge(term, wanted)) {
        if (outcome && Math.abs(value) > MAX_ACCEPTED_EDGE) continue;
        edges.push(() => all([outcome ? condition : not(condition), equal(term.args[0] as Term, constant(value))]));
      }
    }
  };
  visit(condition, outcome);
  // Both ends, as the first comparisons are often of one kind.
  return edges.length <= MAX_EDGES ? edges : [...edges.slice(0, MAX_EDGES / 2), ...edges.slice(-MAX_EDGES / 2)];
}
