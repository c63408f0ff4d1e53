import type { Span } from '../base/source.js';
import { type Exploration, seenIn } from '../engine/prose/graph/explore.js';
import type { GraphRun } from '../engine/prose/graph/run-graph.js';
import { describeThing, holderOf, makerOf } from '../engine/prose/graph/things.js';
import { type Finding, newFinding } from '../findings/finding.js';

type Fault = { readonly message: string; readonly span: Span } | undefined;

function stepFault({ ending }: GraphRun): Fault {
  return ending.kind === 'fault' ? ending : undefined;
}

/** An edge that runs the wrong way. */
function reversedEdge({ nodes }: GraphRun): Fault {
  for (const node of nodes) {
    const [input, output] = [node.slots.get('input'), node.slots.get('output')];
    const taken = output?.things.find((thing) => thing.kind === 'operand' && thing.argument);
    if (output && taken) {
      const message = `The step makes ${describeThing(taken)} an output. Name the operand that the steps make.`;
      return { message, span: output.span };
    }
    const isOwn = input?.things.some(
      (thing) => output?.things.includes(thing) || (thing.kind === 'operand' && makerOf(thing) === node),
    );
    if (input && isOwn) return { message: "The step makes the operator's own result its input.", span: input.span };
  }
  return undefined;
}

/** An operator's result is returned, or else feeds another operator. */
function lostResult({ nodes, operands, ending }: GraphRun): Fault {
  if (ending.kind !== 'returned' || ending.things.some(({ kind }) => kind !== 'operand')) return undefined;
  const isLost = operands.some((operand) => {
    const maker = makerOf(operand) ?? nodes.find(({ slots }) => slots.get('output')?.things.includes(operand));
    const others = nodes.filter((node) => node !== maker);
    return maker && !ending.things.includes(operand) && !holderOf(others, operand);
  });
  return isLost
    ? { message: 'The steps make a result for the operator, and do not return it.', span: ending.span }
    : undefined;
}

/** What is wrong whatever the document's conventions are. One slip often causes the others, so only the first is given. */
export function miswired({ operator, ordinary }: Exploration): Finding[] {
  const fault = seenIn(ordinary, (run) => stepFault(run) ?? reversedEdge(run) ?? lostResult(run));
  return fault ? [newFinding('miswired', fault.span, fault.message, { ops: [operator.name] })] : [];
}
