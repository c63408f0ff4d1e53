import type { Span } from '../base/source.js';
import type { Gap } from '../engine/prove/calls.js';
import { type Finding, leavesOpen, newFinding, verdictFrom } from '../findings/finding.js';
import type { Operator } from '../model/specification.js';
import { nodesIn } from '../model/steps.js';
import { proofRule } from './shared/evidence.js';
import { defineRule } from './shared/rule.js';
import { unrestrictedNumbers } from './shared/unrestricted-numbers.js';

/** Reports the first gap in an operator's proof or comparison. Further gaps would not change the verdict. */
export function undecided([gap]: readonly Gap[], { name }: Operator, what = 'proved'): Finding[] {
  if (!gap) return [];
  const message = `Not ${what}: ${gap.reason}. This is neither a pass nor a fault, so check the operator by other means.`;
  return [newFinding('undecided', gap.span, message, { ops: [name] })];
}

/** A gap is reported only if the operator would otherwise pass, since a fault or an unread step often causes it. */
export function undecidedProof(gaps: readonly Gap[], operator: Operator, known: readonly Finding[]): Finding[] {
  return verdictFrom(known) === 'passed' ? undecided(gaps, operator) : [];
}

/** A proof rests on the steps of the operators that it calls, so it is in doubt wherever their reading is. */
export function undecidedCallees(operator: Operator, knownOf: (op: string) => readonly Finding[]): Finding[] {
  const blocks = [operator.blocks?.algorithm && operator.algorithm, operator.decomposition];
  const gaps = nodesIn(blocks.flatMap((block) => block?.body ?? [])).flatMap((node) => {
    const name = node.kind === 'call' && node.routine.callee?.name;
    return name && knownOf(name).some(leavesOpen) ? { reason: `${name} was not read in full`, span: node.span } : [];
  });
  return undecided(gaps, operator);
}

/** Reports the first statement of a "Returns" paragraph that the solver could neither prove nor refute. */
export const undecidedStatement = proofRule('undecided', ({ proof, report }) => {
  const stated = proof.misstatements.find(({ shown }) => !shown)?.stated;
  if (!stated) return;
  const message = `The solver cannot tell whether the result is always as the text states: "${stated.words}".`;
  report(stated.span, message, { inText: true });
});

/** This covers steps in YAML. For a document's steps, `unread-idl` reports the same gap. */
export function undecidedNumbers(operator: Operator): Finding[] {
  return operator.algorithm?.form === 'yaml' ? defineRule('undecided', unrestrictedNumbers)({ operator }) : [];
}

/** Reports that the alias analysis gave up on the steps at `span`. */
export function undecidedAliasing(op: string, span: Span): Finding {
  const message = 'These steps are too intricate to tell whether they change a list that has two names. Simplify them.';
  return newFinding('undecided', span, message, { ops: [op] });
}
