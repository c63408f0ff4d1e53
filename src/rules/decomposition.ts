import type { Difference } from '../engine/compare/comparison.js';
import type { StepComparison } from '../engine/compare/steps.js';
import { type Finding, newFinding } from '../findings/finding.js';
import { bySize } from '../model/call.js';
import type { Algorithm, Operator, Specification } from '../model/specification.js';
import { answerOf, shownBy, stepsBehind } from './shared/evidence.js';
import { unrestrictedNumbers } from './shared/unrestricted-numbers.js';
import { undecided } from './undecided.js';

/** The finding points at the inner call that fails, or else at the step that stops the call or returns the outputs. */
function describe({ call, ours, theirs }: Difference, operator: Operator, spec: Specification): Finding {
  const inner = theirs.kind === 'accepted' ? undefined : theirs.inner;
  const { span } = inner ?? stepsBehind(theirs).at(-1) ?? (operator.decomposition as Algorithm);
  const verb = theirs.kind === 'rejected' ? 'rejects it' : 'breaks on it';
  const failure =
    theirs.kind === 'accepted'
      ? answerOf(theirs)
      : `${verb}${inner ? ` at ${inner.text}` : ''}: ${(inner ?? theirs).reason}`;
  const message = `By the steps this call ${answerOf(ours)}, but the decomposition ${failure}. Make them agree.`;
  const related = [...stepsBehind(theirs, 'cause'), ...stepsBehind(ours)].filter((step) => step.span !== span);
  return newFinding('decomposition', span, message, { related, ...shownBy(call, ours, operator, spec) });
}

export function decomposition(
  { differences, gaps }: StepComparison,
  operator: Operator,
  spec: Specification,
): Finding[] {
  // A call that breaks the operator's own steps is reported by the proof of those.
  const found = differences.filter(({ ours }) => ours.kind === 'accepted').sort((a, b) => bySize(a.call, b.call));
  if (found.length > 0) return found.map((difference) => describe(difference, operator, spec));
  return [
    ...undecided(gaps, operator, 'proved equal to its decomposition'),
    ...unrestrictedNumbers('undecided', { ...operator, algorithm: operator.decomposition }),
  ];
}
