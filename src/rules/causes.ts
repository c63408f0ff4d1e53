import type { Span } from '../base/source.js';
import type { Finding } from '../findings/finding.js';

const placeOf = (span: Span | undefined): unknown[] => [span?.file.path, span?.start, span?.end];

/** Findings with calls have one cause if they stand at one place, although their calls, and so their words, differ. */
function causeOf({ rule, span, operand, call, message, related }: Finding): string {
  const otherSide = rule === 'steps-differ' ? related?.[0]?.span : undefined;
  return JSON.stringify([rule, ...placeOf(span), ...placeOf(otherSide), operand, call ? '' : message]);
}

function compareText(a: string, b: string): number {
  return Number(a > b) - Number(a < b);
}

/** One finding for each cause, with all its operators, in order of file and position. */
export function byCause(findings: readonly Finding[]): Finding[] {
  const merged = new Map<string, Finding>();
  for (const finding of findings) {
    const cause = causeOf(finding);
    const first = merged.get(cause);
    merged.set(cause, first ? { ...first, ops: [...new Set([...first.ops, ...finding.ops])] } : finding);
  }
  return [...merged.values()].sort(
    (a, b) =>
      compareText(a.span.file.path, b.span.file.path) || a.span.start - b.span.start || compareText(a.rule, b.rule),
  );
}
