import { newFinding } from '../findings/finding.js';
import type { ProofRule } from './shared/evidence.js';

export const idleRequirement: ProofRule = ({ hints }, operator) =>
  hints.idleRequirements.map((span) => {
    const message =
      'This rejects no call, at any rank: those that it would reject never get here. Remove it, unless it was meant to test something else.';
    return newFinding('idle-requirement', span, message, { ops: [operator.name] });
  });
