import type { Call, Explanation } from '../../model/call.js';
import { printCall } from '../../model/print.js';
import type { Example, Operator, Universe } from '../../model/specification.js';
import { formatOutputs, valuesEqual } from '../../model/value.js';
import { type BroadcastView, broadcastViews } from './broadcast-view.js';

/** The interpreter, which rendering is handed because it may not import it. */
export type Explain = (universe: Universe, operator: Operator, call: Call) => Explanation;

export interface ExampleView {
  readonly call: string;
  /** Empty for a call that is rejected. */
  readonly gives: string;
  readonly reason: string;
  /** False where the steps disagree or could not be run, which a baseline lets through. */
  readonly checked: boolean;
  readonly broadcasts: readonly BroadcastView[];
}

export function exampleView(universe: Universe, operator: Operator, example: Example, explain: Explain): ExampleView {
  const { call, gives } = example;
  const { outcome, broadcasts } = explain(universe, operator, call);
  const accepted = outcome.kind === 'accepted';
  return {
    call: printCall(call, operator, universe),
    gives: gives === 'error' ? '' : formatOutputs(gives),
    reason: outcome.kind === 'rejected' ? outcome.reason : '',
    checked: gives === 'error' ? outcome.kind === 'rejected' : accepted && valuesEqual(gives, outcome.outputs),
    broadcasts: accepted ? broadcastViews(broadcasts) : [],
  };
}
