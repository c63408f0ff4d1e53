import { firstWhere } from '../../base/collections.js';
import type { Span } from '../../base/source.js';
import { list, returning } from '../../model/constructors.js';
import { printCell, printCombination } from '../../model/print.js';
import { includes } from '../../model/ranks.js';
import { boundsFor, DEFAULT_MAX_RANK, RANK_BOUND_LIMIT } from '../../model/report.js';
import type { Universe } from '../../model/specification.js';
import { namesUsed, type Step } from '../../model/steps.js';
import { hasComputedRanks, type Row, sourceOf, type Table } from '../../model/table.js';
import { inputCells } from '../run/cells.js';
import { Budget } from '../solver/budget.js';
import { all, implies, not } from '../solver/logic.js';
import { TRUE } from '../solver/term.js';
import { agreesWith, allowsArgument } from '../symbolic/cells.js';
import { Executor } from '../symbolic/executor.js';
import { jumps, namesSetBy } from '../symbolic/flow.js';
import { type Runnable, runOperator } from '../symbolic/run-operator.js';
import type { Unknowns } from '../symbolic/unknowns.js';
import { type CustomClaim, holdsWithoutBounds } from './all-ranks.js';
import { type BoundaryValues, boundaryValues } from './boundary-values.js';
import { exploreCalls, type Gap, isCall, STEPS_AFTER_FAILURE } from './calls.js';
import type { WantedCall, Witnesses } from './witnesses.js';
import { allowedRanks, combinationTest, HEADROOM, inputRows, integersFrom, isOfKind } from './witnesses.js';

/** A kind of call that the table allows, but that the steps are proved to reject at all ranks and list lengths. */
export interface Refusal extends WantedCall {
  /** The requirements that reject these calls. */
  readonly rejectedAt: readonly Span[];
}

/** Returns the cell, row or attribute that allows this kind of call. Undefined if the kind is "any call". */
export function placeOf({ row, column, attribute, combination }: WantedCall): { readonly span: Span } | undefined {
  return (column && row?.[column]) ?? row ?? attribute ?? combination;
}

/** The proofs of rejection share one budget of this size, and the searches for an accepted call share another. */
const STEPS = 20_000_000;
/** Every allowed rank up to this one needs an accepted call. */
const EVERY_RANK = 16;
/** So does this one. A limit on a product over the dimensions caps the rank below it, even with 64-bit numbers. */
const HIGH_RANK = 65;
/** The solver is not asked for a higher rank. A higher boundary value is tried only if it is compared with a rank. */
const HIGHEST_SOLVED = 1024;
const HIGHEST_GROWN = 10_000;

interface Retry {
  readonly rejectedAt: Set<Span>;
  /** True if these calls break the steps or may reach an unread step. Another finding reports that already. */
  explained: boolean;
}

/** What the earlier stages of the proof have established. */
interface ProofStatus {
  /** True if every call within the bounds was explored. If not, only boundary values are tried as ranks. */
  readonly complete: boolean;
  readonly hasFailed: boolean;
  /** True if the table's claims are proved for all ranks. */
  readonly holds: boolean;
}

interface RefusalResults {
  readonly refusals: Refusal[];
  readonly gaps: Gap[];
  /** True if some rank past the bounds has neither an accepted call nor a proof that there is none. */
  inDoubt: boolean;
}

/** Restricts the path to the calls of the wanted kind that the input cells allow. */
function narrowTo(wanted: WantedCall, unknowns: Unknowns, scope: Executor): void {
  const { table, algorithm } = scope.operator;
  const { path } = scope.context;
  path.assume(isOfKind(unknowns, wanted, (list, test) => scope.context.every(list, test)));
  if (wanted.combination) path.assume(agreesWith(wanted.combination, scope));
  if (!table || algorithm?.cellsRejectFirst) return;
  path.assume(all(inputCells(table).map(([row, column]) => allowsArgument(row, column, scope))));
}

/** Searches again for one kind of call, with higher bounds on the ranks and counts of its other operands. */
function retryAtHigherRank(witnesses: Witnesses, wanted: WantedCall, budget: Budget, counts: readonly number[]): Retry {
  const { space } = witnesses;
  const { operator } = space;
  const own = wanted.column === 'ranks' ? (wanted.value ?? 0) : 0;
  const roomy = Math.min(Math.max(space.bounds.rank, DEFAULT_MAX_RANK, 2 * own) + HEADROOM, RANK_BOUND_LIMIT);
  const higher = [own, ...counts].filter((count) => count > space.bounds.variadicOperands && count <= HIGHEST_SOLVED);
  const bounds = { ...boundsFor(Math.max(roomy, own)), moreOperands: [...new Set(higher)] };
  const result: Retry = { rejectedAt: new Set(), explained: false };
  if (own > HIGHEST_SOLVED) return result;
  const isDone = (): boolean => result.explained || !witnesses.missing.includes(wanted);
  const gaps = exploreCalls({ ...space, bounds }, { budget, isDone }, (calls) => {
    const { path, unknowns, finder } = calls;
    const args = unknowns.bind();
    const context = calls.watchedBy({
      ...calls.gapMonitor,
      require: (condition, at): undefined => {
        const rejectsAll = !path.retracing && finder.easy(() => implies(path.reaches(), condition)) === 'impossible';
        if (rejectsAll && isCall(finder.easy(() => TRUE))) result.rejectedAt.add(at);
      },
      fault: (fault) => {
        result.explained ||= finder.easy(() => not(fault)) === 'impossible' && isCall(finder.easy(() => fault));
      },
    });
    narrowTo(wanted, unknowns, new Executor(context, operator, args));
    witnesses.seek(finder, runOperator(context, operator, args), [wanted]);
  });
  result.explained ||= gaps.unread !== undefined;
  return result;
}

function rejectionClaim(wanted: WantedCall): CustomClaim {
  return {
    ignoresFaults: true,
    narrow: (unknowns, scope) => narrowTo(wanted, unknowns, scope),
    acceptsNone: (accepted) =>
      wanted.end ? allowsArgument(wanted.end, 'ranks', accepted.executor) : combinationTest(accepted)(wanted),
  };
}

/** Slices the operator down to the steps before its first jump that don't depend on this input. It has no outputs. */
function withoutInput({ name }: Row, operator: Runnable, body: readonly Step[]): Runnable {
  const { span } = operator.algorithm;
  const tainted = new Set([name]);
  const kept: Step[] = [];
  const firstJump = body.findIndex((step) => jumps(step));
  for (const step of body.slice(0, Math.max(0, firstJump))) {
    if (![...namesUsed([step])].some((used) => tainted.has(used))) kept.push(step);
    else for (const set of namesSetBy(step)) tainted.add(set);
  }
  return { ...operator, algorithm: { ...operator.algorithm, body: [...kept, ...returning(list([], span))] } };
}

/** Whether rejecting all `other` calls implies rejecting all `wanted` calls, so that only `other` is reported. */
function followsFrom(operator: Runnable, wanted: WantedCall, other: WantedCall): boolean {
  const { row, column, value = -1 } = wanted;
  if (other.attribute || other.combination || other.absent || other.end) return false;
  if (!other.row || !other.column) return !other.row || (other.row === row && !wanted.absent);
  const source = operator.table && row && column && sourceOf(operator.table, row, column);
  const isCovered = other.orHigher ? value >= (other.value as number) : value === other.value;
  return (source === other.row || row === other.row) && column === other.column && isCovered;
}

/** Names the value that sets a kind of call apart from the others that the same place allows, such as `int8`. */
export function nameOf(wanted: WantedCall, { dataTypes }: Universe): string | undefined {
  const { absent, column, value = 0, orHigher, end, choice, combination } = wanted;
  if (combination) return printCombination(combination);
  if (end) return printCell(end.ranks);
  if (!column) return absent ? 'left out' : choice;
  return column === 'types' ? dataTypes[value] : `${value}${orHigher ? ' or higher' : ''}`;
}

/** Describes a kind of call with a phrase that follows the word "call", such as ` in which x has rank 3`. */
function describe({ row, absent, column, attribute, combination }: WantedCall, name?: string): string {
  if (combination) return ` with ${name}`;
  if (attribute) return ` in which ${attribute.name} is \`${name}\``;
  if (!row) return '';
  if (!column) return ` that ${absent ? 'leaves out' : 'gives'} ${row.name}`;
  return ` in which ${row.name} ${column === 'types' ? 'is' : 'has rank'} ${name}`;
}

/** Lists the ranks that the boundary values suggest. One of another kind may limit a rank indirectly. */
function boundaryRanks({ ranks, counts, lengths, others }: BoundaryValues): number[] {
  const indirect = [...counts, ...lengths, ...others].filter((rank) => rank <= HIGHEST_SOLVED);
  // A limit of n on distinct axes allows the axes from -n to n, so the rank may be capped only at twice that.
  return [...ranks, ...indirect, 2 * Math.max(0, ...indirect, ...ranks.filter((rank) => rank <= HIGHEST_SOLVED))];
}

/** Lists the high ranks that need an accepted call: all up to `everyRank`, boundary values, and any just past a cap. */
function highRanksOf(witnesses: Witnesses, boundaries: () => BoundaryValues, everyRank: number): WantedCall[] {
  const { operator } = witnesses.space;
  return inputRows(operator).flatMap((row) => {
    const allowed = allowedRanks(operator, row);
    const max = Math.max(...allowed.flat());
    const ranks = [...integersFrom(0, everyRank), ...(max > everyRank ? boundaryRanks(boundaries()) : []), HIGH_RANK];
    const ceiling = witnesses.ceilings.get(row) ?? Infinity;
    // A larger maximum is no cap in the steps: it comes from the general limit on a list's length or a dimension.
    if (ceiling < HIGHEST_GROWN) ranks.push(ceiling + 1);
    const isLow = (value: number): boolean =>
      witnesses.missing.some((low) => low.row === row && low.column === 'ranks' && low.value === value);
    return [...new Set(ranks)]
      .filter((value) => includes(allowed, value) && !isLow(value))
      .map((value): WantedCall => ({ row, column: 'ranks', value }));
  });
}

/** Sorts the kinds of call so that a general one comes before those whose rejection it would imply. */
function inOrder(wanted: readonly WantedCall[]): WantedCall[] {
  const breadth = ({ row, column, attribute, combination, end }: WantedCall): number => {
    if (!row || !column) return Number(!!(row ?? attribute ?? combination));
    return end ? 4 : 2 + Number(row[column].kind !== 'range' && (column === 'ranks' || row.types.kind === 'same'));
  };
  const rank = ({ column, value = 0 }: WantedCall): number => (column === 'ranks' ? value : -1);
  return wanted.toSorted((a, b) => breadth(a) - breadth(b) || rank(a) - rank(b));
}

/** For each allowed kind of call that has no accepted example yet, finds one or proves that there is none. */
export function refusalsOf(witnesses: Witnesses, { complete, hasFailed, holds }: ProofStatus): RefusalResults {
  const { space } = witnesses;
  const { universe, operator, bounds } = space;
  // Boundary values are found only on demand: an operator whose cells allow only low ranks seldom needs them.
  let found: BoundaryValues | undefined;
  const boundaries = (): BoundaryValues => (found ??= boundaryValues(space));
  const low = complete ? witnesses.missing : [];
  witnesses.missing = low;
  witnesses.want(highRanksOf(witnesses, boundaries, complete ? Math.max(EVERY_RANK, bounds.rank) : -1));
  const [proofs, searches] = [new Budget(STEPS), new Budget(STEPS)];
  if (!complete || hasFailed) for (const budget of [proofs, searches]) budget.cutTo(STEPS_AFTER_FAILURE);
  /** True only if no call of the wanted kind is accepted, whatever its other ranks and list lengths are. */
  const isNever = (wanted: WantedCall, steps = operator): boolean =>
    holdsWithoutBounds({ ...space, operator: steps }, { budget: proofs, claim: rejectionClaim(wanted) });
  const results: RefusalResults = { refusals: [], gaps: [], inDoubt: false };
  const decided: WantedCall[] = [];
  const isOpen = (wanted: WantedCall): boolean =>
    witnesses.missing.includes(wanted) && !decided.some((other) => followsFrom(operator, wanted, other));

  /** A cell that is a formula allows a rank only if the formula can give it. This is true if it provably can't. */
  const isExempt = (wanted: WantedCall): boolean => {
    const source = wanted.row && wanted.column === 'ranks' && sourceOf(operator.table as Table, wanted.row, 'ranks');
    if (!source || !hasComputedRanks(source)) return false;
    const variants = [[], operator.algorithm.body].map((body) => withoutInput(wanted.row as Row, operator, body));
    const isRuledOut = (kind: WantedCall): boolean => variants.some((steps) => isNever(kind, steps));
    const exempt = [{ ...wanted, orHigher: true }, wanted].find(isRuledOut);
    if (exempt) decided.push(exempt);
    return exempt !== undefined;
  };
  /** A failure to grow a call to HIGH_RANK suggests a cap only if growing works for this input at a lower rank. */
  const isOutOfReach = ({ row, value }: WantedCall): boolean =>
    value === HIGH_RANK &&
    witnesses.ceilings.get(row as Row) !== value - 1 &&
    !boundaryRanks(boundaries()).includes(value) &&
    !witnesses.grow(row as Row, EVERY_RANK);
  /** Extends a rejected rank to "this rank or higher" where that is proved, starting from the lowest such rank. */
  const widened = (wanted: WantedCall): WantedCall => {
    const { row, column, value } = wanted;
    if (!row || column !== 'ranks' || value === undefined) return wanted;
    // Except inside the highest alternative, "or higher" would also name ranks that the cell does not allow.
    const allowed = allowedRanks(operator, row);
    const [min, max] = allowed.reduce((a, b) => (b[1] > a[1] ? b : a), [0, -1]);
    if (allowed.length > 1 && (value < min || value === max)) return wanted;
    const isCap = (rank: number): boolean => isNever({ row, column, value: rank, orHigher: true });
    if (max <= bounds.rank + HEADROOM || !isCap(value)) return wanted;
    const lowest = firstWhere(Math.max(min - 1, Math.min(value - 1, EVERY_RANK)), value, isCap);
    return { ...wanted, orHigher: true, value: lowest };
  };

  for (const wanted of inOrder(witnesses.missing)) {
    const { row, column, value = Infinity } = wanted;
    if (row && column === 'ranks' && value <= HIGHEST_GROWN && isOpen(wanted)) witnesses.grow(row, value);
    if (!isOpen(wanted) || isOutOfReach(wanted) || isExempt(wanted)) continue;
    const isPastBounds = !low.includes(wanted) && value > bounds.rank;
    // If an accepted call could not improve the verdict, the search runs only to explain a proved rejection.
    const mayPass = complete && !hasFailed && results.refusals.length === 0;
    const needsCall = mayPass && (!isPastBounds || (holds && !results.inDoubt));
    if (!needsCall && !isNever(wanted)) continue;
    const { rejectedAt, explained } = retryAtHigherRank(witnesses, wanted, searches, boundaries().counts);
    const isAccepted = !isOpen(wanted);
    // The retry's call is past the bounds. It counts if it is for a rank, or if the claims hold for all ranks.
    if (isAccepted && (column === 'ranks' || holds)) continue;
    const isRefused = !isAccepted && !explained && (!needsCall || isNever(wanted));
    const refusal = isRefused ? widened(wanted) : undefined;
    if (refusal) searches.cutTo(STEPS_AFTER_FAILURE);
    if (!isAccepted) decided.push(refusal ?? wanted);
    if (refusal) results.refusals.push({ ...refusal, rejectedAt: [...rejectedAt] });
    else if (isPastBounds) results.inDoubt = true;
    else if (!explained) {
      const reason = `within the bounds, no accepted call was found${describe(wanted, nameOf(wanted, universe))}`;
      results.gaps.push({ reason, span: (placeOf(wanted) ?? operator).span });
    }
  }
  return results;
}
