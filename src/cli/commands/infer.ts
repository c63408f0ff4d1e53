import { once } from 'node:events';
import { fstatSync } from 'node:fs';
import { UsageError } from '../../base/errors.js';
import { printExactJson } from '../../base/exact-json.js';
import { tracked } from '../../base/progress.js';
import { asSaved, lineAround, type Span, textOf } from '../../base/source.js';
import type { TraceEntry } from '../../engine/run/machine.js';
import { readLines } from '../../host/json-lines.js';
import { loadSource } from '../../host/load-source.js';
import { type NamedOutcome, outcomeToJson } from '../../model/call.js';
import { type Specification, withoutBroken } from '../../model/specification.js';
import { formatOutputs } from '../../model/value.js';
import { inferData, inferText, operatorNameIn, withJsonLine } from '../../workspace/infer.js';
import { reportFailure, reportLoadFailures } from '../problems.js';
import { codeFrame, formatPlace } from '../reporters/text.js';
import { clearCount, EXIT, noPaint, paintFor, print, printable, printNote } from '../terminal.js';

interface Flags {
  readonly spec: string;
  readonly trace?: boolean;
  readonly jsonl?: boolean;
}

const EXCERPT_LENGTH = 100;

function firstLineOf(span: Span): string {
  const line = textOf(lineAround(asSaved(span)));
  const text = line.trim().replace(/^\d+\. /, '');
  return text.length > EXCERPT_LENGTH ? `${text.slice(0, EXCERPT_LENGTH - 1)}…` : text;
}

function printTrace(trace: readonly TraceEntry[]): void {
  const paint = paintFor(process.stdout);
  const width = trace.reduce((widest, { step }) => Math.max(widest, formatPlace(step.span).length), 0);
  for (const { step, depth, describe } of trace) {
    const indent = '  '.repeat(depth + 1);
    print(paint('dim', `${formatPlace(step.span).padEnd(width)}${indent}${printable(firstLineOf(step.span))}`));
    print(`${' '.repeat(width)}${indent}  ${printable(describe())}`);
  }
}

function printOutcome(outcome: NamedOutcome): void {
  if (outcome.kind === 'invalid') {
    reportFailure(new UsageError(outcome.reason));
    for (const line of outcome.at ? codeFrame(outcome.at, noPaint, 'red') : []) printNote(`  ${line}`);
    return;
  }
  if (outcome.kind === 'accepted') {
    print(formatOutputs(outcome.outputs));
    for (const condition of outcome.provided ?? []) print(`provided ${condition}`);
    return;
  }
  if (outcome.kind === 'fault') process.exitCode = EXIT.findings;
  const paint = paintFor(process.stdout);
  const place = outcome.span ? [formatPlace(outcome.span), ...codeFrame(outcome.span, paint, 'red')] : [];
  print([`${paint('red', `${outcome.kind}:`)} ${printable(outcome.reason)}`, ...place].join('\n  '));
}

async function inferLines(spec: Specification): Promise<void> {
  if (process.stdin.isTTY) printNote('Type one {"op", "args"} object a line. Press Ctrl-D to end.');
  const outcomeOf = (line: string): NamedOutcome => withJsonLine(line, (json) => inferData(spec, json));
  for await (const lines of readLines(process.stdin)) {
    const answers = Array.from(tracked('Answering', lines), (line) => printExactJson(outcomeToJson(outcomeOf(line))));
    // A file shares no screen with the count, which would only flicker if it were erased for each batch.
    if (!fstatSync(process.stdout.fd).isFile()) clearCount();
    if (!process.stdout.write(`${answers.join('\n')}\n`)) await once(process.stdout, 'drain');
  }
}

export async function run(call: string | undefined, { spec: source, trace, jsonl }: Flags): Promise<void> {
  if (jsonl && (call !== undefined || trace)) {
    throw new UsageError('--jsonl reads its calls from standard input, and takes neither a call nor --trace.');
  }
  if (!jsonl && call === undefined)
    throw new UsageError("Give a call in quotes, such as 'NAME(float32[2,3])', or --jsonl.");
  const spec = await loadSource(source, { ops: call === undefined ? undefined : [operatorNameIn(call)] });
  if (reportLoadFailures(spec) && withoutBroken(spec).operators.size === 0) return;
  if (call === undefined) return inferLines(spec);
  const steps: TraceEntry[] = [];
  const outcome = inferText(spec, call, trace ? steps : undefined);
  printTrace(steps);
  printOutcome(outcome);
}
