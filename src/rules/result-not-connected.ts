import { type Exploration, seenIn } from '../engine/prose/graph/explore.js';
import { type GraphOperand, holderOf, makerOf } from '../engine/prose/graph/objects.js';
import type { GraphRun } from '../engine/prose/graph/run-graph.js';
import { convention, type GraphRule, type Observation, OMITTED, type Wording } from './shared/convention.js';

type Link = (result: GraphOperand, run: GraphRun) => string;

const builder: Link = ({ slots }) => (slots.has('builder') ? 'set' : OMITTED);
const maker: Link = (result) => (makerOf(result) ? 'set' : OMITTED);
const port: Link = (result, { nodes }) => {
  const makers = nodes.filter((node) => node === (makerOf(result) ?? node));
  return holderOf(makers, result)?.slot ?? OMITTED;
};

function observe({ operator, ordinary }: Exploration, link: Link): Observation[] {
  const observeRun = (run: GraphRun): Observation[] => {
    if (run.ending.kind !== 'returned') return [];
    const { objects, span } = run.ending;
    return objects.flatMap((object) =>
      object.kind === 'operand' && !object.argument ? { op: operator.name, span, behavior: link(object, run) } : [],
    );
  };
  const loose = seenIn(ordinary, (run) => observeRun(run).find(({ behavior }) => behavior === OMITTED));
  return loose
    ? [loose]
    : ordinary.flat().flatMap((run) => observeRun(run).filter(({ behavior }) => behavior !== OMITTED));
}

function conventionOf(link: Link, fault: (usual: string) => string): GraphRule {
  const message: Wording = ({ usual }) =>
    `The steps return an operand ${fault(usual)}. Connect it as most operators do.`;
  return convention('result-not-connected', (each) => observe(each, link), message);
}

/** A returned operand has three links, and each is a convention of its own. */
export const resultNotConnected = [
  conventionOf(builder, () => 'whose builder they never set'),
  conventionOf(maker, () => 'whose operator they never set'),
  conventionOf(port, (usual) => `that is not among its operator's ${usual}s`),
];
