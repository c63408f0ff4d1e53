// Measures what the calls of someone's test suite leave untested.

import { groupBy, remember } from '../../base/collections.js';
import { tracked } from '../../base/progress.js';
import type { Span } from '../../base/source.js';
import type { Call, TestVector } from '../../model/call.js';
import { intervalsOf } from '../../model/ranks.js';
import type { Bounds } from '../../model/report.js';
import type { Operator, Specification } from '../../model/specification.js';
import { spaceOf } from '../prove/calls.js';
import { isRunnable } from '../symbolic/run-operator.js';
import { Coverage, type Target, type Vector } from './coverage.js';
import { operandsByRow } from './test-vector.js';
import type { Vectors } from './vectors.js';

export interface Goal extends Pick<Target, 'span' | 'what'> {
  readonly op: string;
  /** The goal is a value that a cell allows. The other goals are requirements and branches. */
  readonly ofCell: boolean;
  readonly tested: boolean;
  /** A generated call that meets the goal, if the generator found one. */
  readonly example?: TestVector;
}

/** Lists the data types and the ends of rank ranges that an accepted call uses, each with the span of its cell. */
function cellsUsed(spec: Specification, operator: Operator, vector: Vector): [what: string, span: Span][] {
  const used: [string, Span][] = [];
  const rows = vector.outcome.kind === 'accepted' ? operandsByRow(spec, operator, vector) : undefined;
  for (const [{ name, types, ranks }, operands] of rows ?? []) {
    for (const { dataType, shape } of operands) {
      const isEnd = intervalsOf(ranks).flat().includes(shape.length);
      if (types.kind !== 'same') used.push([`an accepted call where ${name} is ${dataType}`, types.span]);
      if (isEnd) used.push([`an accepted call where ${name} has rank ${shape.length}`, ranks.span]);
    }
  }
  return used;
}

/** Lists each operator's goals, and says which of them `calls` meet. `generated` supplies the examples. */
export function goalsOf(spec: Specification, bounds: Bounds, calls: readonly Call[], generated: Vectors): Goal[] {
  const callsByOp = groupBy(calls, ({ op }) => op);
  const examplesByOp = groupBy(generated.vectors, ({ call }) => call.op);
  const missedByOp = groupBy(generated.missed, ({ op }) => op);
  return Array.from(tracked('Measuring coverage', [...spec.operators]), ([op, operator]): Goal[] => {
    const missed = (missedByOp.get(op) ?? []).map((target) => ({ ...target, ofCell: false, tested: false }));
    if (!isRunnable(operator)) return missed;
    const coverage = new Coverage(spaceOf(spec, operator, bounds));
    const goals = new Map<unknown, Goal>();
    const run = (call: Call, example?: TestVector): void => {
      const vector = coverage.add(call);
      const meet = (key: unknown, span: Span, what: string, ofCell: boolean): Goal =>
        remember(goals, key, () => ({ op, span, what, ofCell, tested: !example, example }));
      for (const target of coverage.targets) if (target.covered) meet(target, target.span, target.what, false);
      for (const [what, span] of vector ? cellsUsed(spec, operator, vector) : []) meet(what, span, what, true);
    };
    // The suite's calls go first, so a goal that an example is the first to meet is untested.
    for (const call of callsByOp.get(op) ?? []) run(call);
    for (const example of examplesByOp.get(op) ?? []) run(example.call, example);
    const met = [...goals.values()];
    const unmet = missed.filter(({ span, what }) => !met.some((goal) => goal.span === span && goal.what === what));
    return [...met, ...unmet].sort((a, b) => a.span.start - b.span.start);
  }).flat();
}
