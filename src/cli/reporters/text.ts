import { eastAsianWidth } from 'get-east-asian-width';
import { groupBy } from '../../base/collections.js';
import type { CodeCounts, Severity } from '../../base/public-data.js';
import { asSaved, lineAround, placeOf, positionOf, type Span, textOf } from '../../base/source.js';
import { counted, listed, present } from '../../base/wording.js';
import { abridged } from '../../findings/abridge.js';
import type { Finding } from '../../findings/finding.js';
import { savedFix } from '../../findings/fix.js';
import { ALL_RANKS, type Checked, countAllRanks, countVerdicts, describeBounds } from '../../model/report.js';
import { type Paint, printable, type Style } from '../terminal.js';

const STYLES: Readonly<Record<Severity, Style>> = { error: 'red', warning: 'yellow', hint: 'cyan' };
const WORST_FIRST: readonly Severity[] = ['error', 'warning', 'hint'];
const LABEL_WIDTH = 7;

export interface ReportOptions {
  /** Whether to suggest `--fix`. Once that has run, each fix that remains is one that it refused. */
  readonly offersFix?: boolean;
  /** The findings have been cut down to the errors. */
  readonly quiet?: boolean;
}

/** Puts errors before warnings, and warnings before hints. Findings of one severity keep their order. */
export function worstFirst(findings: readonly Finding[]): Finding[] {
  return WORST_FIRST.flatMap((severity) => findings.filter((finding) => finding.severity === severity));
}

export function formatPlace(span: Span): string {
  const { file, line, column } = placeOf(span);
  return `${printable(file)}:${line}:${column}`;
}

const MAX_WIDTH = 160;
const CONTEXT = 40;

/** Returns spaces as wide as the text on screen, where a combining mark takes no column and an emoji takes two. */
function blanksFor(text: string): string {
  const blank = (character: string): string => ' '.repeat(eastAsianWidth(character.codePointAt(0) ?? 0));
  return text.replace(/\p{M}/gu, '').replace(/[^\t]/gu, blank);
}

/** Returns the span's first line, with carets under the span. A long line is cut to the part around its start. */
export function codeFrame(place: Span, paint: Paint, style: Style): string[] {
  const span = asSaved(place);
  const { line, column } = positionOf(span);
  const whole = textOf(lineAround(span)).trimEnd();
  if (whole === '') return [];
  const from = whole.length > MAX_WIDTH ? Math.max(0, column - 1 - CONTEXT) : 0;
  const to = from + MAX_WIDTH;
  const before = (from > 0 ? '…' : '') + whole.slice(from, column - 1);
  const rest = whole.slice(column - 1, to);
  const marks = '^'.repeat(Math.max(1, blanksFor(rest.slice(0, span.end - span.start)).length));
  return [
    `${paint('dim', `${line} |`)} ${printable(before + rest)}${to < whole.length ? '…' : ''}`,
    `${paint('dim', `${' '.repeat(String(line).length)} |`)} ${blanksFor(before)}${paint(style, marks)}`,
  ];
}

/** The lines under a finding's code frame. */
export function detailsOf({ ops, callText, related = [], fix, suggestion }: Finding): string[] {
  const detail = (label: string, text: string): string =>
    printable(`${`${label.replace(/[.:]$/, '')}:`.padEnd(LABEL_WIDTH)} ${text}`);
  return present(
    callText && detail('call', callText),
    ...related.map(({ message, span }) => detail(message, formatPlace(span))),
    fix && detail(savedFix(fix) ? 'fix' : 'try', fix.title),
    suggestion && detail('try', suggestion.title),
    ops.length > 1 && detail('ops', ops.join(', ')),
  );
}

/** The result ends with a line break, so that an empty line separates it from the next finding. */
export function formatFinding(finding: Finding, paint: Paint): string {
  const { rule, severity, message, span } = finding;
  const head = `${paint('bold', formatPlace(span))}  ${paint(STYLES[severity], severity)}  ${rule}`;
  const body = [printable(message), ...codeFrame(span, paint, STYLES[severity]), ...detailsOf(finding)];
  return `${[head, ...body].join('\n  ')}\n`;
}

/** The summary names at most this many of the operators that pass only within the bounds. */
const MAX_NAMED = 8;

/** Says how many operators passed for all ranks, and which bounds apply to the rest. */
function coverageOf({ report }: Checked): string[] {
  const { operators, bounds, compared } = report;
  const count = countAllRanks(report);
  if (count === 0) return operators.length > 0 ? [`Bounds: ${describeBounds(bounds)}.`] : [];
  const bounded = operators.filter(({ verdict, ranks }) => verdict === 'passed' && ranks !== 'all').map(({ op }) => op);
  const more = bounded.length > MAX_NAMED ? `, ${bounded.length - MAX_NAMED} more` : '';
  const rest = count < operators.length ? 'the others' : 'comparing steps';
  return present(
    `All ranks: ${count} passed for ${ALL_RANKS}.`,
    (count < operators.length || compared) && `Bounds for ${rest}: ${describeBounds(bounds)}.`,
    bounded.length > 0 && printable(`Passed only within the bounds: ${bounded.slice(0, MAX_NAMED).join(', ')}${more}.`),
  );
}

function describeCode({ emulations, calls, examples, notRun }: CodeCounts): string {
  const tested = `${counted(emulations, 'emulation')} tested on ${counted(calls, 'call')}`;
  return `JavaScript: ${tested}, and ${counted(examples, 'example')} run. ${counted(notRun, 'block')} could not be run.`;
}

/** Formats the summary: the counts of verdicts and findings, and the bounds within which the passes hold. */
export function formatVerdict(checked: Checked, paint: Paint, quiet = false): string {
  const { report, findings, baselined, skipped } = checked;
  const { total, passed, ...others } = countVerdicts(report);
  const rest = Object.entries(others).flatMap(([verdict, count]) => (count > 0 ? [`, ${count} ${verdict}`] : []));
  const bySeverity = groupBy(worstFirst(findings), ({ severity }) => severity);
  const tally = [...bySeverity].map(([severity, { length }]) => counted(length, severity));
  const known = baselined > 0 ? `, apart from ${baselined} in the baseline` : '';
  const none = quiet ? 'No errors' : 'No findings';
  const verdict = `${passed} of ${counted(total, 'operator')} passed${rest.join('')}. ${tally.join(', ') || none}${known}.`;
  const { total: all, read, ignored } = report.steps;
  return present(
    paint(bySeverity.has('error') ? 'red' : 'green', verdict),
    ...coverageOf(checked),
    (ignored > 0 || read < all) &&
      `Steps: ${read} of ${all} read, of which ${ignored} have no bearing on shapes or types.`,
    report.code && describeCode(report.code),
    skipped && printable(`Skipped as hidden or a backup: ${listed(skipped, 'and')}.`),
  ).join('\n');
}

/** Gives a line with the count of each rule. The rules with errors come first, and then the most frequent. */
function ruleCounts(findings: readonly Finding[]): string[] {
  const groups = groupBy(findings, ({ rule, severity }) => `${severity} ${rule}`);
  const rankOf = ([{ severity }]: [Finding, ...Finding[]]): number => WORST_FIRST.indexOf(severity);
  const width = Math.max(...[...groups.values()].map(([{ rule }]) => rule.length));
  const lines = [...groups.values()]
    .sort((a, b) => rankOf(a) - rankOf(b) || b.length - a.length)
    .map((group) => `  ${group[0].rule.padEnd(width)}  ${counted(group.length, group[0].severity)}`);
  return lines.length > 0 ? ['By rule:', ...lines] : [];
}

export function textReport(checked: Checked, paint: Paint, options: ReportOptions, format = formatFinding): string {
  const fixable = options.offersFix ? checked.findings.filter(({ fix }) => fix && savedFix(fix)).length : 0;
  return present(
    ...worstFirst(abridged(checked.findings)).map((finding) => format(finding, paint)),
    formatVerdict(checked, paint, options.quiet),
    fixable > 0 &&
      `\`check --fix\` tries the fix of ${counted(fixable, 'finding')}, and keeps each that adds no finding.`,
    ...ruleCounts(checked.findings),
  ).join('\n');
}
