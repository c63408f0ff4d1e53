// Prints what `vectors --coverage` finds.

import { groupBy } from '../base/collections.js';
import { type SourceFile, withLineFeeds } from '../base/source.js';
import { counted } from '../base/wording.js';
import { readCall } from '../engine/run/json-call.js';
import { runCall } from '../engine/run/run-call.js';
import { agrees, isExpectation } from '../engine/vectors/expectation.js';
import { goalsOf } from '../engine/vectors/suite.js';
import type { Vectors } from '../engine/vectors/vectors.js';
import { asAnswer, type Call, isConcrete, type Outcome } from '../model/call.js';
import { printCall } from '../model/print.js';
import { type Bounds, describeBounds } from '../model/report.js';
import type { Specification } from '../model/specification.js';
import { formatOutputs } from '../model/value.js';
import { withJsonLine } from '../workspace/infer.js';
import { formatPlace } from './reporters/text.js';
import { EXIT, print, printable } from './terminal.js';

/** Why a line does not count as a test. Apart from `contradicted`, the kinds are those that `infer` gives. */
type Problem = { readonly kind: string; readonly reason: string };

const EXPECT_FORM = '"expect" is "error", or a list of outputs such as [{"dataType": "float32", "shape": [2]}]';

function describe(outcome: Outcome): string {
  if (outcome.kind === 'accepted') return `gives ${formatOutputs(outcome.outputs)}`;
  return `${outcome.kind === 'rejected' ? 'is rejected' : 'has no answer'}: ${outcome.reason}`;
}

function judge(spec: Specification, json: unknown): Call | Problem {
  const read = readCall(spec, json);
  if ('reason' in read) return read;
  const { operator, call } = read;
  const { expect } = json as { expect?: unknown };
  if (!isConcrete(call)) return { kind: 'invalid', reason: 'the call has a named dimension. Write a number for it' };
  if (expect !== undefined && !isExpectation(expect)) return { kind: 'invalid', reason: EXPECT_FORM };
  const outcome = runCall(spec, operator, call);
  if (outcome.kind === 'invalid') return outcome;
  if (outcome.kind !== 'fault' && (expect === undefined || agrees(operator, outcome, expect))) return call;
  const place = outcome.span ? ` (${formatPlace(outcome.span)})` : '';
  const kind = outcome.kind === 'fault' ? asAnswer(outcome).kind : 'contradicted';
  return { kind, reason: `${printCall(call, operator, spec)} ${describe(outcome)}${place}` };
}

/** Prints each line of `suite` that has a problem, and then what the other lines leave untested. */
export function reportSuite(spec: Specification, suite: SourceFile, bounds: Bounds, generated: Vectors): void {
  const calls: Call[] = [];
  const problems: string[] = [];
  for (const [index, line] of withLineFeeds(suite.text).split('\n').entries()) {
    if (line.trim() === '') continue;
    const judged = withJsonLine(line, (json) => judge(spec, json));
    if ('kind' in judged) {
      print(printable(`${suite.path}:${index + 1}:1  ${judged.kind}  ${judged.reason}`));
      problems.push(judged.kind);
    } else calls.push(judged);
  }
  if (problems.length > 0) process.exitCode = problems.includes('invalid') ? EXIT.trouble : EXIT.findings;

  const goals = goalsOf(spec, bounds, calls, generated);
  for (const { op, span, what, example } of goals.filter(({ tested }) => !tested)) {
    print(`${formatPlace(span)}  untested  ${printable(`${op}: ${what}`)}`);
    print(example ? printable(`  ${example.name} ${describe(example.outcome)}`) : '  optable found no such call.');
  }
  const share = (ofCell: boolean): string => {
    const ofKind = goals.filter((goal) => goal.ofCell === ofCell);
    return `${ofKind.filter(({ tested }) => tested).length} of ${ofKind.length}`;
  };
  print(`Covered ${share(false)} requirements and branches, and ${share(true)} data types and ranks of cells.`);
  print(`The search for untested calls covered ${describeBounds(bounds)}.`);
  const others = [...groupBy(problems, (kind) => kind)].map(([kind, all]) => `${all.length} ${kind}`).join(', ');
  print(`Counted ${counted(calls.length, 'call')}${others && `. Lines left out: ${others}`}.`);
}
