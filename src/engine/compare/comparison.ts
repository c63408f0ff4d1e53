import { excerptOf, type Span } from '../../base/source.js';
import { type Call, type Outcome, withArgument } from '../../model/call.js';
import type { Parameter } from '../../model/specification.js';
import { valuesEqual } from '../../model/value.js';
import type { Ask, CallFinder, CallSpace, Calls, ExploreOptions, Gap, Gaps, Question } from '../prove/calls.js';
import { exploreCalls, isCall, rejections } from '../prove/calls.js';
import { runCall } from '../run/run-call.js';
import { equal, not } from '../solver/logic.js';
import { constant, type Term, TRUE } from '../solver/term.js';
import { Context, type Monitor, type RangeEnd } from '../symbolic/context.js';
import { runOperator } from '../symbolic/run-operator.js';
import { areEqual, listOf, type Operand } from '../symbolic/values.js';
import { requirePresence, requireTypes, type Side, twinOf } from './signatures.js';

/** A call that the interpreter answers differently for the two sides. */
export interface Difference {
  readonly call: Call;
  readonly ours: Outcome;
  readonly theirs: Outcome;
  /** Names an omitted argument that explains the difference: the two sides agree if our default is passed for it. */
  readonly byDefault?: string;
  /** The declaration of an argument that makes the call invalid on one side, which requires it or doesn't have it. */
  readonly bySignature?: Parameter;
}

export interface Compared {
  readonly differences: Difference[];
  readonly gaps: Gap[];
}

/** One half of a comparison: `second` must behave like `first` on the calls that `first` accepts or breaks on. */
export interface Direction {
  readonly space: CallSpace;
  readonly first: Side;
  readonly second: Side;
  /** Which end of a data-dependent size to compare in the outputs. If absent, this direction compares no outputs. */
  readonly compares?: RangeEnd;
}

interface Exploration extends Direction, ExploreOptions {
  readonly gaps: Gaps;
  /** The counts of outputs to sample when a call can have too many outputs to explore every count. */
  readonly outputCounts?: readonly number[];
}

function differ(a: Outcome, b: Outcome): boolean {
  if ([a, b].some((outcome) => outcome.kind === 'fault' && outcome.unread)) return false;
  if (a.kind === 'invalid' || b.kind === 'invalid') return a.kind === 'accepted' || b.kind === 'accepted';
  return a.kind === 'accepted' && b.kind === 'accepted' ? !valuesEqual(a.outputs, b.outputs) : a.kind !== b.kind;
}

export function differenceIn(ours: Side, theirs: Side, call: Call): Difference | undefined {
  const a = runCall(ours.universe, ours.operator, call);
  const b = runCall(theirs.universe, theirs.operator, call);
  return differ(a, b) ? { call, ours: a, theirs: b } : undefined;
}

const BROKEN: unique symbol = Symbol('the steps break');

/** Forks off the calls that break the steps at one of `sites`, and throws BROKEN. A plain context discards them. */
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

  /** Runs `second` on the calls that `first` accepts or breaks on, and records where it behaves otherwise. */
  follow(search: Exploration): void {
    const { first, second, space, compares, gaps, mergesFreely = true } = search;
    const options = { ...search, span: this.ours.operator.algorithm.span };
    const faultySites = new Set<Span>();
    exploreCalls(space, options, (calls) => {
      const { finder, unknowns } = calls;
      const sampling = this.sampling(search, calls);
      const leading = calls.watchedBy({
        ...sampling,
        fault: (fault, span) => {
          if (!faultySites.has(span) && !this.settles(finder, span, () => fault)) faultySites.add(span);
        },
        // `first` could not be run to its end on these calls, so candidates are only tried on the interpreter.
        cut: (list, outputs) => {
          sampling.cut?.(list, outputs);
          const ask: Ask = (site, question) => this.settles(finder, site, question);
          this.runSecond(search, calls, { cut: () => {}, require: rejections(calls, ask) });
        },
      });
      leading.rangeEnd = compares ?? 'min';
      const expected = runOperator(leading, first.operator, unknowns.bind()).outputs;
      // `second` must accept the path's calls, and give the same outputs.
      const ask: Ask = (site, question) => this.settles(finder, site, question, gaps);
      const require = rejections(calls, ask);
      const monitor: Monitor = { ...sampling, fault: (fault, at) => ask(at, () => fault), require };
      requirePresence(unknowns, first, second, calls.watchedBy(monitor));
      const outputs = this.runSecond(search, calls, monitor);
      if (compares) ask(second.operator.algorithm.span, () => not(areEqual(listOf(expected), listOf(outputs))));
    });
    if (faultySites.size === 0) return;
    // A call that breaks both sides is no difference, but another may break only `first`, so all those are explored.
    exploreCalls(space, options, (calls) => {
      const { path, unknowns, finder } = calls;
      const leading = new BreakingContext(path, space.universe, space.bounds, { cut: () => {} }, mergesFreely);
      leading.sites = faultySites;
      try {
        runOperator(leading, first.operator, unknowns.bind());
      } catch (signal) {
        if (signal !== BROKEN) throw signal;
        requirePresence(unknowns, first, second, calls.watchedBy({}));
        const require = rejections(calls, (site, question) => this.settles(finder, site, question, gaps));
        this.runSecond(search, calls, { ...calls.gapMonitor, require });
      }
    });
  }

  /** Returns whether the two sides answer the call differently. It records the first difference at each site. */
  tries(call: Call, site?: Span): boolean {
    const difference = differenceIn(this.ours, this.theirs, call);
    if (!difference) return false;
    const stop = [difference.ours, difference.theirs].find(({ kind }) => kind !== 'accepted');
    const place = site ?? (stop && 'span' in stop && stop.span ? stop.span : this.theirs.operator.algorithm.span);
    if (!this.settledSites.has(place)) this.record(difference, place);
    this.settledSites.add(place);
    return true;
  }

  private runSecond({ second: { operator }, compares }: Direction, calls: Calls, monitor: Monitor): readonly Operand[] {
    const context = calls.watchedBy(monitor);
    context.rangeEnd = compares ?? 'min';
    const args = calls.unknowns.bind(operator);
    requireTypes(calls.unknowns, operator, context);
    return runOperator(context, operator, args).outputs;
  }

  /** Returns a monitor that notes gaps, and tries a few concrete calls where a list is too long to expand. */
  private sampling({ outputCounts = [] }: Exploration, calls: Calls): Monitor {
    const sample: Monitor['cut'] = (list, outputs) => {
      calls.gapMonitor.cut?.(list, outputs);
      this.settles(calls.finder, list.span, () => TRUE);
      for (const count of outputCounts.filter((each) => !this.sampledCounts.has(each))) {
        const call = calls.finder.easy(() => equal(list.length, constant(count)));
        if (!isCall(call)) continue;
        this.sampledCounts.add(count);
        this.tries(call, list.span);
      }
    };
    return { ...calls.gapMonitor, cut: sample };
  }

  /** True if the question is decided: either no call meets it, or a difference has been recorded at `site`. */
  private settles(finder: CallFinder, site: Span, question: Question, gaps?: Gaps): boolean {
    if (this.settledSites.has(site)) return true;
    const call = finder.smallest(question);
    if (call === 'impossible' || (isCall(call) && this.tries(call, site))) return true;
    gaps?.add(`the solver cannot tell whether the two sets of steps agree at \`${excerptOf(site)}\``, site);
    return false;
  }

  /** Records a difference. A differing default can show at many steps, and is recorded only once. */
  private record(difference: Difference, site: Span): void {
    const { ours, theirs } = this;
    const { call } = difference;
    if (difference.ours.kind === 'invalid' || difference.theirs.kind === 'invalid') {
      const parameters = [...ours.operator.parameters, ...theirs.operator.parameters];
      this.differences.push({ ...difference, bySignature: parameters.find(({ span }) => span === site) });
      return;
    }
    const leftOut = ours.operator.parameters.filter((own) => !call.args.has(own.name) && twinOf(own, theirs.operator));
    const explains = ({ name, default: value }: Parameter): boolean =>
      value !== undefined && !differenceIn(ours, theirs, withArgument(call, name, value));
    const byDefault = leftOut.find(explains)?.name;
    if (byDefault && this.differences.some((known) => known.byDefault === byDefault)) return;
    this.differences.push({ ...difference, byDefault });
  }
}
