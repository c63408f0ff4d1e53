import type { Side } from '../../engine/compare/signatures.js';
import type { compareSteps, Effort } from '../../engine/compare/steps.js';
import type { Proof } from '../../engine/prove/prove.js';
import type { Finding, Related } from '../../findings/finding.js';
import { type Call, callToJson, type Outcome } from '../../model/call.js';
import { printCall } from '../../model/print.js';
import type { Operator, Specification } from '../../model/specification.js';
import { formatOutputs } from '../../model/value.js';
import { defineRule } from './rule.js';

export interface Proved {
  readonly proof: Proof;
  readonly operator: Operator;
  readonly spec: Specification;
  /** The operator's findings from before the proof. */
  readonly known: readonly Finding[];
  /** Gives the details by which a finding shows a call of the operator. */
  showing(call: Call, outcome?: Outcome): Shown;
}

/** Makes a rule that turns the results of one operator's proof into findings. */
export const proofRule = defineRule<Proved>;

/** Compares an operator of `spec` with other steps, within the bounds of the check. */
export interface Comparer {
  readonly spec: Specification;
  compare(operator: Side['operator'], theirs: Side, effort?: Effort): ReturnType<typeof compareSteps>;
}

/** Words an outcome so that it can follow a call in a message, such as `gives float32[2]` or `is rejected`. */
export function answerOf(outcome: Outcome): string {
  if (outcome.kind === 'accepted') return `gives ${formatOutputs(outcome.outputs) || 'no output'}`;
  if (outcome.kind === 'invalid') return 'does not fit the signature';
  return outcome.kind === 'rejected' ? 'is rejected' : 'breaks the steps';
}

type Shown = Pick<Finding, 'ops' | 'call' | 'callText'>;

export function shownBy({ args }: Call, outcome: Outcome | undefined, operator: Operator, spec: Specification): Shown {
  // Operators with the same table and steps share a proof, so its call may name another of those operators.
  const call = { op: operator.name, args };
  const answer = outcome?.kind === 'accepted' ? ` ${answerOf(outcome)}` : '';
  return { ops: [operator.name], call: callToJson(call), callText: printCall(call, operator, spec) + answer };
}

/** Lists the steps that built each output, and then the step that returned, rejected or faulted. */
export function stepsBehind(outcome: Outcome, message = 'steps'): Related[] {
  const origins = outcome.kind === 'accepted' ? outcome.outputs.map(({ origin }) => origin) : [];
  const spans = new Set([...origins, outcome.kind === 'invalid' ? undefined : outcome.span]);
  return [...spans].flatMap((span) => (span ? { span, message } : []));
}
