import { proofRule } from './shared/evidence.js';
import { typeListsInSteps } from './shared/type-lists.js';

export const unenforced = proofRule('unenforced', ({ proof, operator, spec, report, showing }) => {
  for (const found of proof.counterexamples) {
    if (found.kind !== 'input') continue;
    const { row, column, allowed, found: actual } = found.breach;
    const message = `The table allows ${row.name} only ${allowed} in this call, but the steps accept ${actual}. Add a step that checks it, or widen the cell.`;
    const lists = column === 'types' ? typeListsInSteps(operator, spec) : [];
    const related = [...lists, { span: operator.algorithm?.span, message: 'steps' }];
    report(row[column].span, message, { operand: row.name, related, ...showing(found.call, found.audit.outcome) });
  }
});
