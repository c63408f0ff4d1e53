import type { Difference } from '../engine/compare/comparison.js';
import { orderGap } from '../engine/compare/signatures.js';
import { isRunnable } from '../engine/symbolic/run-operator.js';
import { type Finding, newFinding } from '../findings/finding.js';
import type { Outcome } from '../model/call.js';
import type { Operator, Specification } from '../model/specification.js';
import { answerOf, type Comparer, shownBy, stepsBehind } from './shared/evidence.js';
import { undecided } from './undecided.js';

function explain(outcome: Outcome): string {
  return outcome.kind === 'accepted' ? answerOf(outcome) : `${answerOf(outcome)} (${outcome.reason})`;
}

/**
 * The finding points at a default that differs, or else at the step that rejects the call or faults, or else at the
 * document's step that builds the output.
 */
function describe(difference: Difference, operator: Operator, counterpart: Operator, spec: Specification): Finding {
  const { call, ours, theirs, byDefault, bySignature } = difference;
  const inDefinitions = stepsBehind(ours, 'definitions');
  const inDocument = stepsBehind(theirs, 'document');
  const oursStops = ours.kind === 'fault' || (ours.kind === 'rejected' && theirs.kind === 'accepted');
  const [here, there] = oursStops ? [inDefinitions, inDocument] : [inDocument, inDefinitions];
  const declared =
    bySignature ?? counterpart.parameters.find(({ name, default: value }) => name === byDefault && value !== undefined);
  const cause = byDefault ? `The default of \`${byDefault}\` differs. ` : '';
  const message = `${cause}By the definitions this call ${explain(ours)}, but by the document it ${explain(theirs)}.`;
  const span = declared?.span ?? here[0]?.span ?? operator.span;
  const related = declared ? [...here, ...there] : [...there, ...here.slice(1)];
  // One step of the document may disagree with several steps of the definitions, and each pair is reported.
  const pair = [span, related[0]?.span].map((place) => [place?.file.path, place?.start, place?.end]).join();
  return newFinding('steps-differ', span, message, {
    related,
    sites: related.map((step) => step.span),
    cause: pair,
    ...shownBy(call, undefined, operator, spec),
  });
}

export function stepsDiffer({ spec, compare }: Comparer, operator: Operator, against: Specification): Finding[] {
  const counterpart = against.operators.get(operator.name);
  if (!isRunnable(operator)) return [];
  if (!counterpart || !isRunnable(counterpart)) {
    const gap = { reason: 'the document has no steps for this operator', span: operator.span };
    return undecided([gap], operator, 'compared');
  }
  const theirs = { universe: against, operator: counterpart };
  const { differences, gaps } = compare(operator, theirs);
  const open = [...orderGap(operator, counterpart), ...(differences.length === 0 ? gaps : [])];
  const found = differences.map((difference) => describe(difference, operator, counterpart, spec));
  return [...found, ...undecided(open, operator, 'compared')];
}
