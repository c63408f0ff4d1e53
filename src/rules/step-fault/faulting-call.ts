import { covers } from '../../base/source.js';
import { causeOf } from '../../engine/run/cause.js';
import { isValidDimension } from '../../engine/run/limits.js';
import { isError } from '../../findings/finding.js';
import { counterexampleRule } from '../shared/evidence.js';

export const faultingCall = counterexampleRule('step-fault', 'fault', (found, { operator, spec, known, report }) => {
  const { call, span, reason } = found;
  // An earlier error covers this step, and the fault is only a consequence of that error.
  if (known.some((error) => isError(error) && covers(error.span, span) && span.end <= error.span.end)) return;
  const cause = causeOf(spec, operator, call, (outputs) => {
    const dimensions = outputs.flatMap(({ shape }) => shape);
    const value = dimensions.find((dimension) => !isValidDimension(dimension, spec.limits));
    return value === undefined ? undefined : { isRank: false, value };
  });
  report(span, `The steps break here: ${reason}. Reject such a call first, or correct the step.`, {
    sites: cause && [cause],
    related: cause && cause !== span ? [{ span: cause, message: 'cause' }] : undefined,
  });
});
