import type { Span } from '../../base/source.js';
import type { Bounds } from '../../model/report.js';
import type { Universe } from '../../model/specification.js';
import type { Expression } from '../../model/steps.js';
import { below, not } from '../solver/logic.js';
import { constant, FALSE, isFixed, type Term } from '../solver/term.js';
import type { Path } from './path.js';
import { type List, MAX_OPEN_LENGTH, type Operand, type Symbolic } from './values.js';

/** Is told what the steps do. `path.reaches` gives the calls for which they do it. */
export interface Monitor {
  /** The call is rejected unless `condition` holds. What this gives, if anything, is assumed in its place. */
  require?(condition: Term, span: Span): Term | undefined;
  /** The steps break in the calls that meet `fault`. */
  fault?(fault: Term, span: Span): void;
  branch?(condition: Term, test: Expression): void;
  unread?(): void;
  /** A list of any length is gone through. The path makes it this long, or too long to follow if undefined. */
  count?(length: number | undefined, span: Span): void;
}

/** What the steps of one operator can do to a path: narrow it, and ask for values of a kind. */
export class Context {
  constructor(
    readonly path: Path,
    readonly universe: Universe,
    readonly bounds: Bounds,
    readonly monitor: Monitor,
    /** Without it, each length and each branch outside a loop gets a path. That takes longer, but terms are plainer. */
    readonly mergesFreely: boolean,
  ) {}

  require(condition: Term, span: Span): void {
    this.path.assume(this.monitor.require?.(condition, span) ?? condition);
  }

  /** The steps break unless `condition` holds. */
  ensure(condition: Term, span: Span): void {
    if (condition.lo === 1) return;
    const fault = this.path.reaches(not(condition));
    if (fault === FALSE && condition !== FALSE) return;
    if (!this.path.retracing) this.monitor.fault?.(fault, span);
    this.path.assume(condition);
  }

  fault(span: Span): never {
    this.ensure(FALSE, span);
    return this.path.abandon();
  }

  scalar(value: Symbolic, kind: 'number' | 'boolean' | 'string', span: Span): Term {
    return value.kind === kind ? value.term : this.fault(span);
  }

  finite(value: Symbolic, span: Span): Term {
    const term = this.scalar(value, 'number', span);
    return term.unbounded && term.value !== undefined ? this.fault(span) : term;
  }

  tensor(value: Symbolic, span: Span): Operand {
    return value.kind === 'tensor' ? value : this.fault(span);
  }

  /** A list that may be too long to go through. */
  anyList(value: Symbolic, span: Span): List {
    return value.kind === 'list' ? value : this.fault(span);
  }

  /** A list that is short enough to go through, although its length may be open. */
  list(value: Symbolic, span: Span): List {
    const list = this.anyList(value, span);
    if (list.length.hi > MAX_OPEN_LENGTH) this.path.store.budget.spend(this.lengthOf(list, span));
    return list;
  }

  numbers(value: Symbolic, span: Span): List {
    const list = this.list(value, span);
    if (list.numeric) return list;
    for (const item of this.items(list, span)) this.scalar(item, 'number', span);
    return { ...list, numeric: true };
  }

  /** Follows each length on a path of its own. */
  items(value: Symbolic, span: Span): Symbolic[] {
    const list = this.anyList(value, span);
    const length = this.lengthOf(list, span);
    this.path.store.budget.spend(length);
    const items: Symbolic[] = [];
    for (let index = 0; index < length; index++) items.push(list.at(index) ?? this.unreachable());
    return items;
  }

  /** No call comes here, although the intervals didn't show it. */
  unreachable(): never {
    this.path.assume(FALSE);
    return this.path.abandon();
  }

  private lengthOf({ length }: List, span: Span): number {
    if (isFixed(length) || length.hi <= MAX_OPEN_LENGTH) return this.path.choose(length);
    const tooLong = this.path.decide(below(constant(this.bounds.outputs), length));
    const chosen = tooLong ? undefined : this.path.choose(length);
    this.monitor.count?.(chosen, span);
    return chosen ?? this.unreachable();
  }
}
