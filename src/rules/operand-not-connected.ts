import { listed } from '../base/wording.js';
import { returns } from '../engine/prose/graph/explore.js';
import { holderOf, itemsOf } from '../engine/prose/graph/objects.js';
import { isOperand } from '../model/specification.js';
import { convention, OMITTED, observeRuns } from './shared/convention.js';

export const operandNotConnected = convention('operand-not-connected', {
  observe(each) {
    const { name: op, parameters } = each.operator;
    return parameters.filter(isOperand).flatMap(({ name: subject }) =>
      observeRuns(each, (run) => {
        const passed = returns(run) && run.start.args.get(subject);
        const nearest = run.nodes[0]?.slots.get('input')?.span ?? run.nodes[0]?.span ?? each.span;
        // An operator that just returns its argument adds nothing to the graph, so it has nothing to connect.
        if (!passed || (run.nodes.length === 0 && run.operands.length === 0)) return [];
        return itemsOf(passed).map((item) => {
          const { slot = OMITTED, span = nearest } = holderOf(run.nodes, item) ?? {};
          return { op, span, subject, behavior: slot };
        });
      }),
    );
  },
  message: ({ subjects, usual }) =>
    `The steps leave ${listed(subjects, 'and')} out of the operator's ${usual}s, where most operators put every operand. ` +
    'The graph would lack an edge.',
});
