// Measures what the calls of someone's test suite leave untested.
import { groupBy } from '../../base/collections.js';
import type { Span } from '../../base/source.js';
import type { Call, TestVector } from '../../model/call.js';
import { intervalsOf } from '../../model/ranks.js';
import type { Bounds } from '../../model/report.js';
import type { Operator, Specification } from '../../model/specification.js';
import { spaceOf } from '../prove/calls.js';
import { isRunnable } from '../symbolic/run-operator.js';
import { Coverage, type Vector } from './coverage.js';
import { operandsByRow } from './test-vector.js';
import type { Vectors } from './vectors.js';

export interface Goal {
  readonly op: string;
  readonly span: Span;
  readonly what: string;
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
  return [...spec.operators].flatMap(([op, operator]): Goal[] => {
    const missed = generated.missed.filter((target) => target.op === op);
    if (!isRunnable(operator)) return missed.map((target) => ({ ...target, ofCell: false, tested: false }));
    const coverage = new Coverage(spaceOf(spec, operator, bounds));
    const goals = new Map<unknown, Goal>();
    const record = (vectors: readonly Vector[], example?: TestVector): void => {
      const add = (key: unknown, span: Span, what: string, ofCell: boolean): unknown =>
        goals.has(key) || goals.set(key, { op, span, what, ofCell, tested: !example, example });
      for (const target of coverage.targets) if (target.covered) add(target, target.span, target.what, false);
      for (const [what, span] of vectors.flatMap((each) => cellsUsed(spec, operator, each)))
        add(what, span, what, true);
    };
    for (const call of callsByOp.get(op) ?? []) coverage.add(call);
    record(coverage.vectors);
    for (const example of examplesByOp.get(op) ?? []) {
      coverage.add(example.call);
      record([example], example);
    }
    for (const target of coverage.targets) {
      const { span, what } = target;
      const isMissed = !target.covered && missed.some((each) => each.span === span && each.what === what);
      if (isMissed) goals.set(target, { op, span, what, ofCell: false, tested: false });
    }
    return [...goals.values()].sort((a, b) => a.span.start - b.span.start);
  });
}
