// A rule names its id once, and is given one context: what it judges, and a function that reports a finding.

import type { Span } from '../../base/source.js';
import { type Details, type Finding, newFinding, type Related } from '../../findings/finding.js';
import type { RuleId } from '../../findings/registry.js';

/** A related place that has no span is left out. */
export type ReportDetails = Omit<Details, 'related'> & { readonly related?: readonly Partial<Related>[] };
export type ReportAt = (span: Span, message: string, details?: ReportDetails) => void;
export type Context<Subject> = Subject & { readonly report: ReportAt };
export type Check<Subject> = (subject: Subject & Pick<Details, 'ops'>) => Finding[];

export function reportInto(findings: Finding[], id: RuleId): ReportAt {
  return (span, message, details) => {
    const related = details?.related?.filter((place): place is Related => place.span !== undefined);
    findings.push(newFinding(id, span, message, { ...details, related }));
  };
}

/** If the subject has `ops`, each finding concerns those operators unless it names its own. */
export function defineRule<Subject>(id: RuleId, judge: (context: Context<Subject>) => void): Check<Subject> {
  return (subject) => {
    const findings: Finding[] = [];
    judge(withOps<Subject>({ ...subject, report: reportInto(findings, id) }, subject.ops ?? []));
    return findings;
  };
}

/** Returns a context whose findings concern `ops`, unless they name their own operators. */
export function withOps<Subject>(context: Context<Subject>, ops: readonly string[]): Context<Subject> {
  const report: ReportAt = (span, message, details) => context.report(span, message, { ops, ...details });
  return { ...context, report };
}
