import { covers } from '../../base/source.js';
import { isError, newFinding } from '../../findings/finding.js';
import { type ProofRule, shownBy } from './evidence.js';

export const stepFault: ProofRule = ({ counterexamples }, operator, spec, known) =>
  counterexamples.flatMap(({ kind, call, audit: { outcome } }) => {
    if (kind !== 'fault' || outcome.kind !== 'fault') return [];
    const { span, reason } = outcome;
    // An error stands at this place already, and the fault only follows from that.
    if (known.some((error) => isError(error) && covers(error.span, span) && span.end <= error.span.end)) return [];
    const message = `The steps break here: ${reason}. Reject such a call first, or correct the step.`;
    return newFinding('step-fault', span, message, shownBy(call, outcome, operator, spec));
  });
