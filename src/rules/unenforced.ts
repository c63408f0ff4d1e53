import { newFinding } from '../findings/finding.js';
import { type ProofRule, shownBy } from './shared/evidence.js';
import { typeListsInSteps } from './shared/type-lists.js';

export const unenforced: ProofRule = ({ counterexamples }, operator, spec) =>
  counterexamples.flatMap((found) => {
    if (found.kind !== 'input') return [];
    const { row, column, allowed, found: actual } = found.breach;
    const message =
      `The table allows ${row.name} only ${allowed} in this call, but the steps accept ${actual}. ` +
      'Add a step that checks it, or widen the cell.';
    return newFinding('unenforced', row[column].span, message, {
      operand: row.name,
      related: [
        ...(column === 'types' ? typeListsInSteps(operator, spec) : []),
        ...(operator.algorithm ? [{ span: operator.algorithm.span, message: 'steps' }] : []),
      ],
      ...shownBy(found.call, found.audit.outcome, operator, spec),
    });
  });
