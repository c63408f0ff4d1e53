// Prints what `vectors --coverage` finds.
import { type SourceFile, withLineFeeds } from '../base/source.js';
import { counted } from '../base/wording.js';
import { type Invalid, readCall } from '../engine/run/json-call.js';
import { runCall } from '../engine/run/run-call.js';
import { agrees, formatExpectation, isExpectation } from '../engine/vectors/expectation.js';
import type { Goal } from '../engine/vectors/suite.js';
import { asAnswer, type Call, isConcrete, type Outcome } from '../model/call.js';
import { printCall } from '../model/print.js';
import type { Specification } from '../model/specification.js';
import { formatOutputs } from '../model/value.js';
import { withJsonLine } from '../workspace/infer.js';
import { formatPlace } from './reporters/text.js';
import { EXIT, print, printable } from './terminal.js';

/** A line counts as a test, or has a problem. Apart from `contradicted`, the kinds of problem are those of `infer`. */
type Judged = { readonly kind: 'test'; readonly call: Call } | { readonly kind: string; readonly reason: string };

function describe(outcome: Outcome): string {
  return outcome.kind === 'accepted' ? `gives ${formatOutputs(outcome.outputs)}` : `is rejected: ${outcome.reason}`;
}

function judge(spec: Specification, json: unknown): Judged {
  const invalid = (reason: string): Invalid => ({ kind: 'invalid', reason });
  const read = readCall(spec, json);
  if (read.kind === 'invalid') return read;
  const { operator, call } = read;
  const { expect } = json as { expect?: unknown };
  if (!isConcrete(call)) return invalid('the call has a named dimension. Write a number for each dimension');
  if (expect !== undefined && !isExpectation(expect))
    return invalid('"expect" is "error", or a list of outputs such as [{"dataType": "float32", "shape": [2]}]');
  const outcome = runCall(spec, operator, call);
  if (outcome.kind === 'invalid') return outcome;
  const [text, place] = [printCall(call, operator, spec), outcome.span ? ` (${formatPlace(outcome.span)})` : ''];
  if (outcome.kind === 'fault') return { kind: asAnswer(outcome).kind, reason: `${text}: ${outcome.reason}${place}` };
  if (expect === undefined || agrees(operator, outcome, expect)) return { kind: 'test', call };
  return {
    kind: 'contradicted',
    reason: `${text} ${describe(outcome)}${place}. The line expects ${formatExpectation(expect)}`,
  };
}

/** Prints each line that has a problem, and returns the calls of the others, with a sentence that counts them. */
export function readSuite(spec: Specification, { path, text }: SourceFile): { calls: Call[]; summary: string } {
  const calls: Call[] = [];
  const counts = new Map<string, number>();
  for (const [index, line] of withLineFeeds(text).split('\n').entries()) {
    if (line.trim() === '') continue;
    const judged = withJsonLine(line, (json) => judge(spec, json));
    if ('call' in judged) calls.push(judged.call);
    else {
      print(printable(`${path}:${index + 1}:1  ${judged.kind}  ${judged.reason}`));
      counts.set(judged.kind, (counts.get(judged.kind) ?? 0) + 1);
    }
  }
  if (counts.size > 0) process.exitCode = counts.has('invalid') ? EXIT.trouble : EXIT.findings;
  const others = [...counts].map(([kind, count]) => `${count} ${kind}`).join(', ');
  return { calls, summary: `Counted ${counted(calls.length, 'call')}${others && `. Lines left out: ${others}`}.` };
}

export function printGoals(goals: readonly Goal[]): void {
  for (const { op, span, what, example } of goals.filter(({ tested }) => !tested)) {
    print(`${formatPlace(span)}  untested  ${printable(`${op}: ${what}`)}`);
    print(example ? printable(`  ${example.name} ${describe(example.outcome)}`) : '  optable found no such call.');
  }
  const share = (ofCell: boolean): string => {
    const ofKind = goals.filter((goal) => goal.ofCell === ofCell);
    return `${ofKind.filter(({ tested }) => tested).length} of ${ofKind.length}`;
  };
  print(`Covered ${share(false)} requirements and branches, and ${share(true)} data types and ranks of cells.`);
}
