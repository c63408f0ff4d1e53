import type { ExampleRun } from '../../model/call.js';
import { printCall, printConditions, printExpression, printOutputs } from '../../model/print.js';
import type { Example, Operator, Universe } from '../../model/specification.js';
import { type BroadcastView, broadcastViews } from './broadcast-view.js';

/** The interpreter, which rendering is handed because it may not import it. */
export type Explain = (universe: Universe, operator: Operator, example: Example) => ExampleRun;

export interface ExampleView {
  readonly call: string;
  /** Empty for a call that is rejected. */
  readonly gives: string;
  /** The conditions on its named dimensions, if there are any. */
  readonly provided: string;
  readonly reason: string;
  /** False where the steps disagree or could not be run, which a baseline lets through. */
  readonly checked: boolean;
  readonly broadcasts: readonly BroadcastView[];
}

export function exampleView(universe: Universe, operator: Operator, example: Example, explain: Explain): ExampleView {
  const { call, gives } = example;
  const { outcome, broadcasts, agrees } = explain(universe, operator, example);
  const stated = example.provided?.map((condition) => printExpression(condition, universe.dataTypes));
  const accepted = outcome.kind === 'accepted';
  return {
    call: printCall(call, operator, universe),
    gives: gives === 'error' ? '' : printOutputs(gives, universe.dataTypes),
    provided: printConditions(stated ?? (accepted && agrees ? outcome.provided : undefined) ?? []),
    reason: outcome.kind === 'rejected' ? outcome.reason : '',
    checked: agrees,
    broadcasts: accepted ? broadcastViews(broadcasts) : [],
  };
}
