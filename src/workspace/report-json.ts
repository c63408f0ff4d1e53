import type { FullCheckResult, FullFinding, Place } from '../base/public-data.js';
import { asSaved, positionOf, type Span } from '../base/source.js';
import type { Finding } from '../findings/finding.js';
import type { Checked } from '../model/report.js';
import { countVerdicts } from '../model/report.js';

function placeOf(span: Span): Place {
  return { file: asSaved(span).file.path, ...positionOf(span) };
}

export function findingToJson({ rule, severity, message, span, ops, operand, call, related }: Finding): FullFinding {
  const saved = asSaved(span);
  const end = positionOf({ ...saved, start: saved.end });
  return {
    rule,
    severity,
    message,
    ...placeOf(span),
    endLine: end.line,
    endColumn: end.column,
    ops: [...ops],
    ...(operand !== undefined && { operand }),
    ...(call && { call }),
    ...(related?.length && { related: related.map((cause) => ({ ...placeOf(cause.span), message: cause.message })) }),
  };
}

export function checkedToJson({ report, findings, baselined }: Checked): FullCheckResult {
  const { operators, steps, bounds } = report;
  return { findings: findings.map(findingToJson), ops: countVerdicts(report), operators, steps, bounds, baselined };
}
