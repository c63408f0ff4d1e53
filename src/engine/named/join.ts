import type { TensorData } from '../../base/public-data.js';
import { GiveUp } from '../solver/term.js';
import { choice, conjunction, disjunction, type Formula } from './formula.js';
import { conjunctsOf } from './simplify.js';
import type { Sizes } from './sizes.js';
import type { PathResult } from './ways.js';

type Outputs = readonly TensorData<Formula>[];

/** The conditions under which a call's sizes are accepted, and the outputs as formulas in those sizes. */
export interface Solution {
  readonly conditions: readonly Formula[];
  readonly outputs: Outputs;
}

/** Names what two lists of outputs differ in, other than the sizes of their dimensions: count, rank or data type. */
export function differenceInForm(a: Outputs, b: Outputs): string | undefined {
  if (a.length !== b.length) return 'the number of outputs';
  if (a.some(({ shape }, at) => shape.length !== b[at]?.shape.length)) return "an output's rank";
  return a.some(({ dataType }, at) => dataType !== b[at]?.dataType) ? "an output's data type" : undefined;
}

/** Joins the accepted paths into one solution, or gives up. The result is undefined if no sizes take any of them. */
export function joinPaths(sizes: Sizes, paths: readonly PathResult[]): Solution | undefined {
  const open = paths
    .flatMap(({ conditions, outputs }) =>
      outputs ? { conditions, outputs, found: sizes.where(...conditions).find() } : [],
    )
    .filter(({ found }) => found !== 'impossible');
  const [first, ...others] = open;
  if (!first) return undefined;
  if (open.every(({ found }) => found === 'unknown'))
    throw new GiveUp('the solver could not tell whether any sizes are accepted');
  for (const other of others) {
    const what = differenceInForm(first.outputs, other.outputs);
    if (what) throw new GiveUp(`${what} depends on the size of a named dimension`);
  }
  if (others.length === 0) return first;

  const accepted = disjunction(open.map(({ conditions }) => conjunction(conditions)));
  const shared = first.conditions.flatMap(conjunctsOf).filter((condition) => sizes.where(accepted).proves(condition));
  const dimensionAt = (output: number, axis: number, usual: Formula): Formula =>
    others.reduce(
      (rest, { conditions, outputs }) => choice(conjunction(conditions), outputs[output]?.shape[axis] as Formula, rest),
      usual,
    );
  const outputs = first.outputs.map(({ dataType, shape }, output) => ({
    dataType,
    shape: shape.map((dimension, axis) => dimensionAt(output, axis, dimension)),
  }));
  return { conditions: [...shared, accepted], outputs };
}
