import { excerptOf, type Span } from '../../base/source.js';
import { overflowOf } from '../../model/number-formats.js';
import type { Bounds } from '../../model/report.js';
import type { Universe } from '../../model/specification.js';
import type { Expression, StepOf } from '../../model/steps.js';
import { cast } from '../solver/arithmetic.js';
import { stepsFor } from '../solver/budget.js';
import { negate } from '../solver/linear.js';
import { all, below, max, min, not } from '../solver/logic.js';
import { EASY_STEPS, search } from '../solver/search.js';
import { constant, FALSE, GiveUp, isFixed, type Term } from '../solver/term.js';
import type { Path } from './path.js';
import { type List, MAX_OPEN_LENGTH, type Operand, type Symbolic } from './values.js';

/** Is told what the steps do. `path.reaches` gives the calls for which they do it. */
export interface Monitor {
  /** The call is rejected unless `condition` holds. What this gives, if anything, is assumed in its place. */
  require?(condition: Term, span: Span): Term | undefined;
  /** The steps break in the calls that meet `fault`. `fact` would rule that out, and reads on from the text at `span`. */
  fault?(fault: Term, span: Span, fact?: string): void;
  branch?(condition: Term, test: Expression): void;
  /** `target` is the item just past its list's end in the calls that meet what `when` builds. */
  setPastEnd?(when: () => Term, target: Span): void;
  unread?(step: StepOf<'unread'>): void;
  /** The path ends at a list that is too long to go through. Its calls would have so many `outputs`, if that is known. */
  cut?(list: LongList, outputs: Term | undefined): void;
}

/** A list that the steps go through is longer than the bound on outputs. */
export class LongList extends GiveUp {
  constructor(
    readonly length: Term,
    readonly span: Span,
  ) {
    super(`the steps go through a list of any length, in \`${excerptOf(span)}\``);
  }
}

export type RangeEnd = 'min' | 'max';

/** A list that the steps keep this short is followed at each of its lengths. */
const MAX_FOLLOWED_LENGTH = 1024;
/** The same where it may be the outputs, which cost more, and have a bound to fall back on. */
const MAX_FOLLOWED_OUTPUTS = 128;

/** What the steps of one operator can do to a path: narrow it, and ask for values of a kind. */
export class Context {
  /** The steps have accepted the call. All that is evaluated now is a cell, which must not reject it. */
  accepted = false;
  /** The table leaves the count of outputs to the call. */
  countsOutputs = false;
  /** The end that a `between` stands for. No step can look at it, so only the outputs' sizes depend on this. */
  rangeEnd: RangeEnd = 'min';

  constructor(
    readonly path: Path,
    readonly universe: Universe,
    readonly bounds: Bounds,
    readonly monitor: Monitor,
    /** Without it, each length and each branch outside a loop gets a path. That takes longer, but terms are plainer. */
    readonly mergesFreely: boolean,
  ) {}

  require(condition: Term, span: Span): void {
    if (this.accepted) this.ensure(condition, span, 'holds wherever the table reads it');
    else this.path.assume(this.monitor.require?.(condition, span) ?? condition);
  }

  /** The steps break unless `condition` holds. */
  ensure(condition: Term, span: Span, fact?: string): void {
    if (condition.lo === 1) return;
    const fault = this.path.reaches(not(condition));
    if (fault === FALSE && condition !== FALSE) return;
    if (!this.path.retracing) this.monitor.fault?.(fault, span, fact);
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

  /** The same cast in a form that can be computed with, for the calls in which it does not overflow. */
  private finiteCast(term: Term, span: Span): Term {
    const { store } = this.path;
    const [number, type] = term.args as [Term, Term];
    const format = isFixed(type) ? store.strings.formatOf(type.lo) : undefined;
    const overflow = format && overflowOf(format);
    if (!format || overflow === undefined || number.unbounded) return term;
    const [limit, largest] = [constant(overflow), constant(format.max)];
    this.ensure(all([below(negate(limit), number), below(number, limit)]), span, 'is given no infinite number');
    const clamped = cast(store, max([min([number, largest]), negate(largest)]), type);
    // Its interval may still reach infinity. The offset keeps it apart from a cast that can.
    return clamped.unbounded ? store.build('cast', clamped.args, false, 1) : clamped;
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

  /** Pays for going through a value, and through the lists within it. */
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
    const longest = this.countsOutputs ? MAX_FOLLOWED_OUTPUTS : MAX_FOLLOWED_LENGTH;
    const mayBeLong = !isFixed(length) && length.hi > longest && this.mayExceed(length, longest);
    if (mayBeLong && this.path.decide(below(constant(this.bounds.outputs), length))) throw new LongList(length, span);
    return this.path.choose(length, 0, longest);
  }

  /** Requirements can bound a length without narrowing its interval, as `n == 2 or n == 16` does. */
  private mayExceed(length: Term, limit: number): boolean {
    const { store } = this.path;
    return store.tentatively(
      () =>
        store.assume(this.path.reaches(below(constant(limit), length))) &&
        search(store, undefined, EASY_STEPS) !== 'impossible',
    );
  }
}
