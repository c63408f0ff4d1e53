import type { Span } from '../../base/source.js';
import { printCombination } from '../../model/print.js';
import { type Bounds, boundsFor, DEFAULT_MAX_RANK, RANK_BOUND_LIMIT } from '../../model/report.js';
import type { Universe } from '../../model/specification.js';
import { sourceOf } from '../../model/table.js';
import { inputCells } from '../run/cells.js';
import { Budget } from '../solver/budget.js';
import { all, implies } from '../solver/logic.js';
import { TRUE } from '../solver/term.js';
import { agreesWith, allowsArgument } from '../symbolic/cells.js';
import { Executor } from '../symbolic/executor.js';
import { type Runnable, runOperator } from '../symbolic/run-operator.js';
import type { Unknowns } from '../symbolic/unknowns.js';
import { holdsWithoutBounds } from './all-ranks.js';
import { isCall } from './call-finder.js';
import { type CallSpace, exploreCalls } from './calls.js';
import { Gaps } from './gaps.js';
import { combinationTest, HEADROOM, isOfKind, type WantedCall, type Witnesses } from './witnesses.js';

/** Calls that the table allows, and that are all rejected, whatever their ranks and the lengths of their lists. */
export interface Refusal extends WantedCall {
  /** Requirements that reject them. */
  readonly rejectedAt: readonly Span[];
}

/** What promises such calls, unless it is the table as a whole. */
export function placeOf({ row, column, attribute, combination }: WantedCall): { readonly span: Span } | undefined {
  return (column && row?.[column]) ?? row ?? attribute ?? combination;
}

/** For all the wanted calls of an operator together. */
const STEPS = 20_000_000;

interface RetryResult {
  readonly rejectedAt: Set<Span>;
  /** Some such call breaks the steps, or may reach an unread one. That is reported in its own right. */
  explained: boolean;
}

/** Keeps the calls of the wanted kind that the input cells allow. */
function narrowTo(wanted: WantedCall, { table, algorithm }: Runnable, unknowns: Unknowns, scope: Executor): void {
  const { path } = scope.context;
  path.assume(isOfKind(unknowns, wanted, (list, test) => scope.every(list, test)));
  if (wanted.combination) path.assume(agreesWith(wanted.combination, scope));
  if (!table || algorithm.cellsRejectFirst) return;
  path.assume(all(inputCells(table).map(([row, column]) => allowsArgument(row, column, scope))));
}

/** Follows only the calls of one wanted kind, and lets their other operands have much higher ranks. */
export function retryAtHigherRank(
  space: CallSpace,
  operator: Runnable,
  budget: Budget,
  witnesses: Witnesses,
  wanted: WantedCall,
): RetryResult {
  const own = wanted.column === 'ranks' ? (wanted.value as number) : 0;
  const roomy = Math.min(Math.max(space.bounds.rank, DEFAULT_MAX_RANK, 2 * own) + HEADROOM, RANK_BOUND_LIMIT);
  const bounds = boundsFor(Math.max(roomy, own));
  const result: RetryResult = { rejectedAt: new Set(), explained: false };
  const gaps = new Gaps();
  const isDone = (): boolean => result.explained || !witnesses.missing.includes(wanted);
  exploreCalls({ ...space, bounds }, { budget, isDone }, (calls) => {
    const { path, unknowns, finder } = calls;
    const args = unknowns.bind(space.parameters);
    const context = calls.watchedBy({
      ...gaps.monitor(calls),
      require: (condition, at) => {
        const rejectsAll = !path.retracing && finder.easy(() => implies(path.reaches(), condition)) === 'impossible';
        if (rejectsAll && isCall(finder.easy(() => TRUE))) result.rejectedAt.add(at);
        return condition;
      },
      fault: (fault) => {
        result.explained ||= isCall(finder.easy(() => fault));
      },
    });
    narrowTo(wanted, operator, unknowns, new Executor(context, operator, args));
    witnesses.seek(finder, runOperator(context, operator, args), [wanted]);
  });
  result.explained ||= gaps.unread !== undefined;
  return result;
}

/** True only if every call of the wanted kind is rejected, whatever its other ranks and lengths. */
export function isAlwaysRejected(space: CallSpace, operator: Runnable, budget: Budget, wanted: WantedCall): boolean {
  return holdsWithoutBounds(space, operator, budget, {
    narrow: (unknowns, scope) => narrowTo(wanted, operator, unknowns, scope),
    acceptsNone: (accepted) => combinationTest(accepted)(wanted),
  });
}

/** If every call with an input is rejected, report that alone, and not each of its types and ranks too. */
export function followsFrom(operator: Runnable, wanted: WantedCall, other: WantedCall): boolean {
  const { row, column } = wanted;
  if (other.attribute || other.combination) return false;
  if (!other.row || !other.column) return !other.row || other.row === row;
  const source = operator.table && row && column && sourceOf(operator.table, row, column);
  return source === other.row && column === other.column && wanted.value === other.value;
}

/** Such as ` in which x has rank 3`, to follow "call". */
function describe(wanted: WantedCall, { dataTypes }: Universe): string {
  const { row, column, value = 0, attribute, choice, combination } = wanted;
  if (combination) return ` with ${printCombination(combination)}`;
  if (attribute) return ` in which ${attribute.name} is \`${choice}\``;
  if (!row) return '';
  if (!column) return ` that gives ${row.name}`;
  return ` in which ${row.name} ${column === 'types' ? `is ${dataTypes[value]}` : `has rank ${value}`}`;
}

/** Decides the wanted calls for which no path within the bounds had an accepted one. */
export function refusalsOf(
  universe: Universe,
  operator: Runnable,
  bounds: Bounds,
  witnesses: Witnesses,
  gaps: Gaps,
): Refusal[] {
  const space = { universe, bounds, op: operator.name, parameters: operator.parameters };
  const budget = new Budget(STEPS);
  const breadth = ({ row, column, attribute, combination }: WantedCall): number =>
    column && row ? 2 + Number(row[column].kind === 'same') : Number(!!(row ?? attribute ?? combination));
  const refusals: Refusal[] = [];
  const decided: WantedCall[] = [];
  for (const wanted of witnesses.missing.toSorted((a, b) => breadth(a) - breadth(b))) {
    if (!witnesses.missing.includes(wanted) || decided.some((other) => followsFrom(operator, wanted, other))) continue;
    const isRefused = isAlwaysRejected(space, operator, budget, wanted);
    const { rejectedAt, explained } = retryAtHigherRank(space, operator, budget, witnesses, wanted);
    const isAccepted = !witnesses.missing.includes(wanted);
    // A high rank may need a higher one beside it. But if only such calls are accepted, the proof has seen none.
    if (isAccepted && wanted.column === 'ranks') continue;
    if (!isAccepted) decided.push(wanted);
    if (isRefused) refusals.push({ ...wanted, rejectedAt: [...rejectedAt] });
    else if (!explained) {
      const { span } = placeOf(wanted) ?? operator;
      gaps.add(`within the bounds, no accepted call was found${describe(wanted, universe)}`, span);
    }
  }
  return refusals;
}
