import { causeOf } from '../../engine/run/cause.js';
import { newFinding } from '../../findings/finding.js';
import { computedAt, type ProofRule, shownBy, stepsBehind } from './evidence.js';

/** `output-rank` and `output-type`. */
export const outputCell: ProofRule = ({ counterexamples }, operator, spec) =>
  counterexamples.flatMap((found) => {
    if (found.kind !== 'output') return [];
    const { row, column, allowed, found: actual, value } = found.breach;
    const cause = causeOf(spec, operator, found.call, () => ({ isRank: column === 'ranks', value }));
    const steps = stepsBehind(found.audit.outcome);
    const claim = column === 'types' ? `the type ${allowed}` : allowed;
    const message = `The table gives ${row.name} ${claim}, but the steps give ${actual}.`;
    return newFinding(column === 'types' ? 'output-type' : 'output-rank', row[column].span, message, {
      operand: row.name,
      sites: [...steps.map(({ span }) => span), ...(cause ? [cause] : [])],
      related:
        cause && cause !== steps[0]?.span ? [computedAt(cause), ...steps.filter(({ span }) => span !== cause)] : steps,
      ...shownBy(found.call, found.audit.outcome, operator, spec),
    });
  });
