import type { TensorData } from '../../base/public-data.js';
import { boundsFor, DEFAULT_MAX_RANK } from '../../model/report.js';
import { equal, isBoolean, not } from '../solver/logic.js';
import { constant, GiveUp, type Term } from '../solver/term.js';
import { Context, LongList, type Monitor, type RangeEnd } from '../symbolic/context.js';
import { explore, type Path } from '../symbolic/path.js';
import { type Runnable, runOperator } from '../symbolic/run-operator.js';
import type { Bindings } from '../symbolic/values.js';
import { conjunctsOf } from './simplify.js';
import { choice, conjunction, declare, disjunction, type Formula, type Names, type Sizes } from './sizes.js';

type Outputs = readonly TensorData<Formula>[];

/** One path through the steps: the conditions on the sizes that take it, and how it ends. */
export interface PathResult {
  /** These are in the order that the steps met them. Each is meaningful only if the earlier ones hold. */
  readonly conditions: readonly Formula[];
  /** A step that was not read counts as a fault. */
  readonly end: 'accepted' | 'rejected' | 'fault' | 'open length';
  readonly outputs?: Outputs;
}

/** A formula that joined more paths than this would be too long to be useful. */
const MAX_PATHS = 2000;

/** Gives the arguments on a path, from the variable for each name. */
export type Bind = (path: Path, variables: ReadonlyMap<string, Term>) => Bindings;

/** Runs the steps on all sizes at once. @throws GiveUp if some sizes could not be followed. */
export function explorePaths(names: Names, operator: Runnable, bind: Bind, rangeEnd: RangeEnd): PathResult[] {
  const paths: PathResult[] = [];
  const gap = explore({ ...names, isDone: () => paths.length > MAX_PATHS }, (path) => {
    const variables = declare(path.store, names);
    const conditions: Formula[] = [];
    path.onChoice = (term, value) => {
      if (!isBoolean(term)) conditions.push(equal(term, constant(value)));
      else conditions.push(value === 1 ? term : not(term));
    };
    path.onAssumption = (condition) => conditions.push(condition);
    const fault = (when: Term): unknown => paths.push({ conditions: [...conditions, when], end: 'fault' });
    const monitor: Monitor = { fault, unread: () => fault(path.reaches()) };
    const context = new Context(path, names.universe, boundsFor(DEFAULT_MAX_RANK), monitor, true);
    context.rangeEnd = rangeEnd;
    try {
      const args = bind(path, new Map(names.names.map((name, index) => [name, variables[index] as Term])));
      const outputs = runOperator(context, operator, args).outputs.map(({ type, shape }) => ({
        dataType: path.store.strings.textOf(path.choose(type)),
        shape: context.items(shape, operator.span).map((item) => context.scalar(item, 'number', operator.span)),
      }));
      paths.push({ conditions, end: 'accepted', outputs });
    } catch (signal) {
      // A path on which every size is rejected also ends by throwing, so it is recorded before the rethrow.
      paths.push({ conditions, end: signal instanceof LongList ? 'open length' : 'rejected' });
      if (!(signal instanceof LongList)) throw signal;
    }
  });
  if (gap) throw new GiveUp(gap);
  if (paths.length > MAX_PATHS) throw new GiveUp(`the steps tell more than ${MAX_PATHS} cases of sizes apart`);
  return paths;
}

/** The conditions under which a call's sizes are accepted, and the outputs as formulas in those sizes. */
export interface Solution {
  readonly conditions: readonly Formula[];
  readonly outputs: Outputs;
}

/** Names what two lists of outputs differ in, other than the sizes of their dimensions: count, rank or data type. */
export function differenceInForm(a: Outputs, b: Outputs): string | undefined {
  if (a.length !== b.length) return 'the number of outputs';
  if (a.some(({ shape }, at) => shape.length !== b[at]?.shape.length)) return "an output's rank";
  return a.some(({ dataType }, at) => dataType !== b[at]?.dataType) ? "an output's data type" : undefined;
}

/** Joins the accepted paths into one solution, or gives up. The result is undefined if no sizes take any of them. */
export function joinPaths(sizes: Sizes, paths: readonly PathResult[]): Solution | undefined {
  const ends = paths.flatMap(({ conditions, outputs }) => (outputs ? { conditions, outputs } : []));
  const searched = ends.map((end) => ({ ...end, found: sizes.where(...end.conditions).find() }));
  const open = searched.filter(({ found }) => found !== 'impossible');
  const [first, ...others] = open;
  if (!first) return undefined;
  if (open.every(({ found }) => found === 'unknown'))
    throw new GiveUp('the solver could not tell whether any sizes are accepted');
  for (const other of others) {
    const what = differenceInForm(first.outputs, other.outputs);
    if (what) throw new GiveUp(`${what} depends on the size of a named dimension`);
  }
  if (others.length === 0) return first;

  const accepted = disjunction(open.map(({ conditions }) => conjunction(conditions)));
  const shared = first.conditions.flatMap(conjunctsOf).filter((condition) => sizes.where(accepted).proves(condition));
  const dimensionAt = (output: number, axis: number, usual: Formula): Formula =>
    others.reduce(
      (rest, { conditions, outputs }) => choice(conjunction(conditions), outputs[output]?.shape[axis] as Formula, rest),
      usual,
    );
  const outputs = first.outputs.map(({ dataType, shape }, output) => ({
    dataType,
    shape: shape.map((dimension, axis) => dimensionAt(output, axis, dimension)),
  }));
  return { conditions: [...shared, accepted], outputs };
}
