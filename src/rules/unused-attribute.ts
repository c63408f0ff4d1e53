import { isAllowed } from './shared/allowances.js';
import { proofRule } from './shared/evidence.js';

export const unusedAttribute = proofRule('unused-attribute', ({ proof, operator, spec, report }) => {
  for (const { name, span } of proof.hints.unusedAttributes) {
    if (isAllowed(spec, operator.table, 'unused-attribute', name)) continue;
    const message = `No step reads \`${name}\`. That is right only if it affects no shape or data type, and may have any value.`;
    report(span, message, { operand: name });
  }
});
