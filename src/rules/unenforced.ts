import { counterexampleRule } from './shared/evidence.js';
import { typeListsInSteps } from './shared/type-lists.js';

export const unenforced = counterexampleRule('unenforced', 'input', ({ breach }, { operator, spec, report }) => {
  const { row, column, allowed, found } = breach;
  const message = `The table allows ${row.name} only ${allowed} in this call, but the steps accept ${found}. Add a step that checks it, or widen the cell.`;
  const lists = column === 'types' ? typeListsInSteps(operator, spec) : [];
  const related = [...lists, { span: operator.algorithm.span, message: 'steps' }];
  report(row[column].span, message, { operand: row.name, related });
});
