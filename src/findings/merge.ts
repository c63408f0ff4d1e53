import { groupBy } from '../base/collections.js';
import type { Finding, Related } from './finding.js';
import { type Fix, isSameEdit, overlap } from './fix.js';
import { RULES } from './registry.js';

/** Findings with equal keys are merged. Counterexamples at one place share a key, although their messages differ. */
function causeOf({ rule, span, cause, operand, call, message }: Finding): string {
  if (RULES[rule].once) return rule;
  return JSON.stringify([rule, span.file.path, cause ?? [span.start, span.end, operand, call ? '' : message]]);
}

/** Combines the fixes of merged findings, so that every place is corrected. If two edits overlap, there is no fix. */
function joinedFix({ fix }: Finding, others: readonly Finding[]): Fix | undefined {
  if (!fix) return undefined;
  const edits = [...fix.edits];
  for (const edit of others.flatMap((other) => other.fix?.edits ?? [])) {
    if (edits.some((known) => isSameEdit(edit, known))) continue;
    if (edits.some((known) => overlap(edit, known))) return undefined;
    edits.push(edit);
  }
  return { ...fix, edits };
}

function joined(all: readonly [Finding, ...Finding[]]): Finding {
  const [first, ...others] = all;
  if (others.length === 0) return first;
  const ops = [...new Set(all.flatMap((finding) => finding.ops))];
  const related = [...(first.related ?? [])];
  for (const { span } of others) {
    const isHere = (place: Related): boolean => place.span.file === span.file && place.span.start === span.start;
    if (![first, ...related].some(isHere)) related.push({ span, message: 'also here' });
  }
  return {
    ...first,
    ops,
    related,
    fault: first.fault && [...new Set(all.flatMap(({ fault }) => fault ?? []))].join(', '),
    sites: all.flatMap(({ span, sites = [] }) => [span, ...sites]),
    fix: joinedFix(first, others),
    loadFailure: all.some(({ loadFailure }) => loadFailure),
  };
}

function byPlace(a: Finding, b: Finding): number {
  const compareText = (one: string, other: string): number => Number(one > other) - Number(one < other);
  return compareText(a.span.file.path, b.span.file.path) || a.span.start - b.span.start || compareText(a.rule, b.rule);
}

/** Merges the findings of each cause into one that lists all their operators, and sorts by file and position. */
export function mergeFindings(findings: Iterable<Finding>): Finding[] {
  return [...groupBy(findings, causeOf).values()].map(joined).sort(byPlace);
}
