import type { Proof } from '../../engine/prove/prove.js';
import { type Finding, verdictFrom } from '../../findings/finding.js';
import type { Operator, Specification } from '../../model/specification.js';
import { docResult } from '../doc-result.js';
import { idleRequirement } from '../idle-requirement.js';
import { largeOutput } from '../large-output.js';
import { looseCell } from '../loose-cell.js';
import { neverAccepted } from '../never-accepted.js';
import { outputCount } from '../output-count.js';
import { outputRank } from '../output-rank.js';
import { outputType } from '../output-type.js';
import { requiredOutput } from '../required-output.js';
import { setPastEnd } from '../set-past-end.js';
import { type Proved, shownBy } from '../shared/evidence.js';
import { faultingCall } from '../step-fault/faulting-call.js';
import { undecided, undecidedNumbers, undecidedStatement } from '../undecided.js';
import { unenforced } from '../unenforced.js';
import { unusedArgument } from '../unused-argument.js';
import { unusedAttribute } from '../unused-attribute.js';

const ERRORS = [outputRank, outputType, outputCount, unenforced, faultingCall, neverAccepted];
const WARNINGS = [setPastEnd, requiredOutput, unusedArgument, docResult, undecidedStatement];
const HINTS = [looseCell, largeOutput, idleRequirement, unusedAttribute];

/** An operator with no steps has no `proof`. `known` has the operator's findings from before the proof. */
export function proofFindings(
  proof: Proof | undefined,
  operator: Operator,
  spec: Specification,
  known: readonly Finding[],
): Finding[] {
  const showing: Proved['showing'] = (call, outcome) => shownBy(call, outcome, operator, spec);
  const proved = proof && { proof, operator, spec, known, showing, ops: [operator.name] };
  const found = proved ? [...ERRORS, ...WARNINGS, ...HINTS].flatMap((rule) => rule(proved)) : [];
  if (proof) found.push(...undecidedNumbers(operator));
  // Gaps are reported only if the operator would otherwise pass, since a fault or an unread step often causes them.
  if (verdictFrom([...known, ...found]) !== 'passed') return found;
  return [...found, ...undecided(proof?.gaps ?? [{ reason: 'it has no steps', span: operator.span }], operator)];
}
