import type { CheckResult, FindingData, OperatorCounts, Place } from '../base/public-data.js';
import { positionOf, type Span } from '../base/source.js';
import type { Finding } from '../findings/finding.js';
import type { Checked } from '../host/check-source.js';
import { callToJson } from '../model/call.js';
import { type Report, verdictOf } from '../model/report.js';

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
    ...(call && { call: callToJson(call) }),
    ...(related?.length && { related: related.map((cause) => ({ ...placeOf(cause.span), message: cause.message })) }),
  };
}

export function countVerdicts({ ops, findings }: Report): OperatorCounts {
  const counts = { total: ops.length, passed: 0, failed: 0, undecided: 0, unread: 0 };
  for (const op of ops) counts[verdictOf(op, findings)]++;
  return counts;
}

export function checkedToJson({ report, findings, baselined }: Checked): CheckResult {
  const { steps, bounds } = report;
  return { findings: findings.map(findingToJson), ops: countVerdicts(report), steps, bounds, baselined };
}
