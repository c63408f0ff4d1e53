import { runExample } from '../engine/named/examples.js';
import { type Finding, newFinding } from '../findings/finding.js';
import { callToJson, type ExampleRun } from '../model/call.js';
import { printConditions, printExpression, printOutputs } from '../model/print.js';
import type { Example, Operator, Specification } from '../model/specification.js';
import { formatOutputs } from '../model/value.js';
import { exampleUndecided } from './example-undecided.js';

function withConditions(outputs: string, provided: readonly string[] = []): string {
  return provided.length > 0 ? `${outputs} provided ${printConditions(provided)}` : outputs;
}

function disagreement({ gives, provided }: Example, { outcome, witness }: ExampleRun): string | undefined {
  const conditions = provided?.map((condition) => printExpression(condition));
  const stated = gives === 'error' ? 'is rejected' : `gives ${withConditions(printOutputs(gives), conditions)}`;
  const says = `The example says that the call ${stated}`;
  if (outcome.kind === 'invalid') return `The example is not a call: ${outcome.reason.replace(/[^?]$/, '$&.')}`;
  if (outcome.kind === 'rejected') return `${says}, but it is rejected: ${outcome.reason}.`;
  if (outcome.kind === 'fault' && !outcome.unread) return `${says}, but the steps break: ${outcome.reason}.`;
  if (outcome.kind !== 'accepted') return undefined;
  const where = witness?.sizes ? ` They differ with ${witness.sizes}.` : '';
  return `${says}, but the steps give ${withConditions(formatOutputs(outcome.outputs), outcome.provided)}.${where}`;
}

export function example(spec: Specification, operator: Operator): Finding[] {
  const examples = (operator.table && spec.documentation.get(operator.table)?.examples) ?? [];
  return examples.flatMap((stated): Finding[] => {
    if (stated.call.op !== operator.name) return [];
    const run = runExample(spec, operator, stated);
    if (run.agrees) return [];
    const { outcome, witness } = run;
    const related = 'span' in outcome && outcome.span ? [{ span: outcome.span, message: 'steps' }] : [];
    const details = { ops: [operator.name], related };
    if (outcome.kind === 'undecided') return [exampleUndecided(stated, outcome.reason, details)];
    const message = disagreement(stated, run);
    if (!message) return [];
    if (outcome.kind === 'invalid') return [newFinding('example', stated.callSpan, message, details)];
    const call = witness && callToJson(witness.call);
    return [newFinding('example', stated.givesSpan, message, { ...details, call })];
  });
}
