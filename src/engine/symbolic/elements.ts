import { isConstant, type Operator } from '../../model/specification.js';
import { equal } from '../solver/logic.js';
import type { Executor } from './executor.js';
import type { Operand, Symbolic } from './values.js';

/** Lists the tensors in an argument. The length of a variadic input is fixed on each path, so `length.lo` is exact. */
function operandsIn(value: Symbolic): Operand[] {
  const items = value.kind === 'list' ? Array.from({ length: value.length.lo }, (_, at) => value.at(at)) : [value];
  return items.filter((item) => item?.kind === 'tensor');
}

/**
 * Constrains the elements of each constant input to match its shape and data type. The path forks for each data type,
 * so call this after the cells have ruled most types out.
 */
export function settleElements(executor: Executor, { parameters }: Operator): void {
  const { path } = executor.context;
  for (const { name, type: declared, span } of parameters) {
    const argument = isConstant(declared) ? executor.args.get(name) : undefined;
    if (!argument || !path.decide(argument.given)) continue;
    for (const { type, shape, elements } of operandsIn(argument.value)) {
      if (!elements) continue;
      elements.dataType = path.choose(type);
      path.assume(equal(elements.list.length, executor.countOf(shape, span)));
    }
  }
}
