import { compare, formatNumber, type Num } from '../../base/number.js';
import type { Broadcast, ExampleRun } from '../../model/call.js';
import { printCall, printConditions, printExpression, printOutputs } from '../../model/print.js';
import type { Example, Operator, Universe } from '../../model/specification.js';

/** Runs an example. The caller passes this in, because the render layer may not import the interpreter. */
export type Explain = (universe: Universe, operator: Operator, example: Example) => ExampleRun;

/** Aligns a shape with the last dimensions of a broadcast's result. `size` is empty where the shape is too short. */
function aligned(shape: readonly Num[], result: readonly Num[]): { size: string; stretched: boolean }[] {
  return result.map((target, index) => {
    const size = shape[index - (result.length - shape.length)];
    return size === undefined
      ? { size: '', stretched: true }
      : { size: formatNumber(size), stretched: compare(size, target) !== 0 };
  });
}

/** A broadcast in which no dimension stretches is left out, as its diagram would show nothing. */
function broadcastViews(broadcasts: readonly Broadcast[]): object[] {
  return broadcasts
    .map(({ shapes, result }) => ({
      shapes: shapes.map(({ name, shape }) => ({ name, dimensions: aligned(shape, result) })),
      result: result.map(formatNumber),
    }))
    .filter(({ shapes }) => shapes.some(({ dimensions }) => dimensions.some(({ stretched }) => stretched)));
}

export function exampleView(universe: Universe, operator: Operator, example: Example, explain: Explain): object {
  const { call, gives } = example;
  const { outcome, broadcasts, agrees } = explain(universe, operator, example);
  const stated = example.provided?.map((condition) => printExpression(condition, universe.dataTypes));
  const accepted = outcome.kind === 'accepted';
  return {
    call: printCall(call, operator, universe),
    gives: gives === 'error' ? '' : printOutputs(gives, universe.dataTypes),
    provided: printConditions(stated ?? (accepted && agrees ? outcome.provided : undefined) ?? []),
    reason: outcome.kind === 'rejected' ? outcome.reason : '',
    // An example that the steps contradict reaches the page only if a baseline excuses its error.
    checked: agrees,
    broadcasts: accepted ? broadcastViews(broadcasts) : [],
  };
}
