// The symbolic counterpart of ../run/run-call.ts.
import { expressionsIn } from '../../model/cell-expressions.js';
import type { Algorithm, Operator } from '../../model/specification.js';
import { bindingCells } from '../run/cells.js';
import { all } from '../solver/logic.js';
import { FALSE } from '../solver/term.js';
import { allowsArgument } from './cells.js';
import { type Context, LongList } from './context.js';
import { settleElements } from './elements.js';
import { Executor } from './executor.js';
import { countOutputs } from './output-count.js';
import type { Binding, Operand } from './values.js';

export type Runnable = Operator & { readonly algorithm: Algorithm };

export function isRunnable(operator: Operator): operator is Runnable {
  return operator.algorithm !== undefined;
}

export interface Accepted {
  readonly outputs: readonly Operand[];
  /** A fresh executor, for evaluating the table's cells on this path. */
  readonly executor: Executor;
}

function outputsOf(executor: Executor, operator: Runnable): Operand[] {
  const { algorithm } = operator;
  const { context } = executor;
  for (const [row, column] of bindingCells(operator)) {
    // Only a cell with an expression can read a constant's elements. Those cells come last, when few data types are
    // left.
    if (expressionsIn(row[column]).length > 0) settleElements(executor, operator);
    context.require(allowsArgument(row, column, executor), row[column].span);
  }
  settleElements(executor, operator);
  const { value, span } = executor.run(algorithm.body, algorithm.span);
  if (value.kind === 'failure') context.require(FALSE, span);
  const outputs = executor.outputsOf({ value, span });
  const valid = outputs.map(({ shape }) => executor.isValidShape(shape));
  context.ensure(all(valid), span, 'gives only valid dimensions');
  return outputs;
}

/** Narrows the path to the calls that are accepted, and gives their outputs. */
export function runOperator(
  context: Context,
  operator: Runnable,
  args: ReadonlyMap<string, Binding>,
  newExecutor = (): Executor => new Executor(context, operator, args),
): Accepted {
  const { monitor, path } = context;
  context.countsOutputs = operator.table?.outputs.at(-1)?.variadic ?? true;
  try {
    const outputs = outputsOf(newExecutor(), operator);
    context.accepted = true;
    return { outputs, executor: newExecutor() };
  } catch (signal) {
    if (!(signal instanceof LongList) || !monitor.cut) throw signal;
    monitor.cut(signal, context.countsOutputs ? countOutputs(context, operator, args) : undefined);
    return path.abandon();
  }
}
