// Runs an operator's graph steps in each situation that they must handle, such as a missing or foreign operand.

import { findMap, without } from '../../../base/collections.js';
import type { Span } from '../../../base/source.js';
import type { GraphStep } from '../../../model/graph.js';
import { isOperand, type Operator, type Parameter } from '../../../model/specification.js';
import type { GraphObject, GraphOperand } from './objects.js';
import { GraphRun, type Start } from './run-graph.js';

/** A list argument gets three operands, so that it has a first item, a last item, and one that is neither. */
const LIST_LENGTH = 3;
const MAX_PATHS = 256;

/** These are the runs of one situation, one for each combination of answers to the tests on data. */
export type Paths = readonly GraphRun[];

export interface Exploration {
  readonly operator: Operator;
  readonly span: Span;
  /** These are valid calls: with all optional operands, with none, with each alone, and with all but each. */
  readonly ordinary: readonly Paths[];
  /** For each argument, these are the calls in which it, or one of its items, belongs to another builder. */
  readonly foreign: ReadonlyMap<string, readonly Paths[]>;
  /** In this call, the builder has already built its graph. */
  readonly built: Paths;
  /** In this call, the builder has not built its graph, but cannot build for another reason. */
  readonly unable: Paths;
}

function itemCount({ type }: Parameter): number {
  return type.kind === 'list' ? LIST_LENGTH : 1;
}

function argumentsOf(passed: readonly Parameter[], foreign?: Parameter, at = 0): Map<string, GraphObject> {
  const args = new Map<string, GraphObject>();
  for (const parameter of passed) {
    const { name, span, type } = parameter;
    const items = Array.from({ length: itemCount(parameter) }, (_, index): GraphOperand => {
      const builder: GraphObject = { kind: parameter === foreign && index === at ? 'otherBuilder' : 'builder' };
      return { kind: 'operand', argument: name, slots: new Map([['builder', { objects: [builder], span }]]) };
    });
    args.set(name, type.kind === 'list' ? { kind: 'list', items } : (items[0] as GraphObject));
  }
  return args;
}

/** If there are too many paths, the last run ends as unclear at `span`. */
function pathsOf(steps: readonly GraphStep[], start: Start, span: Span): Paths {
  const runs: GraphRun[] = [];
  let answers: boolean[] = [];
  while (true) {
    const run = new GraphRun(start, answers).execute(steps);
    runs.push(run);
    if (runs.length > MAX_PATHS)
      run.ending = { kind: 'unclear', message: 'There are too many ways through the steps.', span };
    const taken = run.choices.map(({ answer }) => answer);
    const last = taken.lastIndexOf(false);
    if (last < 0 || run.ending.kind === 'unclear') return runs;
    answers = [...taken.slice(0, last), true];
  }
}

/** Returns undefined for an operator that has no graph steps. */
export function explore(operator: Operator): Exploration | undefined {
  const { graph: steps, span } = operator.algorithm ?? {};
  if (!steps || !span) return undefined;
  const operands = operator.parameters.filter(isOperand);
  const optional = operands.filter((operand) => operand.optional);
  const only = (chosen?: Parameter): Parameter[] => operands.filter((each) => !each.optional || each === chosen);
  const sets = [operands, only(), ...optional.map(only), ...optional.map((each) => without(operands, [each]))];
  const distinct = new Map(sets.map((set) => [set.map(({ name }) => name).join(), set]));
  const run = (args: Start['args'], builder: Start['builder'] = 'fresh'): Paths =>
    pathsOf(steps, { args, builder }, span);

  const ordinary = [...distinct.values()].map((passed) => run(argumentsOf(passed)));
  const foreign = operands.map((operand) => {
    const calls = Array.from({ length: itemCount(operand) }, (_, index) => argumentsOf(operands, operand, index));
    if (only(operand).length < operands.length) calls.push(argumentsOf(only(operand), operand));
    return [operand.name, calls.map((args) => run(args))] as const;
  });
  const [built, unable] = [run(argumentsOf(operands), 'built'), run(argumentsOf(operands), 'unable')];
  return { operator, span, ordinary, foreign: new Map(foreign), built, unable };
}

export function returns({ ending }: GraphRun): boolean {
  return ending.kind === 'returned';
}

/** Whether some real call surely takes this path. Two tests on the same argument may contradict each other. */
function isPossible({ choices }: GraphRun): boolean {
  const uses = choices.flatMap((choice) => choice.uses);
  return new Set(uses).size === uses.length;
}

/**
 * Returns a result of `find` that holds for some real call. It must come from a path that is surely possible, or else
 * every path of a situation that does not throw must give one.
 */
export function seenIn<Seen>(calls: readonly Paths[], find: (run: GraphRun) => Seen | undefined): Seen | undefined {
  return findMap(calls, (paths) => {
    const runs = paths.filter(({ ending }) => ending.kind !== 'thrown');
    const seen = runs.map(find);
    if (!seen.includes(undefined)) return seen[0];
    return seen.find((each, index) => each !== undefined && isPossible(runs[index] as GraphRun));
  });
}
