import { printExactJson } from '../../base/exact-json.js';
import type { CheckResult } from '../../base/public-data.js';
import { asSaved, positionOf, spanAt } from '../../base/source.js';
import { abridged } from '../../findings/abridge.js';
import type { Finding } from '../../findings/finding.js';
import type { RuleId } from '../../findings/registry.js';
import { boundsFor, type Checked, DEFAULT_MAX_RANK } from '../../model/report.js';
import { checkedToJson } from '../../workspace/report-json.js';
import { noPaint, paintFor, printable } from '../terminal.js';
import { detailsOf, formatVerdict, type ReportOptions, ruleCounts, textReport, worstFirst } from './text.js';

interface Reporter {
  report(checked: Checked, options: ReportOptions): string;
  /** Formats the error that prevented a check, since a program that reads the report may never see standard error. */
  failure?(file: string, message: string): string;
}

const FAILURE_RULE: RuleId = 'not-checked';

const json = (result: CheckResult): string => printExactJson(result, 2);

function failureResult(file: string, message: string): CheckResult {
  const place = { file, line: 1, column: 1, endLine: 1, endColumn: 1 };
  return {
    findings: [{ rule: FAILURE_RULE, severity: 'error', message, ...place, ops: [] }],
    ops: { total: 0, passed: 0, failed: 0, undecided: 0, unread: 0 },
    operators: [],
    steps: { total: 0, read: 0, ignored: 0 },
    bounds: boundsFor(DEFAULT_MAX_RANK),
    baselined: 0,
  };
}

const escapeData = (text: string): string => printable(text.replace(/[%\r\n]/g, encodeURIComponent));
const escapeProperty = (text: string): string => escapeData(text).replace(/[:,]/g, encodeURIComponent);

/** Formats a workflow command, which GitHub Actions shows as an annotation. */
function annotation(command: string, properties: Record<string, string | number>, message: string): string {
  const pairs = Object.entries(properties).map(([name, value]) => `${name}=${escapeProperty(String(value))}`);
  return `::${command} ${pairs.join(',')}::${escapeData(message)}`;
}

function annotate(finding: Finding): string {
  const { rule, severity, message } = finding;
  const span = asSaved(finding.span);
  const { line, column } = positionOf(span);
  const end = positionOf(spanAt(span.file, Math.max(span.start, span.end - 1), span.end));
  // GitHub accepts columns only for an annotation that starts and ends on the same line.
  const extent: Record<string, number> =
    end.line === line ? { col: column, endColumn: end.column } : { endLine: end.line };
  const properties = { file: span.file.path, line, ...extent, title: rule };
  const command = severity === 'hint' ? 'notice' : severity;
  return annotation(command, properties, [printable(message), ...detailsOf(finding)].join('\n'));
}

export const REPORTERS: Readonly<Record<'text' | 'json' | 'github', Reporter>> = {
  text: { report: (checked, options) => textReport(checked, paintFor(process.stdout), options) },
  json: {
    report: (checked) => json(checkedToJson({ ...checked, findings: abridged(checked.findings) })),
    failure: (file, message) => json(failureResult(file, message)),
  },
  github: {
    report: (checked, { quiet }) =>
      [
        ...worstFirst(abridged(checked.findings)).map(annotate),
        formatVerdict(checked, noPaint, quiet),
        ...ruleCounts(checked.findings),
      ].join('\n'),
    failure: (file, message) => annotation('error', { file, title: FAILURE_RULE }, message),
  },
};
