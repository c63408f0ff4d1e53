import { printExactJson } from '../../base/exact-json.js';
import type { CheckResult } from '../../base/public-data.js';
import { abridged } from '../../findings/abridge.js';
import type { RuleId } from '../../findings/registry.js';
import { boundsFor, type Checked, DEFAULT_MAX_RANK } from '../../model/report.js';
import { checkedToJson } from '../../workspace/report-json.js';
import { paintFor } from '../terminal.js';
import { annotation, githubReport } from './github.js';
import { textReport } from './text.js';

/** The error that prevented a check, and the file that it concerns. */
interface Failure {
  readonly file: string;
  readonly message: string;
}

interface Reporter {
  report(checked: Checked, afterFix?: boolean): string;
  /** Formats a failure for standard output, since a program that reads the report may never see standard error. */
  failure?(failure: Failure): string;
}

const FAILURE_RULE: RuleId = 'not-checked';

const json = (result: CheckResult): string => printExactJson(result, 2);

function failureResult({ file, message }: Failure): CheckResult {
  return {
    findings: [
      { rule: FAILURE_RULE, severity: 'error', message, file, line: 1, column: 1, endLine: 1, endColumn: 1, ops: [] },
    ],
    ops: { total: 0, passed: 0, failed: 0, undecided: 0, unread: 0 },
    operators: [],
    steps: { total: 0, read: 0, ignored: 0 },
    bounds: boundsFor(DEFAULT_MAX_RANK),
    baselined: 0,
  };
}

export const REPORTERS: Readonly<Record<'text' | 'json' | 'github', Reporter>> = {
  text: { report: (checked, afterFix) => textReport(checked, paintFor(process.stdout), afterFix) },
  json: {
    report: (checked) => json(checkedToJson({ ...checked, findings: abridged(checked.findings) })),
    failure: (failure) => json(failureResult(failure)),
  },
  github: {
    report: githubReport,
    failure: ({ file, message }) => annotation('error', { file, title: FAILURE_RULE }, message),
  },
};
