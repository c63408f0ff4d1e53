// Runs an operator's graph steps in each situation that they should tell apart.
import type { Span } from '../../../base/source.js';
import type { GraphStep } from '../../../model/graph.js';
import { isOperand, type Operator, type Parameter } from '../../../model/specification.js';
import { GraphRun, type Start } from './run-graph.js';
import type { GraphOperand, Thing } from './things.js';

/** A list of operands has a first item, a last, and one between. */
const LIST_LENGTH = 3;
const MAX_PATHS = 256;

/** The runs of one situation, one for each way through the tests on data. */
export type Paths = readonly GraphRun[];

export interface Exploration {
  readonly operator: Operator;
  /** Of its steps. */
  readonly span: Span;
  /** Calls that the builder should take: with all optional operands, none, each alone, and all but each. */
  readonly ordinary: readonly Paths[];
  /** By argument, the calls in which it, or one of its items, belongs to another builder. */
  readonly foreign: ReadonlyMap<string, readonly Paths[]>;
  readonly built: Paths;
  /** The builder has not built, but can't build for another reason. */
  readonly unable: Paths;
  /** Some situation has more paths than were run. */
  readonly cut: boolean;
}

function itemCount({ type }: Parameter): number {
  return type.kind === 'list' ? LIST_LENGTH : 1;
}

function argumentsOf(passed: readonly Parameter[], foreign?: Parameter, at = 0): Map<string, Thing> {
  const args = new Map<string, Thing>();
  for (const parameter of passed) {
    const { name, span, type } = parameter;
    const items = Array.from({ length: itemCount(parameter) }, (_, index): GraphOperand => {
      const builder: Thing = { kind: parameter === foreign && index === at ? 'otherBuilder' : 'builder' };
      return { kind: 'operand', argument: name, slots: new Map([['builder', { things: [builder], span }]]) };
    });
    args.set(name, type.kind === 'list' ? { kind: 'list', items } : (items[0] as Thing));
  }
  return args;
}

function pathsOf(steps: readonly GraphStep[], start: Start): Paths {
  const runs: GraphRun[] = [];
  let answers: boolean[] = [];
  while (runs.length <= MAX_PATHS) {
    const run = new GraphRun(steps, start, answers);
    runs.push(run);
    const taken = run.choices.map(({ answer }) => answer);
    const last = taken.lastIndexOf(false);
    if (last < 0 || run.ending.kind === 'unclear') break;
    answers = [...taken.slice(0, last), true];
  }
  return runs;
}

/** Undefined for an operator that has no graph steps. */
export function explore(operator: Operator): Exploration | undefined {
  const { graph: steps, span } = operator.algorithm ?? {};
  if (!steps || !span) return undefined;
  const operands = operator.parameters.filter(isOperand);
  const optional = operands.filter((operand) => operand.optional);
  const only = (chosen?: Parameter): Parameter[] => operands.filter((each) => !each.optional || each === chosen);
  const without = (chosen: Parameter): Parameter[] => operands.filter((each) => each !== chosen);
  const sets = [operands, only(), ...optional.map(only), ...optional.map(without)];
  const distinct = new Map(sets.map((set) => [set.map(({ name }) => name).join(), set]));
  const run = (args: Start['args'], builder: Start['builder'] = 'fresh'): Paths => pathsOf(steps, { args, builder });

  const ordinary = [...distinct.values()].map((passed) => run(argumentsOf(passed)));
  const foreign = operands.map((operand) => {
    const calls = Array.from({ length: itemCount(operand) }, (_, index) => argumentsOf(operands, operand, index));
    if (only(operand).length < operands.length) calls.push(argumentsOf(only(operand), operand));
    return [operand.name, calls.map((args) => run(args))] as const;
  });
  return {
    operator,
    span,
    ordinary,
    foreign: new Map(foreign),
    built: run(argumentsOf(operands), 'built'),
    unable: run(argumentsOf(operands), 'unable'),
    cut: ordinary.some((paths) => paths.length > MAX_PATHS),
  };
}

export function returns({ ending }: GraphRun): boolean {
  return ending.kind === 'returned';
}

/** Two tests on one argument may contradict each other, and then no call takes the path. */
function isPossible({ choices }: GraphRun): boolean {
  const uses = choices.flatMap((choice) => choice.uses);
  return new Set(uses).size === uses.length;
}

/** What `find` sees on a path that some call takes: one that is surely possible, or all of a situation that don't throw. */
export function seenIn<Seen>(
  situations: readonly Paths[],
  find: (run: GraphRun) => Seen | undefined,
): Seen | undefined {
  for (const paths of situations) {
    const runs = paths.filter(({ ending }) => ending.kind !== 'thrown');
    const seen = runs.map(find);
    const sure = seen.includes(undefined)
      ? seen.find((each, index) => each !== undefined && isPossible(runs[index] as GraphRun))
      : seen[0];
    if (sure !== undefined) return sure;
  }
  return undefined;
}
