import { excerptOf, type Span } from '../../base/source.js';
import { overflowOf } from '../../model/number-formats.js';
import type { Bounds } from '../../model/report.js';
import type { Universe } from '../../model/specification.js';
import type { Expression, StepOf } from '../../model/steps.js';
import { cast } from '../solver/arithmetic.js';
import { stepsFor } from '../solver/budget.js';
import { negate } from '../solver/linear.js';
import { all, among, below, max, min, not } from '../solver/logic.js';
import { EASY_STEPS, search } from '../solver/search.js';
import { constant, FALSE, GiveUp, isFixed, type Term } from '../solver/term.js';
import type { Path } from './path.js';
import { everyItem, type List, MAX_OPEN_LENGTH, type Operand, type Symbolic } from './values.js';

/** Builds a named condition for each way in which one step can fault, such as an index being negative. */
export type Cases = () => (readonly [string, Term])[];

/** Callbacks that observe a symbolic run. In each, `path.reaches()` is the condition for reaching the current step. */
export interface Monitor {
  /** Called where the steps reject the call unless `condition` holds. A term that it returns is assumed instead. */
  require?(condition: Term, span: Span): Term | undefined;
  /**
   * Called where the steps fault in the calls that satisfy `fault`. `fact` says what would rule the fault out. It
   * completes a sentence whose subject is the text at `span`, as in "`x[i]` stays within its list".
   */
  fault?(fault: Term, span: Span, fact?: string, cases?: Cases): void;
  branch?(condition: Term, test: Expression): void;
  /** Called where a step may assign just past the end of a list. `when` builds the condition under which it does. */
  setPastEnd?(when: () => Term, target: Span): void;
  unread?(step: StepOf<'unread'>): void;
  /** Called when the path is abandoned at a list too long to iterate. `outputs` counts its outputs, if known. */
  cut?(list: LongList, outputs: Term | undefined): void;
}

/** Thrown when the steps iterate over a list whose length exceeds the bound on outputs. */
export class LongList extends GiveUp {
  constructor(
    readonly length: Term,
    readonly span: Span,
  ) {
    super(`the steps go through a list of any length, in \`${excerptOf(span)}\``);
  }
}

export type RangeEnd = 'min' | 'max';

/** If the steps limit a list to this length or less, each possible length gets a path. */
const MAX_FOLLOWED_LENGTH = 1024;
/** A lower limit for operators with a variable number of outputs. Outputs cost more, and have their own bound. */
const MAX_FOLLOWED_OUTPUTS = 128;

/** What symbolic steps can do on their path: assume conditions, report faults, and check the kinds of values. */
export class Context {
  /** Set once the steps have accepted the call. After that only cells are evaluated, and a rejection is a fault. */
  accepted = false;
  /** Whether the number of outputs may vary from call to call. */
  countsOutputs = false;
  /** Which end of its range `between` gives. Steps can't inspect it, so only the outputs' shapes are affected. */
  rangeEnd: RangeEnd = 'min';

  constructor(
    readonly path: Path,
    readonly universe: Universe,
    readonly bounds: Bounds,
    readonly monitor: Monitor,
    /**
     * If false, the run forks at each list length and each branch outside a loop instead of merging. That gives more
     * paths, with simpler terms.
     */
    readonly mergesFreely: boolean,
  ) {}

  require(condition: Term, span: Span): void {
    if (this.accepted) this.ensure(condition, span, 'holds wherever the table reads it');
    else this.path.assume(this.monitor.require?.(condition, span) ?? condition);
  }

  /** Reports a fault for the calls that violate `condition`, and continues with the others. */
  ensure(condition: Term, span: Span, fact?: string, cases?: Cases): void {
    if (condition.lo === 1) return;
    const fault = this.path.reaches(not(condition));
    if (fault === FALSE && condition !== FALSE) return;
    if (!this.path.retracing) this.monitor.fault?.(fault, span, fact, cases);
    this.path.assume(condition);
  }

  fault(span: Span): never {
    this.ensure(FALSE, span);
    return this.path.abandon();
  }

  scalar(value: Symbolic, kind: 'number' | 'boolean' | 'string', span: Span): Term {
    if (value.kind !== kind) return this.fault(span);
    if (typeof value.term.value === 'object') this.path.store.budget.spend(stepsFor(value.term.value));
    return value.term;
  }

  finite(value: Symbolic, span: Span): Term {
    const term = this.scalar(value, 'number', span);
    if (!term.unbounded) return term;
    if (term.value !== undefined) return this.fault(span);
    return term.operation === 'cast' ? this.finiteCast(term, span) : term;
  }

  /** Rewrites a float cast as a finite term, for use in arithmetic. The calls in which it overflows fault. */
  private finiteCast(term: Term, span: Span): Term {
    const { store } = this.path;
    const [number, type] = term.args as [Term, Term];
    const format = isFixed(type) ? store.strings.formatOf(type.lo) : undefined;
    const overflow = format && overflowOf(format);
    if (!format || overflow === undefined || number.unbounded) return term;
    const [limit, largest] = [constant(overflow), constant(format.max)];
    this.ensure(all([below(negate(limit), number), below(number, limit)]), span, 'is given no infinite number');
    const clamped = cast(store, max([min([number, largest]), negate(largest)]), type);
    // The clamped cast may still be marked as unbounded, so it is rebuilt as finite. The offset 1 keeps the store from
    // sharing it with the unbounded term.
    return clamped.unbounded ? store.build('cast', clamped.args, false, 1) : clamped;
  }

  /** The condition that a string or a data type is one of these. */
  isAmong(term: Term, texts: readonly string[]): Term {
    const codes = texts.map((text) => this.path.store.strings.codeOf(text));
    return among(term, codes);
  }

  /** The condition that every item of the list passes `test`. */
  every(list: List, test: (item: Symbolic) => Term): Term {
    return everyItem(list, test);
  }

  tensor(value: Symbolic, span: Span): Operand {
    return value.kind === 'tensor' ? value : this.fault(span);
  }

  /** Checks that the value is a list, of any length. */
  anyList(value: Symbolic, span: Span): List {
    return value.kind === 'list' ? value : this.fault(span);
  }

  /** Checks that the value is a list that is short enough to iterate. Its length may remain symbolic. */
  list(value: Symbolic, span: Span): List {
    const list = this.anyList(value, span);
    if (list.length.hi > MAX_OPEN_LENGTH) this.path.store.budget.spend(this.lengthOf(list, span));
    return list;
  }

  /** Charges the budget for traversing a value and the lists nested in it, and returns the value. */
  scanned(value: Symbolic, span: Span): Symbolic {
    if (value.kind === 'tensor') this.scanned(value.shape, span);
    if (value.kind !== 'list') return value;
    const { length, numeric, at } = this.list(value, span);
    this.path.store.budget.spend(1 + length.hi);
    for (let index = 0; !numeric && index < length.hi; index++) {
      const item = at(index);
      if (item) this.path.under(below(constant(index), length), () => this.scanned(item, span));
    }
    return value;
  }

  numbers(value: Symbolic, span: Span): List {
    const list = this.list(value, span);
    if (list.numeric) return list;
    for (const item of this.items(list, span)) this.scalar(item, 'number', span);
    return { ...list, numeric: true };
  }

  /** Returns a list's items. If its length is symbolic, the path forks for each possible length. */
  items(value: Symbolic, span: Span): Symbolic[] {
    const list = this.anyList(value, span);
    const length = this.lengthOf(list, span);
    this.path.store.budget.spend(length);
    return Array.from({ length }, (_, index) => list.at(index) ?? this.unreachable());
  }

  /** Abandons the current branch, which no call can reach, although interval reasoning did not show that. */
  unreachable(): never {
    this.path.assume(FALSE);
    return this.path.abandon();
  }

  private lengthOf({ length }: List, span: Span): number {
    const longest = this.countsOutputs ? MAX_FOLLOWED_OUTPUTS : MAX_FOLLOWED_LENGTH;
    const mayBeLong = !isFixed(length) && length.hi > longest && this.mayExceed(length, longest);
    if (mayBeLong && this.path.decide(below(constant(this.bounds.outputs), length))) throw new LongList(length, span);
    return this.path.choose(length, 0, longest);
  }

  /** Asks the solver, because `n == 2 or n == 16` bounds n without narrowing its interval. */
  private mayExceed(length: Term, limit: number): boolean {
    const { store } = this.path;
    const assumeLonger = (): boolean => store.assume(this.path.reaches(below(constant(limit), length)));
    return store.tentatively(() => assumeLonger() && search(store, undefined, EASY_STEPS) !== 'impossible');
  }
}
