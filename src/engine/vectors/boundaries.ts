import type { Question } from '../prove/call-finder.js';
import { all, equal, not } from '../solver/logic.js';
import { constant, type Term } from '../solver/term.js';

const MAX_PARTS = 6;
/** An accepted call at a larger boundary would be too large for a test suite to run. */
const MAX_ACCEPTED_EDGE = 2 ** 16;

/** A comparison, and the truth value that it should have. */
interface WantedComparison {
  readonly term: Term;
  readonly outcome: boolean;
}

/** Returns the last-built comparison in a condition. Earlier ones are mostly guards, such as that an item exists. */
function lastComparison(term: Term, outcome: boolean): WantedComparison {
  if (term.operation === 'not') return lastComparison(term.args[0] as Term, !outcome);
  return term.operation === 'and' ? lastComparison(term.args.at(-1) as Term, outcome) : { term, outcome };
}

/** Returns the boundary values at which a comparison only just has its wanted outcome. */
function valuesAtEdge({ term: { operation, offset }, outcome }: WantedComparison): number[] {
  if (operation === 'atMost') return [outcome ? offset : offset + 1];
  if (operation !== 'equals') return [];
  return outcome ? [offset] : [offset + 1, offset - 1];
}

/** Keeps only the first two of the conjuncts that apply the same comparison, as to different items of a list. */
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

/** Builds questions that meet a condition at a boundary or, if `outcome` is false, fail exactly one conjunct. */
export function boundaryQuestions(condition: Term, outcome: boolean): Question[] {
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
