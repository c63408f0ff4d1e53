import { type GraphOperand, holderOf, makerOf } from '../engine/prose/graph/objects.js';
import type { GraphRun } from '../engine/prose/graph/run-graph.js';
import { convention, type GraphRule, OMITTED, observeRuns } from './shared/convention.js';

type Link = (result: GraphOperand, run: GraphRun) => string;

const builder: Link = ({ slots }) => (slots.has('builder') ? 'set' : OMITTED);
const maker: Link = (result) => (makerOf(result) ? 'set' : OMITTED);
const port: Link = (result, { nodes }) => {
  const makers = nodes.filter((node) => node === (makerOf(result) ?? node));
  return holderOf(makers, result)?.slot ?? OMITTED;
};

function conventionOf(link: Link, fault: (usual: string) => string): GraphRule {
  return convention('result-not-connected', {
    observe: (each) =>
      observeRuns(each, (run) => {
        if (run.ending.kind !== 'returned') return [];
        const { objects, span } = run.ending;
        const results = objects.flatMap((object) => (object.kind === 'operand' && !object.argument ? object : []));
        return results.map((result) => ({ op: each.operator.name, span, behavior: link(result, run) }));
      }),
    message: ({ usual }) => `The steps return an operand ${fault(usual)}. Connect it as most operators do.`,
  });
}

/** A returned operand has three links, and each is a convention of its own. */
export const resultNotConnected = [
  conventionOf(builder, () => 'whose builder they never set'),
  conventionOf(maker, () => 'whose operator they never set'),
  conventionOf(port, (usual) => `that is not among its operator's ${usual}s`),
];
