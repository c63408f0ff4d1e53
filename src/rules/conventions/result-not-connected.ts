import { type Exploration, seenIn } from '../../engine/prose/graph/explore.js';
import type { GraphRun } from '../../engine/prose/graph/run-graph.js';
import { type GraphOperand, holderOf, makerOf } from '../../engine/prose/graph/things.js';
import { type Convention, type Fact, factsBy, NOTHING } from './convention.js';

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

const ofBuilder = factsBy((each) => factsOf(each, builder));
const ofMaker = factsBy((each) => factsOf(each, maker));
const ofPort = factsBy((each) => factsOf(each, port));

export function resultNotConnected(explored: readonly Exploration[]): Convention[] {
  const convention = (factsOfAll: typeof ofPort, fault: (usual: string) => string): Convention => ({
    rule: 'result-not-connected',
    facts: factsOfAll(explored),
    message: ({ usual }) => `The steps return an operand ${fault(usual)}. Connect it as most operators do.`,
  });
  return [
    convention(ofBuilder, () => 'whose builder they never set'),
    convention(ofMaker, () => 'whose operator they never set'),
    convention(ofPort, (usual) => `that is not among its operator's ${usual}s`),
  ];
}
