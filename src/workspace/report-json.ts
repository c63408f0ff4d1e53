import type { CheckResult, FindingData, Place } from '../base/public-data.js';
import { positionOf, type Span } from '../base/source.js';
import type { Finding } from '../findings/finding.js';
import type { Checked } from '../model/report.js';
import { countVerdicts } from '../model/report.js';

function placeOf(span: Span): Place {
  return { file: span.file.path, ...positionOf(span) };
}

export function findingToJson({ rule, severity, message, span, ops, operand, call, related }: Finding): FindingData {
  return {
    rule,
    severity,
    message,
    ...placeOf(span),
    ops: [...ops],
    ...(operand !== undefined && { operand }),
    ...(call && { call }),
    ...(related?.length && { related: related.map((cause) => ({ ...placeOf(cause.span), message: cause.message })) }),
  };
}

export function checkedToJson({ report, findings, baselined }: Checked): CheckResult {
  const { steps, bounds } = report;
  return { findings: findings.map(findingToJson), ops: countVerdicts(report), steps, bounds, baselined };
}
