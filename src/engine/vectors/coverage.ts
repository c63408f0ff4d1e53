import type { Span } from '../../base/source.js';
import type { Call, TestVector } from '../../model/call.js';
import { printCall } from '../../model/print.js';
import { exceeds, intervalsOf } from '../../model/ranks.js';
import type { Operator } from '../../model/specification.js';
import { canReject, type Expression, nodesIn } from '../../model/steps.js';
import type { RankCell, TypeCell } from '../../model/table.js';
import type { CallSpace } from '../prove/calls.js';
import { bindingCells } from '../run/cells.js';
import { runCall } from '../run/run-call.js';

export type Vector = Pick<TestVector, 'call' | 'outcome'>;

/** Something to cover: a requirement that a call should fail, or one outcome of a branch. */
export interface Target {
  readonly span: Span;
  readonly what: string;
  covered: boolean;
  /** True if the solver found a call that covers the target, or could not rule one out. */
  reachable: boolean;
}

function newTarget(span: Span, clause: string): Target {
  return { span, what: `a call ${clause}`, covered: false, reachable: false };
}

/** Whether no call can fail the cell. The search for a call that does would have to follow every path. */
function allowsAll(cell: TypeCell | RankCell, { universe }: CallSpace): boolean {
  if (cell.kind === 'range') return !exceeds([[0, Infinity]], intervalsOf(cell));
  if (cell.kind !== 'list') return cell.kind === 'any' || cell.kind === 'open';
  return !cell.variable && universe.dataTypes.every((type) => cell.types.includes(type));
}

/** Keeps an operator's vectors, and measures on the interpreter what they cover. */
export class Coverage {
  readonly vectors: Vector[] = [];
  /** The vectors that the cap must keep, such as each that was the first to cover some target. */
  readonly essential = new Set<Vector>();
  readonly requirements = new Map<Span, Target>();
  /** Maps each branch's test to two targets: one for the outcome false, and one for true. */
  readonly branches = new Map<Expression, readonly [Target, Target]>();
  /** The steps that were not read, or that broke on a call. No vector can test what follows them. */
  readonly unanswered = new Map<Span, Target>();
  private readonly seen = new Map<string, Vector>();

  constructor(private readonly space: CallSpace) {
    const { operator } = space;
    const requirement = (span: Span): unknown => this.requirements.set(span, newTarget(span, 'that this rejects'));
    const outcome = ({ span }: Expression, taken: boolean): Target => newTarget(span, `for which this is ${taken}`);
    const branch = (test: Expression): unknown => this.branches.set(test, [outcome(test, false), outcome(test, true)]);
    const cellsOf = (owner: Operator): void => {
      for (const [row, column] of bindingCells(owner))
        if (!allowsAll(row[column], space)) requirement(row[column].span);
    };
    cellsOf(operator);
    for (const node of nodesIn(operator.algorithm.body)) {
      const callee = node.kind === 'call' && node.routine.callee;
      if (callee) cellsOf(callee);
      if (callee || node.kind === 'require' || canReject(node)) requirement(node.span);
      if (node.kind === 'unread') this.unanswered.set(node.span, newTarget(node.span, 'through this unread step'));
      if (node.kind === 'if' || node.kind === 'while' || node.kind === 'conditional') branch(node.test);
      if (node.kind === 'comprehension' && node.filter) branch(node.filter);
    }
  }

  get targets(): Target[] {
    return [...this.requirements.values(), ...[...this.branches.values()].flat()];
  }

  /** Runs a call and keeps it as a vector. A call that breaks the steps has no expected answer, so it is dropped. */
  add(call: Call, keeps: (vector: Vector) => boolean = () => true): Vector | undefined {
    // The key ignores the order of the arguments, so that a call is not kept twice.
    const key = printCall(call, this.space.operator, this.space.universe);
    if (this.seen.has(key)) return this.seen.get(key);
    const hits: (Target | undefined)[] = [];
    const branch = (test: Expression, taken: boolean): unknown => hits.push(this.branches.get(test)?.[Number(taken)]);
    const outcome = runCall(this.space.universe, this.space.operator, call, { branch });
    const vector = { call, outcome };
    if (outcome.kind === 'fault' && !outcome.unread)
      this.unanswered.set(outcome.span, newTarget(outcome.span, 'on which this breaks'));
    if ((outcome.kind !== 'accepted' && outcome.kind !== 'rejected') || !keeps(vector)) return undefined;
    this.seen.set(key, vector);
    if (outcome.kind === 'rejected' && outcome.span) hits.push(this.requirements.get(outcome.span));
    for (const target of hits) {
      if (!target || target.covered) continue;
      target.covered = true;
      this.essential.add(vector);
    }
    this.vectors.push(vector);
    return vector;
  }
}
