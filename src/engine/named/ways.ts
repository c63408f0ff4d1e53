import type { TensorData } from '../../base/public-data.js';
import { boundsFor, DEFAULT_MAX_RANK } from '../../model/report.js';
import { equal, isBoolean, not } from '../solver/logic.js';
import { constant, GiveUp, type Term } from '../solver/term.js';
import { Context, LongList, type Monitor, type RangeEnd } from '../symbolic/context.js';
import { explore, type Path } from '../symbolic/path.js';
import { type Runnable, runOperator } from '../symbolic/run-operator.js';
import type { Binding, Operand } from '../symbolic/values.js';
import type { Formula } from './formula.js';
import { declare, type Names } from './sizes.js';

/** One path through the steps: the conditions on the sizes that take it, and how it ends. */
export interface PathResult {
  /** These are in the order that the steps met them. Each is meaningful only if the earlier ones hold. */
  readonly conditions: readonly Formula[];
  readonly end: 'accepted' | 'rejected' | 'fault' | 'unread' | 'open length';
  readonly outputs?: readonly TensorData<Formula>[];
}

/** A formula that joined more paths than this would be too long to be useful. */
const MAX_PATHS = 2000;

function tensorOf(context: Context, { type, shape }: Operand, { span }: Runnable): TensorData<Formula> {
  const { path } = context;
  return {
    dataType: path.store.strings.textOf(path.choose(type)),
    shape: context.items(shape, span).map((item) => context.scalar(item, 'number', span)),
  };
}

/** Runs the steps on all sizes at once. @throws GiveUp if some sizes could not be followed. */
export function explorePaths(
  names: Names,
  operator: Runnable,
  bind: (path: Path, variables: ReadonlyMap<string, Term>) => ReadonlyMap<string, Binding>,
  rangeEnd: RangeEnd,
): PathResult[] {
  const paths: PathResult[] = [];
  const gap = explore({ ...names, isDone: () => paths.length > MAX_PATHS }, (path) => {
    const variables = declare(path.store, names);
    const conditions: Formula[] = [];
    path.onChoice = (term, value) => {
      if (!isBoolean(term)) conditions.push(equal(term, constant(value)));
      else conditions.push(value === 1 ? term : not(term));
    };
    path.onAssumption = (condition) => conditions.push(condition);
    const leave = (end: PathResult['end'], when: Term): void => {
      paths.push({ conditions: [...conditions, when], end });
    };
    const monitor: Monitor = {
      fault: (fault) => leave('fault', fault),
      unread: () => leave('unread', path.reaches()),
    };
    const context = new Context(path, names.universe, boundsFor(DEFAULT_MAX_RANK), monitor, true);
    context.rangeEnd = rangeEnd;
    try {
      const args = bind(path, new Map(names.names.map((name, index) => [name, variables[index] as Term])));
      const outputs = runOperator(context, operator, args).outputs.map((output) => tensorOf(context, output, operator));
      paths.push({ conditions, end: 'accepted', outputs });
    } catch (signal) {
      // A path on which every size is rejected also ends by throwing, so it is recorded here before the signal is
      // passed on.
      paths.push({ conditions, end: signal instanceof LongList ? 'open length' : 'rejected' });
      if (!(signal instanceof LongList)) throw signal;
    }
  });
  if (gap) throw new GiveUp(gap);
  if (paths.length > MAX_PATHS) throw new GiveUp(`the steps tell more than ${MAX_PATHS} cases of sizes apart`);
  return paths;
}
