import { matchesIn, type SourceFile, spanAt } from '../base/source.js';
import { type Finding, newFinding } from '../findings/finding.js';

type Entry = { readonly rule: string; readonly ops: readonly string[] };

/** Reports the `stale` ones among a baseline's entries, which `host/apply-baseline.ts` could match with no finding. */
export function staleBaseline(file: SourceFile, entries: readonly Entry[], stale: readonly Entry[]): Finding[] {
  // An entry is found by its `"rule":` key. That can't occur inside a JSON string, where the quotes would be escaped.
  const keys = matchesIn(spanAt(file, 0, file.text.length), /"rule"\s*:\s*"[^"]*"/g);
  return stale.map((entry) => {
    const span = keys[entries.indexOf(entry)] ?? spanAt(file, 0, 0);
    const where = entry.ops.length > 0 ? ` in ${entry.ops.join(', ')}` : '';
    const message = `The baseline holds a finding that no longer occurs: ${entry.rule}${where}. Run \`check\` with --update-baseline to drop it.`;
    return newFinding('stale-baseline', span, message, { ops: entry.ops });
  });
}
