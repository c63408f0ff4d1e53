import { type Finding, newFinding } from '../../findings/finding.js';
import type { Specification } from '../../model/specification.js';
import { isAllowed } from '../shared/allowances.js';

const RULE = 'doc-missing';

const ADVICE = {
  summary: 'Add `summary:` with one sentence on what it does.',
  example: 'Add `examples:` with a `call` and what it `gives`.',
};

/** An operator that takes its steps from a linked document is described there, so it needs no summary or example. */
function hasOwnSteps({ operators, linked }: Specification, op: string): boolean {
  const algorithm = operators.get(op)?.algorithm;
  return algorithm !== undefined && algorithm !== linked?.operators.get(op)?.algorithm;
}

export function docMissing(spec: Specification): Finding[] {
  return [...spec.documentation].flatMap(([table, { summary, memberSummaries, examples, incomplete }]) => {
    // Documentation that could not be read has its own finding, and is not also reported as missing.
    if (incomplete) return [];
    const concerned = table.ops.filter((op) => hasOwnSteps(spec, op) && !isAllowed(spec, table, RULE, op));
    const missing = (what: keyof typeof ADVICE, ops: readonly string[]): Finding[] => {
      if (ops.length === 0 || isAllowed(spec, table, RULE, what)) return [];
      const message = `${ops.join(', ')} ${ops.length === 1 ? 'has' : 'have'} no ${what}. ${ADVICE[what]}`;
      return [newFinding(RULE, table.span, message, { ops })];
    };
    const unsummarised = concerned.filter((op) => !summary?.text.trim() && !memberSummaries.get(op)?.text.trim());
    return [...missing('summary', unsummarised), ...missing('example', examples.length === 0 ? concerned : [])];
  });
}
