// Finds hints: remarks on an operator that passed. They have their own budget, so asking for them changes no verdict.

import { compare, multiply, type Num } from '../../base/number.js';
import type { Span } from '../../base/source.js';
import type { Call, Outcome } from '../../model/call.js';
import { withParts } from '../../model/rewrite.js';
import { canReject, type Expression, namesUsed, nodesIn, type Step } from '../../model/steps.js';
import type { Tensor } from '../../model/value.js';
import { runCall } from '../run/run-call.js';
import { product } from '../solver/arithmetic.js';
import { Budget } from '../solver/budget.js';
import { all, any, atMost, below } from '../solver/logic.js';
import { constant, type Term } from '../solver/term.js';
import { type Operand, paddedItems } from '../symbolic/values.js';
import { holdsWithoutBounds } from './all-ranks.js';
import { type CallFinder, type CallSpace, exploreCalls, isCall, rejections } from './calls.js';
import { assumeTable } from './claims.js';
import { CellObserver, type TighterCell, wideCells } from './tighter-cells.js';

export interface Hints {
  readonly tighterCells: readonly TighterCell[];
  /** An accepted call whose output has more elements than an input is allowed to have. */
  readonly largeOutput?: { readonly call: Call; readonly outcome: Outcome };
  /** Requirements that no call fails, of any rank and with lists of any length. */
  readonly idleRequirements: readonly Span[];
}

/** The proofs that an operator's requirements never fail all share this budget. */
const STEPS = 8_000_000;

function largeOutputAmong(outputs: readonly Operand[], finder: CallFinder, space: CallSpace): Hints['largeOutput'] {
  const { universe, operator } = space;
  const { maxElements } = universe.limits;
  const isLarge = ({ shape }: Operand): Term => below(constant(maxElements), product(paddedItems(shape, constant(1))));
  const question = (): Term => any(outputs.filter(({ shape }) => shape.maxProduct === undefined).map(isLarge));
  const lengths = [...finder.unknowns.roles.keys()].filter(({ isLength }) => isLength);
  const withShortLists = (): Term => all(lengths.map((length) => atMost(length, constant(Math.max(2, length.lo)))));
  // Short lists are tried first: the search is much faster there, and two dimensions suffice for most operators.
  const first = finder.easy(() => all([withShortLists(), question()]));
  const call = isCall(first) ? first : finder.easy(question);
  if (!isCall(call)) return undefined;
  const outcome = runCall(universe, operator, call);
  const isOver = ({ shape }: Tensor): boolean => compare(shape.reduce<Num>(multiply, 1), maxElements) > 0;
  return outcome.kind === 'accepted' && outcome.outputs.some(isOver) ? { call, outcome } : undefined;
}

/**
 * Whether a step is a `require` that depends on the arguments and has no nested way to reject the call. A test of a
 * table cell is excluded: it can't fail while the cell allows everything, but it is needed once the cell changes.
 */
function isPlainRequirement(step: Step | Expression): boolean {
  if (step.kind !== 'require' || namesUsed([step]).size === 0) return false;
  const inner = nodesIn([step]).slice(1);
  return !inner.some((node) => node.kind === 'require' || node.kind === 'allows' || canReject(node));
}

function withAssertionAt(span: Span, body: readonly Step[]): Step[] {
  const inner = (steps: readonly Step[]): Step[] => withAssertionAt(span, steps);
  return body.map((step) => {
    if (step.kind === 'require' && step.span === span) return { kind: 'assert', test: step.test, span };
    return withParts(step, (node) => node, inner);
  });
}

export function hintsFor(space: CallSpace): Hints {
  const { operator } = space;
  const { algorithm } = operator;
  const observers = wideCells(operator).map((cell) => new CellObserver(space, cell));
  // Called routines are skipped, since another operator may need their requirements.
  const ownNodes = nodesIn(algorithm.body, () => false);
  const unbroken = new Set(ownNodes.filter(isPlainRequirement).map(({ span }) => span));
  let largeOutput: Hints['largeOutput'];
  const gaps = exploreCalls(space, {}, (calls) => {
    const { finder } = calls;
    const accepted = calls.run({
      ...calls.gapMonitor,
      require: rejections(calls, (span, question) => {
        if (unbroken.has(span) && isCall(finder.easy(question))) unbroken.delete(span);
      }),
    });
    const rows = assumeTable(space, accepted);
    for (const observer of observers) observer.observe(finder, accepted, rows);
    largeOutput ??= largeOutputAmong(accepted.outputs, finder, space);
  });
  const budget = new Budget(STEPS);
  // A requirement that never fails within the bounds may still fail past them, so each needs an all-ranks proof.
  const idleRequirements = [...unbroken].filter((span) => {
    const asserting = { ...operator, algorithm: { ...algorithm, body: withAssertionAt(span, algorithm.body) } };
    return holdsWithoutBounds({ ...space, operator: asserting }, { budget, claim: {} });
  });
  const isComplete = gaps.all.every((each) => each === gaps.unread);
  const tighterCells = isComplete ? observers.flatMap((observer) => observer.tightest() ?? []) : [];
  return { tighterCells, largeOutput, idleRequirements };
}
