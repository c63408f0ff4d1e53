import { remember } from '../../base/collections.js';
import type { OnProgress } from '../../base/progress.js';
import type { TestVector } from '../../model/call.js';
import type { Bounds } from '../../model/report.js';
import type { Algorithm, Specification } from '../../model/specification.js';
import { type CallSpace, spaceOf } from '../prove/calls.js';
import { isRunnable } from '../symbolic/run-operator.js';
import { addAccepted } from './accepted.js';
import { Coverage, type Target } from './coverage.js';
import { addRejected } from './rejected.js';
import { testVector } from './test-vector.js';

type Missed = Pick<Target, 'span' | 'what'> & { readonly op: string };

export interface Vectors {
  readonly vectors: readonly TestVector[];
  readonly covered: number;
  /** The number of requirements and branch outcomes in all operators, except those unreachable within the bounds. */
  readonly total: number;
  readonly missed: readonly Missed[];
}

function generate(space: CallSpace): Pick<Coverage, 'vectors' | 'targets'> {
  const coverage = new Coverage(space);
  addAccepted(space, coverage);
  const complete = addRejected(space, coverage);
  const targets = coverage.targets.filter(({ covered, reachable }) => covered || reachable || !complete);
  return { vectors: coverage.vectors, targets };
}

/** Generates calls for a test suite, each with the answer that the interpreter gives. */
export function vectorsOf(spec: Specification, bounds: Bounds, onProgress?: OnProgress): Vectors {
  const byAlgorithm = new Map<Algorithm, ReturnType<typeof generate>>();
  const vectors: TestVector[] = [];
  const missed: Missed[] = [];
  let total = 0;
  for (const [index, [op, operator]] of [...spec.operators].entries()) {
    onProgress?.(index, spec.operators.size, 'operators done');
    if (!isRunnable(operator)) {
      missed.push({ op, span: operator.span, what: 'any call, as it has no steps' });
      total++;
      continue;
    }
    const generated = remember(byAlgorithm, operator.algorithm, () => generate(spaceOf(spec, operator, bounds)));
    for (const vector of generated.vectors) vectors.push(testVector(spec, operator, vector));
    for (const { covered, span, what } of generated.targets) if (!covered) missed.push({ op, span, what });
    total += generated.targets.length;
  }
  return { vectors, covered: total - missed.length, total, missed };
}
