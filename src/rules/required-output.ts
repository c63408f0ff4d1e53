import { counterexampleRule, stepsBehind } from './shared/evidence.js';

export const requiredOutput = counterexampleRule('required-output', 'required', (found, { report }) => {
  const { row, min, span, rank, outcome } = found;
  const message = `The required ranks of ${row.name} start at ${min}, but inputs of required ranks give it rank ${rank}. An implementation could not support those inputs without that output.`;
  report(span, message, { operand: row.name, related: stepsBehind(outcome) });
});
