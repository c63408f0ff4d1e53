import { proofRule } from './shared/evidence.js';

export const idleRequirement = proofRule('idle-requirement', ({ proof, report }) => {
  const message =
    'This rejects no call, at any rank: those that it would reject never get here. Remove it, unless it was meant to test something else.';
  for (const span of proof.hints?.idleRequirements ?? []) report(span, message);
});
