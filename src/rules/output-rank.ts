import { causeOf } from '../engine/run/cause.js';
import { newFinding } from '../findings/finding.js';
import type { RuleId } from '../findings/registry.js';
import { type ProofRule, shownBy, stepsBehind } from './shared/evidence.js';

/** Reports each accepted call that has an output outside its cell in `column`. */
export function outputsOutsideCell(rule: RuleId, column: 'types' | 'ranks'): ProofRule {
  return ({ counterexamples }, operator, spec) =>
    counterexamples.flatMap((found) => {
      if (found.kind !== 'output' || found.breach.column !== column) return [];
      const { row, allowed, found: actual, value } = found.breach;
      const cause = causeOf(spec, operator, found.call, () => ({ isRank: column === 'ranks', value }));
      const steps = stepsBehind(found.audit.outcome);
      const others = steps.filter(({ span }) => span !== cause);
      const claim = column === 'types' ? `the type ${allowed}` : allowed;
      const message = `The table gives ${row.name} ${claim}, but the steps give ${actual}.`;
      return newFinding(rule, row[column].span, message, {
        operand: row.name,
        sites: [...steps.map(({ span }) => span), ...(cause ? [cause] : [])],
        related: cause && cause !== steps[0]?.span ? [{ span: cause, message: 'cause' }, ...others] : steps,
        ...shownBy(found.call, found.audit.outcome, operator, spec),
      });
    });
}

export const outputRank = outputsOutsideCell('output-rank', 'ranks');
