import { printExactJson } from '../../base/exact-json.js';
import { excerptOf, type Span } from '../../base/source.js';
import type { Call, Outcome } from '../../model/call.js';
import { formatOf } from '../../model/number-formats.js';
import type { Bounds } from '../../model/report.js';
import type { Parameter, Universe } from '../../model/specification.js';
import { usesBetween } from '../../model/steps.js';
import { valuesEqual } from '../../model/value.js';
import { type CallFinder, isCall, type Question } from '../prove/call-finder.js';
import { type CallSpace, exploreCalls, spaceOf } from '../prove/calls.js';
import { type Gap, Gaps } from '../prove/gaps.js';
import { runCall } from '../run/run-call.js';
import { not } from '../solver/logic.js';
import { FALSE } from '../solver/term.js';
import type { RangeEnd } from '../symbolic/context.js';
import { type Runnable, runOperator } from '../symbolic/run-operator.js';
import { areEqual, listOf } from '../symbolic/values.js';
import { commonSignature, conforms } from './signatures.js';

export interface Side {
  readonly universe: Universe;
  readonly operator: Runnable;
}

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

interface StepComparison {
  readonly differences: readonly Difference[];
  readonly gaps: readonly Gap[];
}

const STEPS_PER_DIRECTION = 40_000_000;

function differ(a: Outcome, b: Outcome): boolean {
  if ([a, b].some((outcome) => outcome.kind === 'fault' && outcome.unread)) return false;
  if (a.kind === 'invalid' || b.kind === 'invalid') return a.kind === 'accepted' || b.kind === 'accepted';
  return a.kind === 'accepted' && b.kind === 'accepted' ? !valuesEqual(a.outputs, b.outputs) : a.kind !== b.kind;
}

class Comparison {
  readonly differences: Difference[] = [];
  readonly gaps = new Gaps();
  private readonly settledSites = new Set<Span>();

  constructor(
    private readonly ours: Side,
    private readonly theirs: Side,
  ) {}

  /** Runs `second` on the calls that `first` accepts. Each way for it to stop, or to give other outputs, is a difference. */
  follow(space: CallSpace, first: Runnable, second: Runnable, compares: RangeEnd | undefined): void {
    const gap = exploreCalls(space, { steps: STEPS_PER_DIRECTION, mergesFreely: false }, (calls) => {
      const { path, unknowns, finder } = calls;
      const common = this.gaps.monitor(calls);
      const leading = calls.watchedBy({
        ...common,
        fault: (fault, span) => this.ask(finder, span, () => fault, false),
      });
      leading.rangeEnd = compares ?? 'min';
      const expected = runOperator(leading, first, unknowns.bind(first.parameters)).outputs;
      const following = calls.watchedBy({
        ...common,
        fault: (fault, span) => this.ask(finder, span, () => fault),
        require: (condition, span) => {
          if (!path.retracing && condition.lo === 0) this.ask(finder, span, () => path.reaches(not(condition)));
          return condition;
        },
      });
      following.rangeEnd = leading.rangeEnd;
      for (const { name, span } of first.parameters) {
        const isTaken =
          second.parameters.some((twin) => twin.name === name) || space.universe.ignoredArguments.includes(name);
        if (!isTaken) following.require(not(unknowns.given.get(name)?.given ?? FALSE), span);
      }
      for (const { name, type, span, optional } of second.parameters) {
        const argument = unknowns.given.get(name);
        if (!optional) following.require(argument?.given ?? FALSE, span);
        if (argument)
          path.under(argument.given, () => following.require(conforms(argument.value, type, path.store.strings), span));
      }
      const { outputs } = runOperator(following, second, unknowns.bind(second.parameters));
      if (compares) this.ask(finder, second.algorithm.span, () => not(areEqual(listOf(expected), listOf(outputs))));
    });
    this.gaps.add(gap, this.ours.operator.algorithm.span);
  }

  /** Where the first side breaks, the second may too, so such a call need not differ. */
  private ask(finder: CallFinder, site: Span, question: Question, mustDiffer = true): void {
    if (this.settledSites.has(site)) return;
    const call = finder.smallest(question);
    if (call === 'impossible') return;
    if (isCall(call)) {
      const difference = this.differenceIn(call);
      if (difference) this.record(difference, site);
      if (difference || !mustDiffer) this.settledSites.add(site);
    }
    if (!this.settledSites.has(site))
      this.gaps.add(`the solver cannot tell whether the two sets of steps agree at \`${excerptOf(site)}\``, site);
  }

  private differenceIn(call: Call): Difference | undefined {
    const ours = runCall(this.ours.universe, this.ours.operator, call);
    const theirs = runCall(this.theirs.universe, this.theirs.operator, call);
    return differ(ours, theirs) ? { call, ours, theirs } : undefined;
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
        value !== undefined && !this.differenceIn({ op, args: new Map(args).set(name, value) }),
    )?.name;
    if (byDefault && this.differences.some((known) => known.byDefault === byDefault)) return;
    this.differences.push({ ...difference, byDefault });
  }
}

/** Holds two algorithms for one operator against each other, over all calls within the bounds that both can take. */
export function compareSteps(ours: Side, theirs: Side, bounds: Bounds): StepComparison {
  const comparison = new Comparison(ours, theirs);
  const { gaps } = comparison;
  const dataTypes = ours.universe.dataTypes.filter((type) => theirs.universe.dataTypes.includes(type));
  const universe = { ...ours.universe, dataTypes };
  if (dataTypes.length === 0) {
    return {
      differences: [],
      gaps: [{ reason: 'the two sources have no data type in common', span: ours.operator.span }],
    };
  }
  const otherLimits = Object.entries(theirs.universe.limits).some(
    ([name, limit]) => !valuesEqual(Reflect.get(universe.limits, name), limit),
  );
  const formatsIn = ({ numberFormats }: Universe): string =>
    printExactJson(dataTypes.map((dataType) => formatOf(dataType, numberFormats)));
  if (formatsIn(universe) !== formatsIn(theirs.universe))
    gaps.add('the two sources give a data type different number formats', ours.operator.span);
  const hasRanges = [ours, theirs].some(({ operator }) => usesBetween(operator.algorithm.body));
  if (otherLimits) gaps.add('the two sources set different limits on dimensions', ours.operator.span);
  for (const [first, second] of [
    [ours, theirs],
    [theirs, ours],
  ] as const) {
    const signature = commonSignature(first.operator, second.operator);
    if ('reason' in signature) return { differences: [], gaps: [signature] };
    const space = { ...spaceOf(universe, first.operator, bounds), ...signature };
    comparison.follow(space, first.operator, second.operator, first === ours ? 'min' : undefined);
    if (first === ours && hasRanges) comparison.follow(space, first.operator, second.operator, 'max');
  }
  if (gaps.unread) gaps.add('a step of the document could not be read', theirs.operator.algorithm.span);
  return { differences: comparison.differences, gaps: gaps.all };
}
