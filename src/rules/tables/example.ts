import { runCall } from '../../engine/run/run-call.js';
import type { Finding } from '../../findings/finding.js';
import { newFinding } from '../../findings/finding.js';
import type { Outcome } from '../../model/call.js';
import { callToJson } from '../../model/call.js';
import type { Example, Operator, Specification } from '../../model/specification.js';
import { formatOutputs, valuesEqual } from '../../model/value.js';

function disagreement({ gives }: Example, outcome: Outcome): string | undefined {
  const stated = gives === 'error' ? 'is rejected' : `gives ${formatOutputs(gives)}`;
  switch (outcome.kind) {
    case 'accepted':
      if (gives !== 'error' && valuesEqual(gives, outcome.outputs)) return undefined;
      return `The example says that the call ${stated}, but the steps give ${formatOutputs(outcome.outputs)}.`;
    case 'rejected':
      return gives === 'error'
        ? undefined
        : `The example says that the call ${stated}, but it is rejected: ${outcome.reason}.`;
    case 'fault':
      return outcome.unread
        ? undefined
        : `The example says that the call ${stated}, but the steps break: ${outcome.reason}.`;
    case 'invalid':
      return `The example is not a call: ${outcome.reason.replace(/[^?]$/, '$&.')}`;
  }
}

export function example(spec: Specification, operator: Operator): Finding[] {
  const examples = (operator.table && spec.documentation.get(operator.table)?.examples) ?? [];
  return examples.flatMap((stated): Finding[] => {
    if (stated.call.op !== operator.name) return [];
    const outcome = runCall(spec, operator, stated.call);
    const message = disagreement(stated, outcome);
    if (!message) return [];
    const related = 'span' in outcome && outcome.span ? [{ span: outcome.span, message: 'steps' }] : [];
    const details = { ops: [operator.name], related };
    if (outcome.kind === 'invalid') return [newFinding('example', stated.callSpan, message, details)];
    return [newFinding('example', stated.givesSpan, message, { ...details, call: callToJson(stated.call) })];
  });
}
