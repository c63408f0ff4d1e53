import { listed } from '../../base/wording.js';
import { type Exploration, returns, seenIn } from '../../engine/prose/graph/explore.js';
import type { GraphRun } from '../../engine/prose/graph/run-graph.js';
import { holderOf, itemsOf } from '../../engine/prose/graph/things.js';
import { isOperand } from '../../model/specification.js';
import { type Convention, type Fact, factsBy, NOTHING } from './convention.js';

function factsOf({ operator, ordinary, span: whole }: Exploration): Fact[] {
  const factsIn = (run: GraphRun, subject: string): Fact[] => {
    const passed = returns(run) && run.start.args.get(subject);
    const nearest = run.nodes[0]?.slots.get('input')?.span ?? run.nodes[0]?.span ?? whole;
    // An operator may hand its operand back, and then has nothing to connect.
    if (!passed || (run.nodes.length === 0 && run.operands.length === 0)) return [];
    return itemsOf(passed).map((item) => {
      const { slot = NOTHING, span = nearest } = holderOf(run.nodes, item) ?? {};
      return { op: operator.name, span, subject, does: slot };
    });
  };
  return operator.parameters.filter(isOperand).flatMap(({ name }) => {
    const loose = seenIn(ordinary, (run) => factsIn(run, name).find(({ does }) => does === NOTHING));
    return loose ?? ordinary.flat().flatMap((run) => factsIn(run, name).filter(({ does }) => does !== NOTHING));
  });
}

const factsOfAll = factsBy(factsOf);

export function operandNotConnected(explored: readonly Exploration[]): Convention[] {
  const message: Convention['message'] = ({ subjects, usual }) =>
    `The steps leave ${listed(subjects, 'and')} out of the operator's ${usual}s, where most operators put every operand. ` +
    'The graph would lack an edge.';
  return [{ rule: 'operand-not-connected', facts: factsOfAll(explored), message }];
}
