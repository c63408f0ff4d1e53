import type { Finding } from '../../findings/finding.js';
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
import type { Proved } from '../shared/evidence.js';
import { faultingCall } from '../step-fault/faulting-call.js';
import { undecidedNumbers, undecidedProof, undecidedStatement } from '../undecided.js';
import { unenforced } from '../unenforced.js';
import { unusedArgument } from '../unused-argument.js';
import { unusedAttribute } from '../unused-attribute.js';

const ERRORS = [outputRank, outputType, outputCount, unenforced, faultingCall, neverAccepted];
const WARNINGS = [setPastEnd, requiredOutput, unusedArgument, docResult, undecidedStatement];
const HINTS = [looseCell, largeOutput, idleRequirement, unusedAttribute];

export function proofFindings(proved: Proved): Finding[] {
  const { proof, operator, known } = proved;
  const found = [...ERRORS, ...WARNINGS, ...HINTS].flatMap((rule) => rule({ ...proved, ops: [operator.name] }));
  found.push(...undecidedNumbers(operator));
  return [...found, ...undecidedProof(proof.gaps, operator, [...known, ...found])];
}
