import type { Span } from '../base/source.js';
import { type Exploration, seenIn } from '../engine/prose/graph/explore.js';
import { describeObject, holderOf, makerOf } from '../engine/prose/graph/objects.js';
import type { GraphRun } from '../engine/prose/graph/run-graph.js';
import { type Finding, newFinding } from '../findings/finding.js';

type Fault = { readonly message: string; readonly span: Span } | undefined;

/** Finds an argument that the steps make an output of a node, or a node's result that they make its input. */
function reversedEdge({ nodes }: GraphRun): Fault {
  for (const node of nodes) {
    const [input, output] = [node.slots.get('input'), node.slots.get('output')];
    const taken = output?.objects.find((object) => object.kind === 'operand' && object.argument);
    if (output && taken) {
      const message = `The step makes ${describeObject(taken)} an output. Name the operand that the steps make.`;
      return { message, span: output.span };
    }
    const isOwn = input?.objects.some(
      (object) => output?.objects.includes(object) || (object.kind === 'operand' && makerOf(object) === node),
    );
    if (input && isOwn) return { message: "The step makes the operator's own result its input.", span: input.span };
  }
  return undefined;
}

/** Finds an operand that a node produces, but that is neither returned nor used by another node. */
function lostResult({ nodes, operands, ending }: GraphRun): Fault {
  if (ending.kind !== 'returned' || ending.objects.some(({ kind }) => kind !== 'operand')) return undefined;
  const isLost = operands.some((operand) => {
    const maker = makerOf(operand) ?? nodes.find(({ slots }) => slots.get('output')?.objects.includes(operand));
    const others = nodes.filter((node) => node !== maker);
    return maker && !ending.objects.includes(operand) && !holderOf(others, operand);
  });
  const message = 'The steps make a result for the operator, and do not return it.';
  return isLost ? { message, span: ending.span } : undefined;
}

/** Reports graph steps that are wrong under any convention. One fault often causes others, so only one is given. */
export function miswired({ operator, ordinary }: Exploration): Finding[] {
  const fault = seenIn(ordinary, (run) =>
    run.ending.kind === 'fault' ? run.ending : (reversedEdge(run) ?? lostResult(run)),
  );
  return fault ? [newFinding('miswired', fault.span, fault.message, { ops: [operator.name] })] : [];
}
