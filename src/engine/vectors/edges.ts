import type { Question } from '../prove/call-finder.js';
import { all, equal, not } from '../solver/logic.js';
import { constant, type Term } from '../solver/term.js';

const MAX_PARTS = 6;
/** An accepted call at a larger boundary would be too large for a test suite to run. */
const MAX_ACCEPTED_EDGE = 2 ** 16;

/** A comparison, and the outcome of it that is wanted. */
interface Comparison {
  readonly term: Term;
  readonly outcome: boolean;
}

/** The youngest comparison in a condition. The older ones mostly say where it applies: that an item exists, say. */
function lastComparison(term: Term, outcome: boolean): Comparison {
  if (term.operation === 'not') return lastComparison(term.args[0] as Term, !outcome);
  return term.operation === 'and' ? lastComparison(term.args.at(-1) as Term, outcome) : { term, outcome };
}

/** The values at which a comparison only just has its outcome. */
function valuesAtEdge({ term: { operation, offset }, outcome }: Comparison): number[] {
  if (operation === 'atMost') return [outcome ? offset : offset + 1];
  if (operation !== 'equals') return [];
  return outcome ? [offset] : [offset + 1, offset - 1];
}

/** Of parts that differ only in the item that they test, the first two stand for all. */
function typicalParts(parts: readonly Term[]): Term[] {
  const seen: string[] = [];
  const typical = parts.filter((part) => {
    const { term, outcome } = lastComparison(part, true);
    const kind = `${term.operation} ${term.offset} ${outcome}`;
    seen.push(kind);
    return seen.filter((other) => other === kind).length <= 2;
  });
  return typical.slice(0, MAX_PARTS);
}

/** Ways to meet a condition at a boundary, or to fail just one of its parts, at the boundary if that has one. */
export function edgesOf(condition: Term, outcome: boolean): Question[] {
  const parts = condition.operation === 'and' ? condition.args : [condition];
  return typicalParts(parts).flatMap((part) => {
    const comparison = lastComparison(part, outcome);
    const asWanted = (): Term => all(parts.map((own) => (own === part && !outcome ? not(own) : own)));
    const values = valuesAtEdge(comparison);
    if (values.length === 0) return outcome ? [] : [asWanted];
    return values
      .filter((value) => !outcome || Math.abs(value) <= MAX_ACCEPTED_EDGE)
      .map((value) => () => all([asWanted(), equal(comparison.term.args[0] as Term, constant(value))]));
  });
}
