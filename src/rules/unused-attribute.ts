import { newFinding } from '../findings/finding.js';
import { isAllowed } from './shared/allowances.js';
import type { ProofRule } from './shared/evidence.js';

export const unusedAttribute: ProofRule = ({ hints }, operator, spec) =>
  hints.unusedAttributes.flatMap(({ name, span }) => {
    if (isAllowed(spec, operator.table, 'unused-attribute', name)) return [];
    const message = `No step reads \`${name}\`. That is right only if it affects no shape or data type, and may have any value.`;
    return newFinding('unused-attribute', span, message, { ops: [operator.name], operand: name });
  });
