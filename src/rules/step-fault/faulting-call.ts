import { covers } from '../../base/source.js';
import { causeOf } from '../../engine/run/cause.js';
import { isValidDimension } from '../../engine/run/limits.js';
import { isError } from '../../findings/finding.js';
import { proofRule } from '../shared/evidence.js';

/** Strips numbers, strings and shapes from a fault's reason, so that a baseline matches it for any call. */
function withoutValues(reason: string): string {
  const [kind = ''] = reason.replace(/\w*\[.*\]|-?\d[\d./]*|"[^"]*"|(?<=item)s/g, '').split(/,| is not /);
  return kind.replace(/ +/g, ' ').trim();
}

export const faultingCall = proofRule('step-fault', ({ proof, operator, spec, known, report, showing }) => {
  for (const { kind, call, audit } of proof.counterexamples) {
    if (kind !== 'fault' || audit.outcome.kind !== 'fault') continue;
    const { span, reason } = audit.outcome;
    // An earlier error covers this step, and the fault is only a consequence of that error.
    if (known.some((error) => isError(error) && covers(error.span, span) && span.end <= error.span.end)) continue;
    const cause = causeOf(spec, operator, call, (outputs) => {
      const dimensions = outputs.flatMap(({ shape }) => shape);
      const value = dimensions.find((dimension) => !isValidDimension(dimension, spec.limits));
      return value === undefined ? undefined : { isRank: false, value };
    });
    report(span, `The steps break here: ${reason}. Reject such a call first, or correct the step.`, {
      fault: withoutValues(reason),
      sites: cause && [cause],
      related: cause && cause !== span ? [{ span: cause, message: 'cause' }] : undefined,
      ...showing(call, audit.outcome),
    });
  }
});
