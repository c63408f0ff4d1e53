// A cell such as `N` allows more ranks than can each have an accepted call. This tries those that the steps single out.
import type { Bounds } from '../../model/report.js';
import type { Universe } from '../../model/specification.js';
import { Budget } from '../solver/budget.js';
import type { Runnable } from '../symbolic/run-operator.js';
import { MAX_OPEN_LENGTH } from '../symbolic/values.js';
import { comparedWithLengths } from './compared-numbers.js';
import { followsFrom, isAlwaysRejected, type Refusal, retryAtHigherRank } from './refusals.js';
import { type HighRanks, highRanksOf, type WantedCall, Witnesses } from './witnesses.js';

/** The prover does not merge lists longer than this, so it seldom finds a call far above it. */
const HIGHEST_NUMBER = MAX_OPEN_LENGTH;
/** A higher one comes from the limit on a list's length, or a dimension's size. */
const HIGHEST_CEILING = 1024;
/** For all the proofs of rejection together, and again for all the searches for a call. */
const STEPS = 10_000_000;

/** The ranks beside each number, and the one past the ceiling, lowest first. */
function ranksToTry({ row, from, to }: HighRanks, numbers: readonly number[], ceiling = Infinity): WantedCall[] {
  const ranks = numbers.flatMap((number) => [number - 1, number, number + 1]);
  if (ceiling <= HIGHEST_CEILING) ranks.push(ceiling + 1);
  return [...new Set(ranks)]
    .filter((rank) => from <= rank && rank <= to)
    .sort((a, b) => a - b)
    .map((value) => ({ row, column: 'ranks', value }));
}

/** `allRanks` stays true only if each rank that was tried has an accepted call or a refusal. */
export function rankCapsOf(
  universe: Universe,
  operator: Runnable,
  bounds: Bounds,
  { ceilings }: Witnesses,
  allRanks: boolean,
): { refusals: Refusal[]; allRanks: boolean } {
  const inputs = highRanksOf(universe, operator, bounds);
  if (inputs.length === 0) return { refusals: [], allRanks };
  const lowest = Math.min(...inputs.map(({ from }) => from)) - 1;
  const numbers = comparedWithLengths(operator.algorithm.body, lowest, HIGHEST_NUMBER);
  const tries = inputs
    .toSorted((a, b) => Number(a.row.ranks.kind === 'same') - Number(b.row.ranks.kind === 'same'))
    .flatMap((input) => ranksToTry(input, numbers, allRanks ? ceilings.get(input.row) : undefined));
  if (tries.length === 0) return { refusals: [], allRanks };

  const space = { universe, bounds, op: operator.name, parameters: operator.parameters };
  const [proofs, searches] = [new Budget(STEPS), new Budget(STEPS)];
  const witnesses = new Witnesses(universe, operator, bounds);
  witnesses.missing = tries;
  const refusals: Refusal[] = [];
  const isCovered = (wanted: WantedCall): boolean =>
    refusals.some((refusal) => {
      const value = refusal.orHigher ? Math.min(wanted.value as number, refusal.value as number) : wanted.value;
      return (
        followsFrom(operator, { ...wanted, value }, refusal) || (refusal.row === wanted.row && refusal.value === value)
      );
    });
  for (const wanted of tries) {
    if (isCovered(wanted) || !isAlwaysRejected(space, operator, proofs, wanted)) continue;
    const { rejectedAt } = retryAtHigherRank(space, operator, searches, witnesses, wanted);
    const orHigher = isAlwaysRejected(space, operator, proofs, { ...wanted, orHigher: true });
    refusals.push({ ...wanted, orHigher, rejectedAt: [...rejectedAt] });
  }
  const isAccepted = (wanted: WantedCall): boolean => {
    if (witnesses.missing.includes(wanted)) retryAtHigherRank(space, operator, searches, witnesses, wanted);
    return !witnesses.missing.includes(wanted);
  };
  return { refusals, allRanks: allRanks && (refusals.length > 0 || tries.every(isAccepted)) };
}
