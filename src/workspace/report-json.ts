import type { CheckResult, FindingData, FixData } from '../base/public-data.js';
import { placeOf, rangeOf } from '../base/source.js';
import type { Finding } from '../findings/finding.js';
import { type Fix, savedFix } from '../findings/fix.js';
import { type Checked, countVerdicts } from '../model/report.js';

function fixToJson(fix: Fix | undefined): FixData | undefined {
  const saved = fix && savedFix(fix);
  return saved && { title: saved.title, edits: saved.edits.map(({ span, text }) => ({ ...rangeOf(span), text })) };
}

export function findingToJson(finding: Finding): FindingData {
  const { rule, severity, message, span, ops, operand, call, related } = finding;
  const [fix, suggestion] = [finding.fix, finding.suggestion].map(fixToJson);
  return {
    rule,
    severity,
    message,
    ...rangeOf(span),
    ops: [...ops],
    ...(operand !== undefined && { operand }),
    ...(call && { call }),
    ...(related?.length && { related: related.map((cause) => ({ ...placeOf(cause.span), message: cause.message })) }),
    ...(fix && { fix }),
    ...(suggestion && { suggestion }),
  };
}

export function checkedToJson({ report, findings, baselined, skipped }: Checked): CheckResult {
  const { operators, steps, bounds } = report;
  return {
    findings: findings.map(findingToJson),
    ops: countVerdicts(report),
    operators,
    steps,
    bounds,
    ...(report.code && { code: report.code }),
    baselined,
    ...(skipped && { skipped }),
  };
}
