import type { Span } from '../../base/source.js';
import { GiveUp, isFixed, type Term } from '../solver/term.js';
import { Context, type Monitor } from '../symbolic/context.js';
import type { Path } from '../symbolic/path.js';
import { type List, MAX_OPEN_LENGTH, type Symbolic } from '../symbolic/values.js';
import type { Guessing } from './invariants.js';
import { Facts, type Knowledge } from './knowledge.js';
import { everyOf } from './lists.js';

/** The context of the all-ranks proof. It gives up when a step needs to expand a list of any length item by item. */
export class AllRanksContext extends Context {
  constructor(
    path: Path,
    { universe, bounds }: Pick<Context, 'universe' | 'bounds'>,
    monitor: Monitor,
    readonly knowledge: Knowledge,
    readonly guessing: Guessing,
  ) {
    super(path, universe, bounds, monitor, true);
  }

  /** States facts for the calls that reach the current step. */
  get facts(): Facts {
    return new Facts(this.knowledge, this.path.reaches());
  }

  /** Makes a context for one iteration of a loop. Pass no `watcher` if its faults have been checked already. */
  on(path: Path, watcher: Monitor = {}): AllRanksContext {
    const monitor = { ...watcher, unread: this.monitor.unread };
    const context = new AllRanksContext(path, this, monitor, this.knowledge, this.guessing);
    context.accepted = this.accepted;
    return context;
  }

  override every(list: List, test: (item: Symbolic) => Term): Term {
    return everyOf(this.facts, list, test);
  }

  override list(value: Symbolic, span: Span): List {
    const list = this.anyList(value, span);
    if (list.length.hi > MAX_OPEN_LENGTH && !isFixed(list.length))
      throw new GiveUp('a list of any length is taken apart');
    return super.list(list, span);
  }

  override items(value: Symbolic, span: Span): Symbolic[] {
    return super.items(this.list(value, span), span);
  }

  override numbers(value: Symbolic, span: Span): List {
    return value.kind === 'list' && value.numeric ? value : super.numbers(value, span);
  }
}
