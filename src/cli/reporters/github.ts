import { asSaved, positionOf, spanAt } from '../../base/source.js';
import { abridged } from '../../findings/abridge.js';
import type { Finding } from '../../findings/finding.js';
import type { Checked } from '../../model/report.js';
import { noPaint, printable } from '../terminal.js';
import { detailsOf, formatVerdict } from './text.js';

const COMMANDS = { error: 'error', warning: 'warning', hint: 'notice' } as const;

const escapeData = (text: string): string => printable(text.replace(/[%\r\n]/g, encodeURIComponent));
const escapeProperty = (text: string): string => escapeData(text).replace(/[:,]/g, encodeURIComponent);

/** Formats a workflow command, which GitHub Actions shows as an annotation. */
export function annotation(command: string, properties: Record<string, string | number>, message: string): string {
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
  return annotation(COMMANDS[severity], properties, [printable(message), ...detailsOf(finding)].join('\n'));
}

export function githubReport(checked: Checked): string {
  return [...abridged(checked.findings).map(annotate), formatVerdict(checked, noPaint)].join('\n');
}
