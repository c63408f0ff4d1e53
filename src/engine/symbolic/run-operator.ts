// The symbolic counterpart of ../run/run-call.ts.
import { expressionsIn } from '../../model/cell-expressions.js';
import { DEFAULT_MAX_RANK } from '../../model/report.js';
import { type Algorithm, isConstant, type Operator } from '../../model/specification.js';
import { bindingCells } from '../run/cells.js';
import { all, below, equal, not } from '../solver/logic.js';
import { constant, FALSE } from '../solver/term.js';
import { validShape } from './builtins.js';
import { allowsArgument } from './cells.js';
import { type Cases, type Context, LongList } from './context.js';
import { Executor } from './executor.js';
import { countOutputs } from './output-count.js';
import { type Bindings, type List, listOf, type Operand, type Scalar, type Symbolic } from './values.js';

export type Runnable = Operator & { readonly algorithm: Algorithm };

export function isRunnable(operator: Operator): operator is Runnable {
  return operator.algorithm !== undefined;
}

export interface Accepted {
  readonly outputs: readonly Operand[];
  /** A fresh executor, for evaluating the table's cells on this path. */
  readonly executor: Executor;
}

/** Names the ways in which a shape can be invalid. It stops at the default rank, so that other bounds add no names. */
function invalidDimensions(shape: List, context: Context): ReturnType<Cases> {
  return [...Array(Math.min(shape.length.hi, DEFAULT_MAX_RANK)).keys()].flatMap((at) => {
    const size = shape.at(at);
    if (size?.kind !== 'number') return [];
    const isInvalid = all([below(constant(at), shape.length), not(validShape(context, listOf([size])))]);
    const isLow = below(size.term, constant(1));
    return [
      [`dimension ${at} too low`, all([isInvalid, isLow])],
      [`dimension ${at} too high`, all([isInvalid, not(isLow)])],
    ] as const;
  });
}

/** Lists the tensors in an argument. The length of a variadic input is fixed on each path, so `length.lo` is exact. */
function operandsIn(value: Symbolic): Operand[] {
  const items = value.kind === 'list' ? Array.from({ length: value.length.lo }, (_, at) => value.at(at)) : [value];
  return items.filter((item) => item?.kind === 'tensor');
}

/**
 * Constrains the elements of each constant input to match its shape and data type. The path forks for each data type,
 * so call this after the cells have ruled most types out.
 */
function constrainElements(executor: Executor): void {
  const { path } = executor.context;
  for (const { name, type: declared, span } of executor.operator.parameters) {
    const argument = isConstant(declared) ? executor.args.get(name) : undefined;
    if (!argument || !path.decide(argument.given)) continue;
    for (const { type, shape, elements } of operandsIn(argument.value)) {
      if (!elements) continue;
      elements.dataType = path.choose(type);
      path.assume(equal(elements.list.length, (executor.apply('product', [shape], span) as Scalar).term));
    }
  }
}

function outputsOf(executor: Executor, operator: Runnable): Operand[] {
  const { context } = executor;
  for (const [row, column] of bindingCells(operator)) {
    // Only a cell with an expression can read a constant's elements. Such cells come last, when few types are left.
    if (expressionsIn(row[column]).length > 0) constrainElements(executor);
    context.require(allowsArgument(row, column, executor), row[column].span);
  }
  constrainElements(executor);
  const { value, span } = executor.run(operator.algorithm.body, operator.algorithm.span);
  if (value.kind === 'failure') context.require(FALSE, span);
  const outputs = executor.outputsOf({ value, span });
  const valid = outputs.map(({ shape }) => validShape(context, shape));
  context.ensure(all(valid), span, 'gives only valid dimensions', () =>
    outputs.flatMap(({ shape }) => invalidDimensions(shape, context)),
  );
  return outputs;
}

/** Narrows the path to the calls that are accepted, and gives their outputs. */
export function runOperator(context: Context, operator: Runnable, args: Bindings, Interpreter = Executor): Accepted {
  const { monitor, path } = context;
  context.countsOutputs = operator.table?.outputs.at(-1)?.variadic ?? true;
  try {
    const outputs = outputsOf(new Interpreter(context, operator, args), operator);
    context.accepted = true;
    return { outputs, executor: new Interpreter(context, operator, args) };
  } catch (signal) {
    if (!(signal instanceof LongList) || !monitor.cut) throw signal;
    monitor.cut(signal, context.countsOutputs ? countOutputs(context, operator, args) : undefined);
    return path.abandon();
  }
}
