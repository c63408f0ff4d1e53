// Answers a call whose dimensions have names. The symbolic executor runs the steps with a variable for each name, and
// the accepted paths are joined into one formula (paths.ts), which is simplified and printed. If there is no formula,
// the interpreter runs the call at sizes that the solver found, to get the reason.
import { add, formatNumber, type Num } from '../../base/number.js';
import { inWords } from '../../base/wording.js';
import { type Call, type NamedOutcome, namesIn, type Outcome, tensorsIn } from '../../model/call.js';
import { isConstant, type Operator, type Universe } from '../../model/specification.js';
import { usesBetween } from '../../model/steps.js';
import { type Dimension, Tensor } from '../../model/value.js';
import { bindArguments, checkElements } from '../run/arguments.js';
import { untilHalt } from '../run/halt.js';
import { runCall } from '../run/run-call.js';
import { Budget } from '../solver/budget.js';
import { Strings } from '../solver/strings.js';
import { GiveUp } from '../solver/term.js';
import type { RangeEnd } from '../symbolic/context.js';
import { isRunnable } from '../symbolic/run-operator.js';
import { bindNamed, withSizes } from './arguments.js';
import { explorePaths, joinPaths, type PathResult, type Solution } from './paths.js';
import { simplifyConditions, simplifyDimension } from './simplify.js';
import { type Formula, Sizes } from './sizes.js';
import { writeConditions, writeDimension } from './write.js';

const STEPS_PER_CALL = 20_000_000;

/** Returns the result of `attempt`, or an undecided outcome with the reason why it gave up. */
export function untilGivenUp<Result>(attempt: () => Result): Result | { kind: 'undecided'; reason: string } {
  try {
    return attempt();
  } catch (signal) {
    if (signal instanceof GiveUp) return { kind: 'undecided', reason: signal.reason };
    // Formulas are processed recursively, and a long chain of steps can nest them deeply enough to overflow the stack.
    if (signal instanceof RangeError) return { kind: 'undecided', reason: 'the formula is nested too deeply' };
    throw signal;
  }
}

export class NamedCall {
  /** Every assignment of numbers to the named dimensions under which each input is a valid tensor. */
  readonly sizes: Sizes;
  /** This is set once `run` has accepted the call. */
  solution: Solution | undefined;
  /** The solution for the upper ends of data-dependent sizes. It is set only if the steps have such sizes. */
  greatest: Solution | undefined;
  private readonly names: string[];

  constructor(
    private readonly universe: Universe,
    private readonly operator: Operator,
    private readonly call: Call<Dimension>,
  ) {
    this.names = namesIn(call);
    const declared = [...call.args].filter(([argument]) => operator.parameters.some(({ name }) => name === argument));
    const shapes = tensorsIn(declared.map(([, value]) => value)).map(({ shape }) => shape);
    const strings = new Strings(universe.dataTypes, universe.numberFormats);
    this.sizes = new Sizes({ universe, names: this.names, shapes, budget: new Budget(STEPS_PER_CALL), strings });
  }

  run(): NamedOutcome {
    const { universe, operator, call, sizes } = this;
    // An argument that is invalid at the smallest sizes is invalid at any size, so only those are validated.
    const least = this.at(this.names.map(() => universe.limits.minDimension));
    const bound = untilHalt(() => {
      for (const { name, type } of operator.parameters) {
        if (isConstant(type)) checkElements(name, call.args.get(name) ?? [], universe, this.names);
      }
      return bindArguments(universe, operator, least);
    });
    if (!(bound instanceof Map)) return bound;
    if (!isRunnable(operator)) return runCall(universe, operator, least);
    return untilGivenUp(() => {
      const follow = (end: RangeEnd): PathResult[] =>
        explorePaths(sizes.of, operator, (path, variables) => bindNamed(path, operator, call, variables), end);
      const paths = follow('min');
      const solution = joinPaths(sizes, paths);
      if (solution && usesBetween(operator.algorithm.body)) this.greatest = joinPaths(sizes, follow('max'));
      const fault = this.faultOutcome(paths, solution !== undefined);
      return fault ?? (solution ? this.accept(solution) : this.reject(paths));
    });
  }

  /** Returns the concrete call with these sizes. */
  at(values: readonly Num[]): Call {
    const sizes = new Map(this.names.map((name, index) => [name, values[index] as Num]));
    return withSizes(this.operator, this.call, sizes);
  }

  /** Describes sizes for a message, such as `m = 2 and n = 3`. */
  describe(values: readonly Num[]): string {
    const equations = this.names.map((name, index) => `${name} = ${formatNumber(values[index] as Num)}`);
    return inWords(equations, 'and');
  }

  private runAt(values: readonly Num[]): Outcome {
    const outcome = runCall(this.universe, this.operator, this.at(values));
    if (outcome.kind === 'fault' && outcome.pastLimit) throw new GiveUp(outcome.reason);
    return outcome;
  }

  private accept(solution: Solution): NamedOutcome {
    const conditions = simplifyConditions(this.sizes, solution.conditions);
    const accepted = this.sizes.where(...conditions);
    const write = (dimension: Formula): Dimension => writeDimension(accepted, simplifyDimension(accepted, dimension));
    const outputs = solution.outputs.map(
      ({ dataType, shape }, at) =>
        new Tensor(dataType, shape.map(write), { greatest: this.greatest?.outputs[at]?.shape.map(write) }),
    );
    const provided = writeConditions(this.sizes, conditions);
    this.solution = solution;
    return { kind: 'accepted', outputs, provided };
  }

  /** Returns the outcome if some sizes are neither accepted nor rejected. A formula would show them as rejected. */
  private faultOutcome(paths: readonly PathResult[], acceptsSome: boolean): NamedOutcome | undefined {
    for (const { conditions, end } of paths) {
      if (end === 'accepted' || end === 'rejected') continue;
      const found = this.sizes.where(...conditions).find();
      if (found === 'impossible') continue;
      if (end === 'open length') throw new GiveUp('the length of a list depends on the size of a named dimension');
      const outcome = found === 'unknown' ? undefined : this.runAt(found);
      if (outcome?.kind === 'invalid') return outcome;
      if (outcome?.kind !== 'fault')
        throw new GiveUp('the solver could not tell whether the steps break for some sizes');
      const reason = `with ${this.describe(found as Num[])}, ${outcome.reason}`;
      if (!acceptsSome) return { ...outcome, reason };
      return { kind: 'undecided', reason: `the steps break for some sizes: ${reason}`, span: outcome.span };
    }
    return undefined;
  }

  /** Explains a rejection with the sizes that get furthest in the steps. Other sizes may fail an easier check. */
  private reject(paths: readonly PathResult[]): NamedOutcome {
    const conditions = paths.reduce((a, b) => (b.conditions.length > a.conditions.length ? b : a)).conditions;
    for (let met = conditions.length; met >= 0; met--) {
      const found = this.sizes.where(...conditions.slice(0, met)).find();
      if (typeof found === 'string') continue;
      const outcome = this.runAt(found);
      if (outcome.kind === 'fault') return { ...outcome, reason: `with ${this.describe(found)}, ${outcome.reason}` };
      if (outcome.kind !== 'rejected') break;
      const other = this.runAt(found.map((size) => add(size, 1)));
      if (met === 0 && other.kind === 'rejected' && other.reason === outcome.reason) return outcome;
      return { ...outcome, reason: `no sizes are accepted: with ${this.describe(found)}, ${outcome.reason}` };
    }
    throw new GiveUp('the interpreter did not confirm that the call is rejected');
  }
}
