import type { Difference } from '../engine/compare/comparison.js';
import { type Effort, USUAL_EFFORT } from '../engine/compare/steps.js';
import { isRunnable } from '../engine/symbolic/run-operator.js';
import { type Finding, newFinding } from '../findings/finding.js';
import { bySize } from '../model/call.js';
import type { Algorithm, Operator, Specification } from '../model/specification.js';
import { answerOf, type Comparer, shownBy, stepsBehind } from './shared/evidence.js';
import { undecided, undecidedNumbers } from './undecided.js';

/** The finding points at the inner call that fails, or else at the step that stops the call or returns the outputs. */
function describe({ call, ours, theirs }: Difference, operator: Operator, spec: Specification): Finding {
  const inner = theirs.kind === 'accepted' ? undefined : theirs.inner;
  const { span } = inner ?? stepsBehind(theirs).at(-1) ?? (operator.decomposition as Algorithm);
  const verb = theirs.kind === 'rejected' ? 'rejects it' : 'breaks on it';
  const where = inner ? ` at ${inner.text}` : '';
  const failure = theirs.kind === 'accepted' ? answerOf(theirs) : `${verb}${where}: ${(inner ?? theirs).reason}`;
  const message = `By the steps this call ${answerOf(ours)}, but the decomposition ${failure}. Make them agree.`;
  const related = [...stepsBehind(theirs, 'cause'), ...stepsBehind(ours)].filter((step) => step.span !== span);
  return newFinding('decomposition', span, message, { related, ...shownBy(call, ours, operator, spec) });
}

/** A failed proof lowers the operator's verdict to the bounds, so it gets a larger budget than usual. */
const EFFORT: Effort = { ...USUAL_EFFORT, proof: 1_000_000, oneWay: true };

/** `bounded` is true if the decomposition was not proved for all ranks. */
export function decomposition(comparer: Comparer, operator: Operator): { findings: Finding[]; bounded: boolean } {
  const decomposed = { ...operator, algorithm: operator.decomposition };
  if (!isRunnable(operator) || !isRunnable(decomposed)) return { findings: [], bounded: false };
  const { spec, compare } = comparer;
  const { differences, gaps, bounded } = compare(operator, { universe: spec, operator: decomposed }, EFFORT);
  // A call that breaks the operator's own steps is reported by the proof of those.
  const found = differences.filter(({ ours }) => ours.kind === 'accepted').sort((a, b) => bySize(a.call, b.call));
  if (found.length > 0) return { findings: found.map((difference) => describe(difference, operator, spec)), bounded };
  const open = undecided(gaps, operator, 'proved equal to its decomposition');
  return { findings: [...open, ...undecidedNumbers(decomposed)], bounded };
}
