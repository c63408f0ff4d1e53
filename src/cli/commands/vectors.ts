import { groupBy } from '../../base/collections.js';
import { UsageError } from '../../base/errors.js';
import { printExactJson } from '../../base/exact-json.js';
import { tracked } from '../../base/progress.js';
import { type SourceFile, withLineFeeds } from '../../base/source.js';
import { counted } from '../../base/wording.js';
import { runCall } from '../../engine/run/run-call.js';
import { agrees, isExpectation } from '../../engine/vectors/expectation.js';
import { goalsOf } from '../../engine/vectors/suite.js';
import { vectorToJson } from '../../engine/vectors/test-vector.js';
import { type Vectors, vectorsOf } from '../../engine/vectors/vectors.js';
import { readTextFile, SIZE_LIMITS } from '../../host/files.js';
import { loadSource } from '../../host/load-source.js';
import { asAnswer, type Call, isConcrete, type Outcome } from '../../model/call.js';
import { printCall } from '../../model/print.js';
import { type Bounds, boundsFor, DEFAULT_MAX_RANK, describeBounds } from '../../model/report.js';
import type { Specification } from '../../model/specification.js';
import { formatOutputs } from '../../model/value.js';
import { readCall, withJsonLine } from '../../workspace/infer.js';
import { type OutputFlags, WPT_FLAGS } from '../options.js';
import { reportLoadFailures } from '../problems.js';
import { formatPlace } from '../reporters/text.js';
import { EXIT, print, printable, printNote } from '../terminal.js';

/** Why a line does not count as a test. Apart from `contradicted`, the kinds are those that `infer` gives. */
type Problem = { readonly kind: string; readonly reason: string };

const EXPECT_FORM = '"expect" is "error", or a list of outputs such as [{"dataType": "float32", "shape": [2]}]';

function describe(outcome: Outcome): string {
  if (outcome.kind === 'accepted') return `gives ${formatOutputs(outcome.outputs)}`;
  return `${outcome.kind === 'rejected' ? 'is rejected' : 'has no answer'}: ${outcome.reason}`;
}

function judge(spec: Specification, json: unknown): { call: Call; hasExpect: boolean } | Problem {
  const read = readCall(spec, json);
  if ('reason' in read) return read;
  const { operator, call } = read;
  const { expect } = json as { expect?: unknown };
  if (!isConcrete(call)) return { kind: 'invalid', reason: 'the call has a named dimension. Write a number for it' };
  if (expect !== undefined && !isExpectation(expect)) return { kind: 'invalid', reason: EXPECT_FORM };
  const outcome = runCall(spec, operator, call);
  if (outcome.kind === 'invalid') return outcome;
  const hasExpect = expect !== undefined;
  if (outcome.kind !== 'fault' && (!hasExpect || agrees(operator, outcome, expect))) return { call, hasExpect };
  const place = outcome.span ? ` (${formatPlace(outcome.span)})` : '';
  const kind = outcome.kind === 'fault' ? asAnswer(outcome).kind : 'contradicted';
  return { kind, reason: `${printCall(call, operator, spec)} ${describe(outcome)}${place}` };
}

/** Prints each line of `suite` that has a problem, and then what the other lines leave untested. */
function reportSuite(spec: Specification, suite: SourceFile, bounds: Bounds, generated: Vectors): void {
  const calls: Call[] = [];
  const problems: string[] = [];
  let unjudged = 0;
  for (const [index, line] of tracked('Answering', [...withLineFeeds(suite.text).split('\n').entries()])) {
    if (line.trim() === '') continue;
    const judged = withJsonLine(line, (json) => judge(spec, json));
    if ('kind' in judged) {
      print(printable(`${suite.path}:${index + 1}:1  ${judged.kind}  ${judged.reason}`));
      problems.push(judged.kind);
    } else {
      calls.push(judged.call);
      unjudged += Number(!judged.hasExpect);
    }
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
  const bare = unjudged > 0 ? `, ${unjudged} of them with no "expect"` : '';
  print(`Counted ${counted(calls.length, 'call')}${bare}${others && `. Lines left out: ${others}`}.`);
}

interface Flags extends OutputFlags {
  readonly format: 'jsonl' | 'wpt';
  readonly out?: string;
  readonly coverage?: string;
}

export async function run(source: string, flags: Flags): Promise<void> {
  const { format, out, templates, coverage } = flags;
  const stray = format === 'wpt' ? undefined : WPT_FLAGS.find((flag) => flags[flag] !== undefined);
  if (stray) throw new UsageError(`--${stray} needs --format wpt. JSON Lines go to standard output.`);
  if (format === 'wpt' && !out) throw new UsageError('--format wpt needs --out with the name of a folder.');
  const spec = await loadSource(source);
  if (reportLoadFailures(spec)) return;
  const suite = coverage === undefined ? undefined : readTextFile(coverage, SIZE_LIMITS.calls);
  const bounds = boundsFor(DEFAULT_MAX_RANK);
  const found = vectorsOf(spec, bounds);
  if (suite) return reportSuite(spec, suite, bounds, found);

  const { vectors: calls, covered, total, missed, pairs, shortfalls } = found;
  if (out) {
    const { loadTemplates } = await import('../../host/load-templates.js');
    const { wptFiles } = await import('../../render/wpt.js');
    const { writeOut } = await import('../write-out.js');
    await writeOut(out, wptFiles(spec, calls, loadTemplates(templates)), flags);
    // These files go to implementers, who can't tell a fault in the steps from one of their own.
    const { findings } = await (await import('../../host/check-source.js')).checkLoaded(spec);
    const doubtful = printable([...new Set(findings.flatMap(({ ops }) => ops))].sort().join(', '));
    if (doubtful)
      printNote(`\`optable check\` has findings for these operators, so their tests may be wrong: ${doubtful}.`);
  } else for (const vector of calls) print(printExactJson(vectorToJson(vector)));
  for (const { op, span, what } of missed) printNote(`${formatPlace(span)}  missed  ${printable(`${op}: ${what}`)}`);
  // Rounded down, so that only full coverage reads as 100%.
  const share = total === 0 ? 100 : Math.floor((1000 * covered) / total) / 10;
  const callCount = counted(calls.length, 'call');
  printNote(`Covered ${covered} of ${total} requirements and branches (${share}%) with ${callCount}.`);
  printNote(`The accepted calls cover ${counted(pairs, 'pair')} of kinds of value.`);
  for (const [cause, own] of groupBy(shortfalls, ({ cause }) => cause)) {
    const more = own.reduce((count, each) => count + each.pairs, 0);
    const ops = printable(own.map(({ op }) => op).join(', '));
    printNote(`The ${cause} left out ${counted(more, 'pair')}, of which some may be impossible, in ${ops}.`);
  }
}
