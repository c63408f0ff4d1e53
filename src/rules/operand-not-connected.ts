import { listed } from '../base/wording.js';
import { type Exploration, returns, seenIn } from '../engine/prose/graph/explore.js';
import { holderOf, itemsOf } from '../engine/prose/graph/objects.js';
import type { GraphRun } from '../engine/prose/graph/run-graph.js';
import { isOperand } from '../model/specification.js';
import { convention, type Observation, OMITTED, type Wording } from './shared/convention.js';

function observe({ operator, ordinary, span: whole }: Exploration): Observation[] {
  const observeRun = (run: GraphRun, subject: string): Observation[] => {
    const passed = returns(run) && run.start.args.get(subject);
    const nearest = run.nodes[0]?.slots.get('input')?.span ?? run.nodes[0]?.span ?? whole;
    // An operator that just returns its argument adds nothing to the graph, so it has nothing to connect.
    if (!passed || (run.nodes.length === 0 && run.operands.length === 0)) return [];
    return itemsOf(passed).map((item) => {
      const { slot = OMITTED, span = nearest } = holderOf(run.nodes, item) ?? {};
      return { op: operator.name, span, subject, behavior: slot };
    });
  };
  return operator.parameters.filter(isOperand).flatMap(({ name }) => {
    const loose = seenIn(ordinary, (run) => observeRun(run, name).find(({ behavior }) => behavior === OMITTED));
    return (
      loose ?? ordinary.flat().flatMap((run) => observeRun(run, name).filter(({ behavior }) => behavior !== OMITTED))
    );
  });
}

const message: Wording = ({ subjects, usual }) =>
  `The steps leave ${listed(subjects, 'and')} out of the operator's ${usual}s, where most operators put every operand. ` +
  'The graph would lack an edge.';

export const operandNotConnected = convention('operand-not-connected', observe, message);
