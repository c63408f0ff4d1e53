import { counted } from '../base/wording.js';
import { counterexampleRule, stepsBehind } from './shared/evidence.js';

export const outputCount = counterexampleRule('output-count', 'count', (found, { operator, report }) => {
  const message = `The table gives this call ${counted(found.expected, 'output')}, but the steps give ${found.actual}.`;
  const related = stepsBehind(found.outcome).slice(-1);
  report((operator.table?.outputs.at(-1) ?? operator).span, message, { sites: [found.span], related });
});
