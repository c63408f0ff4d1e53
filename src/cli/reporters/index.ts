import { printExactJson } from '../../base/exact-json.js';
import { asSaved, positionOf, spanAt } from '../../base/source.js';
import { abridged } from '../../findings/abridge.js';
import { type Finding, newFinding } from '../../findings/finding.js';
import { boundsFor, type Checked, DEFAULT_MAX_RANK, type Report } from '../../model/report.js';
import { emptySpecification } from '../../model/specification.js';
import { checkedToJson } from '../../workspace/report-json.js';
import { noPaint, paintFor, printable } from '../terminal.js';
import { detailsOf, type ReportOptions, textReport } from './text.js';

/** Describes a check that `message` prevented, as a report with that one finding. */
export function notChecked(path: string, message: string): Checked {
  const spec = emptySpecification('definitions', { path, text: '' });
  const findings = [newFinding('not-checked', spanAt(spec.file, 0, 0), message)];
  const bounds = boundsFor(DEFAULT_MAX_RANK);
  const report: Report = { findings, operators: [], incomplete: new Set(), bounds, steps: spec.steps };
  return { spec, report, findings, baselined: 0 };
}

const escapeData = (text: string): string => printable(text.replace(/[%\r\n]/g, encodeURIComponent));
const escapeProperty = (text: string): string => escapeData(text).replace(/[:,]/g, encodeURIComponent);

/** Formats a finding as a workflow command, which GitHub Actions shows as an annotation. */
function annotate(finding: Finding): string {
  const { rule, severity, message } = finding;
  const span = asSaved(finding.span);
  const { line, column } = positionOf(span);
  const end = positionOf(spanAt(span.file, Math.max(span.start, span.end - 1), span.end));
  // GitHub accepts columns only for an annotation that starts and ends on the same line.
  const extent = end.line === line ? { col: column, endColumn: end.column } : { endLine: end.line };
  const properties = { file: span.file.path, line, ...extent, title: rule };
  const pairs = Object.entries(properties).map(([name, value]) => `${name}=${escapeProperty(String(value))}`);
  const command = severity === 'hint' ? 'notice' : severity;
  return `::${command} ${pairs.join(',')}::${escapeData([printable(message), ...detailsOf(finding)].join('\n'))}`;
}

export const REPORTERS = {
  text: (checked, options) => textReport(checked, paintFor(process.stdout), options),
  json: (checked) => printExactJson(checkedToJson({ ...checked, findings: abridged(checked.findings) }), 2),
  github: (checked, { quiet }) => textReport(checked, noPaint, { quiet }, annotate),
} satisfies Record<string, (checked: Checked, options: ReportOptions) => string>;
