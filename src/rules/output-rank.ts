import { causeOf } from '../engine/run/cause.js';
import type { RuleId } from '../findings/registry.js';
import { proofRule, stepsBehind } from './shared/evidence.js';

/** Reports each accepted call that has an output outside its cell in `column`. */
export function outputsOutsideCell(id: RuleId, column: 'types' | 'ranks'): ReturnType<typeof proofRule> {
  return proofRule(id, ({ proof, operator, spec, report, showing }) => {
    for (const found of proof.counterexamples) {
      if (found.kind !== 'output' || found.breach.column !== column) continue;
      const { row, allowed, found: actual, value } = found.breach;
      const cause = causeOf(spec, operator, found.call, () => ({ isRank: column === 'ranks', value }));
      const steps = stepsBehind(found.audit.outcome);
      const others = steps.filter(({ span }) => span !== cause);
      const claim = column === 'types' ? `the type ${allowed}` : allowed;
      report(row[column].span, `The table gives ${row.name} ${claim}, but the steps give ${actual}.`, {
        operand: row.name,
        sites: [...steps.map(({ span }) => span), ...(cause ? [cause] : [])],
        related: cause && cause !== steps[0]?.span ? [{ span: cause, message: 'cause' }, ...others] : steps,
        ...showing(found.call, found.audit.outcome),
      });
    }
  });
}

export const outputRank = outputsOutsideCell('output-rank', 'ranks');
