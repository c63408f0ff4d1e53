import { type Exploration, seenIn } from '../../engine/graph/explore.js';
import type { GraphRun } from '../../engine/graph/run-graph.js';
import { type GraphOperand, holderOf, makerOf } from '../../engine/graph/things.js';
import { type Convention, type Fact, NOTHING } from './convention.js';

type Link = (result: GraphOperand, run: GraphRun) => string;

const builder: Link = ({ slots }) => (slots.has('builder') ? 'set' : NOTHING);
const maker: Link = (result) => (makerOf(result) ? 'set' : NOTHING);
const port: Link = (result, { nodes }) => {
  const makers = nodes.filter((node) => node === (makerOf(result) ?? node));
  return holderOf(makers, result)?.slot ?? NOTHING;
};

function factsOf({ operator, ordinary }: Exploration, link: Link): Fact[] {
  const factsIn = (run: GraphRun): Fact[] => {
    if (run.ending.kind !== 'returned') return [];
    const { things, span } = run.ending;
    return things.flatMap((thing) =>
      thing.kind === 'operand' && !thing.argument ? { op: operator.name, span, does: link(thing, run) } : [],
    );
  };
  const loose = seenIn(ordinary, (run) => factsIn(run).find(({ does }) => does === NOTHING));
  return loose ? [loose] : ordinary.flat().flatMap((run) => factsIn(run).filter(({ does }) => does !== NOTHING));
}

export function resultNotConnected(explored: readonly Exploration[]): Convention[] {
  const convention = (link: Link, fault: (usual: string) => string): Convention => ({
    rule: 'result-not-connected',
    facts: explored.flatMap((each) => factsOf(each, link)),
    message: ({ usual }) => `The steps return an operand ${fault(usual)}. Connect it as most operators do.`,
  });
  return [
    convention(builder, () => 'whose builder they never set'),
    convention(maker, () => 'whose operator they never set'),
    convention(port, (usual) => `that is not among its operator's ${usual}s`),
  ];
}
