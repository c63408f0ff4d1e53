// Reads the steps without running them, and takes all variables of one name as one. So it errs towards too many numbers.
import { type Expression, operandsOf, type Routine, rootOf, type Step, walk } from '../../model/steps.js';

const COMPARISONS = new Set(['==', '!=', '<', '<=', '>', '>=', 'in']);

/** What each variable may be set to, and each routine may return. */
type Sources = Map<string | Routine, Expression[]>;

function sourcesIn(body: readonly Step[]): Sources {
  const sources: Sources = new Map();
  const add = (key: string | Routine, value: Expression): void => {
    sources.set(key, [...(sources.get(key) ?? []), value]);
  };
  walk(body, {
    step(step) {
      if (step.kind === 'each') add(step.variable, step.list);
      if (step.kind === 'unpack') for (const name of step.names) add(name, step.value);
      if (step.kind !== 'assign') return;
      const root = rootOf(step.target);
      if ('name' in root) add(root.name, step.value);
    },
    expression(node) {
      if (node.kind === 'comprehension') add(node.variable, node.list);
      if (node.kind !== 'call') return;
      const { routine } = node;
      for (const [at, argument] of node.args.entries()) add(routine.parameters[at] ?? '', argument);
      if (sources.has(routine)) return;
      const returns = (step: Step): void => (step.kind === 'return' ? add(routine, step.value) : undefined);
      walk(routine.body, { step: returns });
    },
  });
  return sources;
}

function inputsOf(node: Expression, sources: Sources): readonly Expression[] {
  if (node.kind === 'name' || node.kind === 'option') return sources.get(node.name) ?? [];
  if (node.kind === 'call') return sources.get(node.routine) ?? [];
  // One dimension says nothing of the rank.
  if (node.kind === 'index') return node.list.kind === 'member' ? [] : [node.list];
  return operandsOf(node);
}

function holdsLength(node: Expression): boolean {
  if (node.kind === 'member') return node.member === 'rank' || node.member === 'shape';
  return node.kind === 'builtin' && node.name === 'size';
}

/** The whole numbers from `lowest` to `highest` that go into a comparison together with a rank or a length. */
export function comparedWithLengths(body: readonly Step[], lowest: number, highest: number): number[] {
  const numberIn = (node: Expression): number[] => {
    const value = node.kind === 'literal' && node.value;
    return typeof value === 'number' && Number.isInteger(value) && lowest <= value && value <= highest ? [value] : [];
  };
  const comparisons: Expression[] = [];
  let holdsNumber = false;
  walk(body, {
    expression(node) {
      holdsNumber ||= numberIn(node).length > 0;
      if (node.kind === 'binary' && COMPARISONS.has(node.operator)) comparisons.push(node);
    },
  });
  if (!holdsNumber) return [];
  const sources = sourcesIn(body);
  const numbers = comparisons.flatMap((comparison) => {
    const parts = new Set([comparison]);
    // The set grows while it is walked.
    for (const part of parts) for (const input of inputsOf(part, sources)) parts.add(input);
    return [...parts].some(holdsLength) ? [...parts].flatMap(numberIn) : [];
  });
  return [...new Set(numbers)];
}
