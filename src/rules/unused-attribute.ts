import { formulasOf } from '../model/cell-expressions.js';
import { returning } from '../model/constructors.js';
import { isOperand } from '../model/specification.js';
import { isFullyRead, namesUsed } from '../model/steps.js';
import { isAllowed } from './shared/allowances.js';
import { proofRule } from './shared/evidence.js';

export const unusedAttribute = proofRule('unused-attribute', ({ proof, operator, spec, report }) => {
  const { algorithm, parameters, table } = operator;
  if (!proof.hints || !isFullyRead(algorithm.body)) return;
  const read = namesUsed([...algorithm.body, ...(table ? formulasOf(table) : []).flatMap(returning)]);
  const used = [...read, ...(table?.typedAttributes ?? []).map(({ name }) => name), ...spec.ignoredArguments];
  for (const { name, span } of parameters.filter((each) => !isOperand(each))) {
    if (used.includes(name) || isAllowed(spec, table, 'unused-attribute', name)) continue;
    const message = `No step reads \`${name}\`. That is right only if it affects no shape or data type, and may have any value.`;
    report(span, message, { operand: name });
  }
});
