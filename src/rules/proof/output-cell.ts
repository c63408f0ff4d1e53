import { newFinding } from '../../findings/finding.js';
import { type ProofRule, shownBy, stepsBehind } from './evidence.js';

/** `output-rank` and `output-type`. */
export const outputCell: ProofRule = ({ counterexamples }, operator, spec) =>
  counterexamples.flatMap((found) => {
    if (found.kind !== 'output') return [];
    const { row, column, allowed, found: actual } = found.breach;
    const claim = column === 'types' ? `the type ${allowed}` : allowed;
    const message = `The table gives ${row.name} ${claim}, but the steps give ${actual}.`;
    return newFinding(column === 'types' ? 'output-type' : 'output-rank', row[column].span, message, {
      operand: row.name,
      related: stepsBehind(found.audit.outcome),
      ...shownBy(found.call, found.audit.outcome, operator, spec),
    });
  });
