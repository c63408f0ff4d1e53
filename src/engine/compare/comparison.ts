import { excerptOf, type Span } from '../../base/source.js';
import type { Call, Outcome } from '../../model/call.js';
import type { Parameter } from '../../model/specification.js';
import { valuesEqual } from '../../model/value.js';
import { type CallFinder, isCall, type Question } from '../prove/call-finder.js';
import { type CallSpace, type Calls, exploreCalls } from '../prove/calls.js';
import type { Gaps } from '../prove/gaps.js';
import { runCall } from '../run/run-call.js';
import type { Budget } from '../solver/budget.js';
import { equal, not } from '../solver/logic.js';
import { constant, type Term, TRUE } from '../solver/term.js';
import { Context, type LongList, type Monitor, type RangeEnd } from '../symbolic/context.js';
import { Executor } from '../symbolic/executor.js';
import { runOperator } from '../symbolic/run-operator.js';
import { areEqual, listOf, type Operand } from '../symbolic/values.js';
import { presenceOfArguments, requireTypes, type Side } from './signatures.js';

/** A call that the interpreter answers differently for the two sides. */
export interface Difference {
  readonly call: Call;
  readonly ours: Outcome;
  readonly theirs: Outcome;
  /** An argument that the call leaves out. With our default given for it, the two agree. */
  readonly byDefault?: string;
  /** An argument that the side which stops the call needs or lacks, as the side that has it declares it. */
  readonly bySignature?: Parameter;
}

/** The calls of `first`, on which `second` is to do the same. */
export interface Direction {
  readonly space: CallSpace;
  readonly first: Side;
  readonly second: Side;
  /** The end of each range at which outputs are compared, unless another direction compares them. */
  readonly compares?: RangeEnd;
}

/** One exploration of a direction's calls. */
export interface Search {
  readonly budget: Budget;
  readonly gaps: Gaps;
  readonly mergesFreely: boolean;
  readonly idealSize?: number;
  /** Counts of outputs to try where they are too many to go through. */
  readonly outputCounts: readonly number[];
  /** Keeps only the calls that it is about. */
  narrow?(calls: Calls): void;
}

function differ(a: Outcome, b: Outcome): boolean {
  if ([a, b].some((outcome) => outcome.kind === 'fault' && outcome.unread)) return false;
  if (a.kind === 'invalid' || b.kind === 'invalid') return a.kind === 'accepted' || b.kind === 'accepted';
  return a.kind === 'accepted' && b.kind === 'accepted' ? !valuesEqual(a.outputs, b.outputs) : a.kind !== b.kind;
}

export function differenceIn(ours: Side, theirs: Side, call: Call): Difference | undefined {
  const [a, b] = [ours, theirs].map(({ universe, operator }) => runCall(universe, operator, call)) as [
    Outcome,
    Outcome,
  ];
  return differ(a, b) ? { call, ours: a, theirs: b } : undefined;
}

type Ask = (site: Span, question: Question) => void;

/** Asks at each requirement for a call that it rejects. */
function rejections({ path }: Calls, ask: Ask): Monitor['require'] {
  return (condition, span) => {
    if (!path.retracing && condition.lo === 0) ask(span, () => path.reaches(not(condition)));
    return condition;
  };
}

const BROKEN: unique symbol = Symbol('the steps break');

/** Gives the calls that break the steps at one of `sites` a path of their own, where any other context drops them. */
class BreakingContext extends Context {
  sites: ReadonlySet<Span> = new Set();

  override ensure(condition: Term, span: Span, fact?: string): void {
    if (this.sites.has(span) && this.path.decide(this.path.reaches(not(condition)))) throw BROKEN;
    super.ensure(condition, span, fact);
  }
}

/** Collects the differences between two sides, at most one for each step. */
export class Comparison {
  readonly differences: Difference[] = [];
  private readonly settledSites = new Set<Span>();
  private readonly sampledCounts = new Set<number>();

  constructor(
    private readonly ours: Side,
    private readonly theirs: Side,
  ) {}

  /** Runs `second` on the calls that `first` accepts or breaks on. Each way for it to do otherwise is a difference. */
  follow(direction: Direction, search: Search): void {
    const { first, space, compares } = direction;
    const faultySites = new Set<Span>();
    this.explore(direction, search, (calls) => {
      const { finder, unknowns } = calls;
      const common = search.gaps.monitor(calls);
      const leading = calls.watchedBy({
        ...common,
        fault: (fault, span) => {
          if (!faultySites.has(span) && !this.settles(finder, span, () => fault)) faultySites.add(span);
        },
        // Whether `first` accepts these calls is not known, so only the interpreter can tell a difference.
        cut: (list, outputs) => {
          common.cut?.(list, outputs);
          this.sample(finder, list, search);
          const ask: Ask = (site, question) => this.settles(finder, site, question);
          this.runSecond(direction, calls, { cut: () => {}, require: rejections(calls, ask) });
        },
      });
      leading.rangeEnd = compares ?? 'min';
      const { outputs } = runOperator(leading, first.operator, unknowns.bind(first.operator.parameters));
      this.expect(direction, search, calls, outputs);
    });
    if (faultySites.size === 0) return;
    // One call that breaks both sides says nothing of the others that break `first` at the same step.
    this.explore(direction, search, (calls) => {
      const { path, unknowns } = calls;
      const leading = new BreakingContext(path, space.universe, space.bounds, { cut: () => {} }, search.mergesFreely);
      leading.sites = faultySites;
      try {
        runOperator(leading, first.operator, unknowns.bind(first.operator.parameters));
      } catch (signal) {
        if (signal !== BROKEN) throw signal;
        for (const [condition] of presenceOfArguments(unknowns, first.operator, direction.second))
          path.assume(condition);
        this.runSecond(direction, calls, {
          ...search.gaps.monitor(calls),
          require: rejections(calls, this.asker(calls, search)),
        });
      }
    });
  }

  /** Records the call if the two sides answer it differently, and if `site` has no difference yet. */
  tries(call: Call, site?: Span): boolean {
    const difference = differenceIn(this.ours, this.theirs, call);
    if (!difference) return false;
    const stop = [difference.ours, difference.theirs].find(({ kind }) => kind !== 'accepted');
    const place = site ?? (stop && 'span' in stop && stop.span ? stop.span : this.theirs.operator.algorithm.span);
    if (!this.settledSites.has(place)) this.record(difference, place);
    this.settledSites.add(place);
    return true;
  }

  private explore({ space }: Direction, search: Search, follow: (calls: Calls) => void): void {
    const gap = exploreCalls(space, search, (calls) => {
      search.narrow?.(calls);
      follow(calls);
    });
    search.gaps.add(gap, this.ours.operator.algorithm.span);
  }

  /** Holds `second` to the outputs that `first` gave. */
  private expect(direction: Direction, search: Search, calls: Calls, expected: readonly Operand[]): void {
    const { first, second, compares } = direction;
    const ask = this.asker(calls, search);
    const common = search.gaps.monitor(calls);
    const monitor: Monitor = {
      ...common,
      fault: (fault, span) => ask(span, () => fault),
      require: rejections(calls, ask),
      cut: (list, outputs) => {
        common.cut?.(list, outputs);
        this.sample(calls.finder, list, search);
      },
    };
    for (const [condition, span] of presenceOfArguments(calls.unknowns, first.operator, second))
      calls.watchedBy(monitor).require(condition, span);
    const outputs = this.runSecond(direction, calls, monitor);
    if (compares) ask(second.operator.algorithm.span, () => not(areEqual(listOf(expected), listOf(outputs))));
  }

  private runSecond({ second: { operator }, compares }: Direction, calls: Calls, monitor: Monitor): readonly Operand[] {
    const context = calls.watchedBy(monitor);
    context.rangeEnd = compares ?? 'min';
    const args = calls.unknowns.bind(operator.parameters);
    requireTypes(calls.unknowns, operator, new Executor(context, operator, args));
    return runOperator(context, operator, args).outputs;
  }

  /** Tries a few of the calls in which a list is too long to go through. */
  private sample(finder: CallFinder, { length, span }: LongList, { outputCounts }: Search): void {
    this.settles(finder, span, () => TRUE);
    for (const count of outputCounts.filter((each) => !this.sampledCounts.has(each))) {
      const call = finder.easy(() => equal(length, constant(count)));
      if (!isCall(call)) continue;
      this.sampledCounts.add(count);
      this.tries(call, span);
    }
  }

  /** For questions that only a call with two answers can meet. */
  private asker({ finder }: Calls, { gaps }: Search): Ask {
    return (site, question) => {
      if (!this.settles(finder, site, question))
        gaps.add(`the solver cannot tell whether the two sets of steps agree at \`${excerptOf(site)}\``, site);
    };
  }

  /** True if no call meets the question, or `site` has a difference. */
  private settles(finder: CallFinder, site: Span, question: Question): boolean {
    if (this.settledSites.has(site)) return true;
    const call = finder.smallest(question);
    return call === 'impossible' || (isCall(call) && this.tries(call, site));
  }

  /** A default that differs shows at many steps, and is one difference. */
  private record(difference: Difference, site: Span): void {
    if (difference.ours.kind === 'invalid' || difference.theirs.kind === 'invalid') {
      const parameters = [...this.ours.operator.parameters, ...this.theirs.operator.parameters];
      this.differences.push({ ...difference, bySignature: parameters.find(({ span }) => span === site) });
      return;
    }
    const { op, args } = difference.call;
    const leftOut = this.ours.operator.parameters.filter(
      ({ name }) => !args.has(name) && this.theirs.operator.parameters.some((twin) => twin.name === name),
    );
    const byDefault = leftOut.find(
      ({ name, default: value }) =>
        value !== undefined && !differenceIn(this.ours, this.theirs, { op, args: new Map(args).set(name, value) }),
    )?.name;
    if (byDefault && this.differences.some((known) => known.byDefault === byDefault)) return;
    this.differences.push({ ...difference, byDefault });
  }
}
