import { add, compare, fromDouble, multiply, type Num, toDouble } from '../../base/number.js';
import { valueAt } from './exact-bounds.js';
import { forward, itemsInReach, slotOf } from './forward.js';
import { rebuild } from './rewrite.js';
import type { Store } from './store.js';
import { constant, isFixed, type Term } from './term.js';

/** Constraints that share unknowns. Groups can be solved one at a time. */
export interface Group {
  readonly constraints: Term[];
  /** The subterms of the constraints whose values are not fixed yet, starting with those of the first constraint. */
  readonly parts: Term[];
}

let traversals = 0;

/** Whether a term's interval is tighter than its arguments imply. If none is, any values are a solution. */
export function isConstraint(term: Term): boolean {
  const { lo, hi } = forward(term);
  return term.integer ? Math.ceil(lo) < term.lo || Math.floor(hi) > term.hi : lo < term.lo || hi > term.hi;
}

/** One exact operation on fractions costs about as much as this many operations on intervals. */
const EXACT_STEPS = 20;

function known(term: Term): Num {
  // The value is passed through `constant`, which enforces the limit on the size of a number.
  return term.value ?? (isFixed(term) ? valueAt(term, term.lo) : (constant(evaluate(term)).value as Num));
}

/** The exact value that a term gets from its arguments. Every variable that it depends on must be fixed. */
function evaluate(term: Term): Num {
  const { store, operation, args, numbers, offset } = term;
  store?.budget.spend(EXACT_STEPS);
  if (operation === 'select') return known(args[slotOf(term, toDouble(known(args[0] as Term)))] as Term);
  if (operation === 'variable') return valueAt(term, term.lo);
  const values = args.map(known);
  // A sum is added up here, because its builder gives up past 2^53. The other builders fold constants exactly.
  if (operation === 'sum')
    return values.reduce((sum, value, at) => add(sum, multiply(value, numbers[at] as number)), offset);
  return rebuild(store as Store, term, values.map(constant)).value as Num;
}

/** Checks exactly a constraint whose variables are all fixed, but which rounding or a cast left undecided. */
function holdsExactly(term: Term): boolean {
  const value = evaluate(term);
  const within = (bound: number, side: number): boolean =>
    (Number.isFinite(bound) && !Number.isSafeInteger(bound)) || compare(value, fromDouble(bound)) * side >= 0;
  return within(term.lo, 1) && within(term.hi, -1);
}

/** Partitions the candidates that are still constraints into independent groups. Undefined if one of them is false. */
export function groupsOf(store: Store, candidates: readonly Term[]): Group[] | undefined {
  const traversal = ++traversals;
  const groups: Group[] = [];
  const leaders: number[] = [];
  const leaderOf = (at: number): number => (leaders[at] === at ? at : leaderOf(leaders[at] as number));
  const visitArguments = (term: Term, at: number): void => {
    const args = term.operation === 'select' ? [term.args[0] as Term, ...itemsInReach(term)] : term.args;
    for (const arg of args) visit(arg, at);
  };
  const visit = (term: Term, at: number): void => {
    if (!term.store || isFixed(term)) return;
    if (term.visited === traversal) {
      const first = leaderOf(term.group);
      const second = leaderOf(at);
      leaders[Math.max(first, second)] = Math.min(first, second);
      return;
    }
    term.visited = traversal;
    term.group = at;
    groups[at]?.parts.push(term);
    visitArguments(term, at);
  };
  for (const term of new Set(candidates)) {
    if (!isConstraint(term)) continue;
    const at = groups.push({ constraints: [term], parts: [] }) - 1;
    leaders.push(at);
    if (isFixed(term)) visitArguments(term, at);
    else visit(term, at);
  }
  const result: Group[] = [];
  groups.forEach((group, at) => {
    store.budget.spent += 1 + group.parts.length;
    const leader = groups[leaderOf(at)] as Group;
    if (leader === group) result.push(group);
    else {
      leader.constraints.push(group.constraints[0] as Term);
      for (const part of group.parts) leader.parts.push(part);
    }
  });
  const isOpen = ({ parts }: Group): boolean => parts.some(({ operation }) => operation === 'variable');
  return result.every((group) => isOpen(group) || group.constraints.every(holdsExactly))
    ? result.filter(isOpen)
    : undefined;
}
