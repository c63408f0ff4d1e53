import type { Span } from '../../base/source.js';
import { type ProofRule, shownBy } from './evidence.js';

const covers = (a: Span, b: Span): boolean => a.file === b.file && a.start <= b.start && b.end <= a.end;

export const stepFault: ProofRule = ({ counterexamples }, operator, spec) =>
  counterexamples.flatMap(({ kind, call, audit: { outcome } }) => {
    if (kind !== 'fault' || outcome.kind !== 'fault') return [];
    const { span, reason } = outcome;
    // The reader has named this place already, and the fault only follows from that.
    if (
      spec.findings.some(
        (known) => known.severity === 'error' && known.ops.includes(operator.name) && covers(known.span, span),
      )
    )
      return [];
    return {
      rule: 'step-fault',
      severity: 'error',
      message: `The steps break here: ${reason}. Reject such a call first, or correct the step.`,
      span,
      ...shownBy(call, outcome, operator, spec),
    };
  });
