import { type Memo, MemoKey } from '../../base/memo.js';
import { type Exploration, explore } from '../../engine/prose/graph/explore.js';
import { type Finding, verdictFrom } from '../../findings/finding.js';
import type { Operator, Specification } from '../../model/specification.js';
import type { Declared } from '../../read/bikeshed/declared.js';
import { oddOnesOut } from '../conventions/convention.js';
import { conventionsOfIdl, conventionsOfSteps } from '../conventions/index.js';
import { miswired } from './miswired.js';
import { notRun } from './not-run.js';

const EXPLORATIONS = new MemoKey<Exploration | undefined>();

/** Runs each operator's graph steps. What they do is judged alone, and then against what the others do. */
export function graphFindings(
  spec: Specification,
  declared: Declared,
  known: readonly Finding[],
  memo: Memo,
): Finding[] {
  const explained = new Set(known.filter((finding) => verdictFrom([finding]) !== 'passed').flatMap(({ ops }) => ops));
  const run = (operator: Operator): Exploration[] | Exploration =>
    memo.get(EXPLORATIONS, `${spec.file.path} ${operator.name}`, [operator], () => explore(operator)) ?? [];
  const faultsOf = (each: Exploration): Finding[] => [
    ...miswired(each),
    ...notRun(each, explained.has(each.operator.name)),
  ];
  const explored = [...spec.operators.values()].flatMap(run);
  const faults = explored.flatMap(faultsOf);
  const faulty = new Set(faults.flatMap(({ ops }) => ops));
  // A fault would show again as several broken conventions.
  const sound = explored.filter(({ operator }) => !faulty.has(operator.name));
  return [...faults, ...[...conventionsOfSteps(sound), ...conventionsOfIdl(declared)].flatMap(oddOnesOut)];
}
