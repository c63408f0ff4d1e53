import type { Proof } from '../../engine/prove/prove.js';
import { type Finding, verdictFrom } from '../../findings/finding.js';
import type { Operator, Specification } from '../../model/specification.js';
import { unrestrictedNumbers } from '../document/unrestricted-numbers.js';
import type { ProofRule } from './evidence.js';
import { idleRequirement } from './idle-requirement.js';
import { largeOutput } from './large-output.js';
import { looseCell } from './loose-cell.js';
import { neverAccepted } from './never-accepted.js';
import { outputCell } from './output-cell.js';
import { outputCount } from './output-count.js';
import { requiredOutput } from './required-output.js';
import { setPastEnd } from './set-past-end.js';
import { statedResult } from './stated-result.js';
import { stepFault } from './step-fault.js';
import { undecided } from './undecided.js';
import { unenforced } from './unenforced.js';

const PROOF_RULES: readonly ProofRule[] = [
  outputCell,
  outputCount,
  unenforced,
  stepFault,
  setPastEnd,
  neverAccepted,
  requiredOutput,
  looseCell,
  largeOutput,
  idleRequirement,
  statedResult,
  // A document's operators are held to this when its WebIDL is read.
  (_, operator) => (operator.algorithm?.form === 'yaml' ? unrestrictedNumbers(operator) : []),
];

/** An operator with no steps has no `proof`. `known` is what reading found in the operator. */
export function proofFindings(
  proof: Proof | undefined,
  operator: Operator,
  spec: Specification,
  known: readonly Finding[],
): Finding[] {
  const found = proof ? PROOF_RULES.flatMap((rule) => rule(proof, operator, spec, known)) : [];
  // A fault or an unread step leaves open what lies behind it, and the operator doesn't pass either way.
  if (verdictFrom([...known, ...found]) !== 'passed') return found;
  return [...found, ...undecided(proof?.gaps ?? [{ reason: 'it has no steps', span: operator.span }], operator)];
}
