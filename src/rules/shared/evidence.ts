import type { Side } from '../../engine/compare/signatures.js';
import type { compareSteps, Effort } from '../../engine/compare/steps.js';
import { describeFault } from '../../engine/prove/breaches.js';
import type { Counterexample } from '../../engine/prove/claims.js';
import type { Proof } from '../../engine/prove/prove.js';
import type { Runnable } from '../../engine/symbolic/run-operator.js';
import type { Details, Finding, Related } from '../../findings/finding.js';
import type { RuleId } from '../../findings/registry.js';
import { type Call, callToJson, type Outcome } from '../../model/call.js';
import { printCall } from '../../model/print.js';
import type { Bounds } from '../../model/report.js';
import type { Operator, Specification, Universe } from '../../model/specification.js';
import { formatOutputs } from '../../model/value.js';
import { type Check, type Context, defineRule, type ReportAt } from './rule.js';

export interface Proved {
  readonly proof: Proof;
  readonly operator: Runnable;
  readonly spec: Specification;
  readonly bounds: Bounds;
  /** The operator's findings from before the proof. */
  readonly known: readonly Finding[];
}

/** Makes a rule that turns the results of one operator's proof into findings. */
export const proofRule = defineRule<Proved>;

/** Makes a rule that judges each counterexample of one kind. Its findings show the call, and describe the fault. */
export function counterexampleRule<Kind extends Counterexample['kind']>(
  id: RuleId,
  kind: Kind,
  check: (found: Counterexample & { kind: Kind }, context: Context<Proved>) => void,
): Check<Proved> {
  return proofRule(id, (context) => {
    const { proof, operator, spec, bounds } = context;
    for (const found of proof.counterexamples) {
      const report: ReportAt = (span, message, details) => {
        const fault = describeFault({ universe: spec, operator, bounds }, found);
        context.report(span, message, { ...details, ...shownBy(found.call, found.outcome, operator, spec), fault });
      };
      if (found.kind === kind) check(found as Counterexample & { kind: Kind }, { ...context, report });
    }
  });
}

/** Compares an operator of `spec` with other steps, within the bounds of the check. */
export interface Comparer {
  readonly spec: Specification;
  compare(operator: Runnable, theirs: Side, effort?: Effort): ReturnType<typeof compareSteps>;
}

/** Words an outcome so that it can follow a call in a message, such as `gives float32[2]` or `is rejected`. */
export function answerOf(outcome: Outcome): string {
  if (outcome.kind === 'accepted') return `gives ${formatOutputs(outcome.outputs) || 'no output'}`;
  if (outcome.kind === 'invalid') return 'does not fit the signature';
  return outcome.kind === 'rejected' ? 'is rejected' : 'breaks the steps';
}

export function shownBy({ args }: Call, outcome: Outcome | undefined, operator: Operator, spec: Universe): Details {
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
