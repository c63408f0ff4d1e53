import { printExactJson } from '../base/exact-json.js';
import type { Operator, Universe } from '../model/specification.js';

/** Lists all that the engine's results for an operator depend on, apart from the bounds, as the inputs of a memo. */
export function inputsOf({ universe, operator }: { universe: Universe; operator: Operator }): unknown[] {
  const { limits, numberFormats, dataTypes, ignoredArguments } = universe;
  const parts: Record<keyof Universe, unknown> = { limits, numberFormats, dataTypes, ignoredArguments };
  return [operator.algorithm, operator.parameters, operator.options, operator.table, printExactJson(parts)];
}
