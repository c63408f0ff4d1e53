import { remember } from '../base/collections.js';
import type { Expression, Routine, Step } from './steps.js';
import { expressionsOf, isBuiltin, operandsOf, rootOf, substepsOf, variablesSetBy } from './steps.js';

/** `ROUTINE/NAME` is a variable and `ROUTINE` a result, where the operator's own steps are the routine with no name. */
type Vertex = string | Step;

/**
 * Gives the arguments whose values may affect what the steps return, other than by rejecting the call. It ignores the
 * order of the steps, so it may include an argument that has no effect, but omits none whose value reaches a result.
 */
export function argumentsBehindResult(steps: readonly Step[], names: readonly string[]): string[] {
  const sources = new Map<Vertex, Vertex[]>();
  const link = (to: Vertex, from: readonly Vertex[]): unknown => remember(sources, to, () => []).push(...from);
  const routines = new Set<Routine>();

  const read = (node: Expression, scope: string): Vertex[] => {
    if (node.kind === 'name' || node.kind === 'option') return [`${node.kind === 'name' ? scope : ''}/${node.name}`];
    const operands = operandsOf(node).map((operand) => read(operand, scope));
    // Neither the presence nor the length of an argument tells its value.
    if (node.kind === 'given' || isBuiltin(node, 'size')) {
      const [operand] = operandsOf(node);
      if (operand?.kind === 'option' || (operand?.kind === 'name' && !scope && names.includes(operand.name))) return [];
    }
    if (node.kind !== 'call') return operands.flat();
    const { routine } = node;
    for (const [index, name] of routine.parameters.entries()) link(`${routine.name}/${name}`, operands[index] ?? []);
    if (!routines.has(routine)) {
      routines.add(routine);
      for (const inner of routine.body) add(inner, routine.name, routine.name);
    }
    return [routine.name];
  };

  /** A step depends on what it reads, and on the step or routine that holds it. What it sets depends on the step. */
  const add = (step: Step, scope: string, parent: Vertex, loop?: Step): void => {
    link(step, [parent, ...expressionsOf(step).flatMap((node) => read(node, scope))]);
    if (step.kind === 'assign') for (const variable of read(rootOf(step.target), scope)) link(variable, [step]);
    else for (const name of variablesSetBy(step)) link(`${scope}/${name}`, [step]);
    if (step.kind === 'return' && step.value.kind !== 'failure') link(scope, [step]);
    if (loop && (step.kind === 'break' || step.kind === 'continue')) link(loop, [step]);
    for (const inner of substepsOf(step)) add(inner, scope, step, step.kind === 'if' ? loop : step);
  };

  for (const step of steps) add(step, '', '');
  const reached = new Set<Vertex>(['']);
  for (const vertex of reached) for (const source of sources.get(vertex) ?? []) reached.add(source);
  return names.filter((name) => reached.has(`/${name}`));
}
