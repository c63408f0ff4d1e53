import { listed } from '../base/wording.js';
import { type Exploration, returns, seenIn } from '../engine/prose/graph/explore.js';
import type { GraphRun } from '../engine/prose/graph/run-graph.js';
import { isOperand, type Operator } from '../model/specification.js';
import { convention, type Observation, OMITTED } from './shared/convention.js';

/** An argument's name. For a dictionary its members follow, since recording one of them counts too. */
type Recordable = readonly [subject: string, ...members: string[]];

function positional({ parameters }: Operator): Recordable[] {
  return parameters.filter((each) => !each.inOptions && !isOperand(each)).map(({ name }) => [name]);
}

function dictionary({ parameters, options }: Operator): Recordable[] {
  return options ? [[options.name, ...parameters.filter(({ inOptions }) => inOptions).map(({ name }) => name)]] : [];
}

/** An argument is recorded if the steps pass it to a node, or use it unchanged as the shape of an operand. */
function records({ nodes, shapes }: GraphRun, names: Recordable): boolean {
  const inSlots = nodes.flatMap(({ slots }) => [...slots.values()].flatMap(({ objects }) => objects));
  const kept = [...nodes.flatMap(({ name, given }) => [name, ...given]), ...inSlots];
  if (shapes.has(names[0])) return true;
  return kept.some((object) => object?.kind === 'data' && names.some((name) => object.uses.includes(name)));
}

function observe({ operator, ordinary }: Exploration, names: Recordable): Observation[] {
  const nodeOf = (run: GraphRun) => (returns(run) ? run.nodes[0] : undefined);
  const forgetful = seenIn(ordinary, (run) => (records(run, names) ? undefined : nodeOf(run)));
  const node = forgetful ?? seenIn(ordinary, nodeOf);
  if (!node) return [];
  return [{ op: operator.name, span: node.span, subject: names[0], behavior: forgetful ? OMITTED : 'records' }];
}

/** Positional arguments and options dictionaries are two conventions, as a document may record only one kind. */
export const argumentNotRecorded = [positional, dictionary].map((argumentsOf) =>
  convention('argument-not-recorded', {
    observe: (each) => argumentsOf(each.operator).flatMap((names) => observe(each, names)),
    message: ({ subjects }) =>
      `The operator is not given ${listed(subjects)}, so the graph does not keep it. Most operators are given each argument.`,
  }),
);
