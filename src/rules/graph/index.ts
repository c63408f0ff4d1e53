import type { Memo } from '../../base/memo.js';
import { explore } from '../../engine/graph/explore.js';
import { type Finding, verdictFrom } from '../../findings/finding.js';
import type { Specification } from '../../model/specification.js';
import type { Declared } from '../../read/bikeshed/declared.js';
import { conventionFindings } from '../conventions/index.js';
import { miswired } from './miswired.js';
import { notRun } from './not-run.js';

/** Runs each operator's graph steps. What they do is judged alone, and then against what the others do. */
export function graphFindings(
  { operators, file }: Specification,
  declared: Declared,
  known: readonly Finding[],
  memo: Memo,
): Finding[] {
  const explained = new Set(known.filter((finding) => verdictFrom([finding]) !== 'passed').flatMap(({ ops }) => ops));
  const explored = [...operators.values()].flatMap(
    (operator) => memo.get(`graph ${file.path} ${operator.name}`, [operator], () => explore(operator)) ?? [],
  );
  const faults = explored.flatMap((each) => [...miswired(each), ...notRun(each, explained.has(each.operator.name))]);
  // A fault would show again as several broken conventions.
  const faulty = new Set(faults.flatMap(({ ops }) => ops));
  const sound = explored.filter(({ operator }) => !faulty.has(operator.name));
  return [...faults, ...conventionFindings(declared, sound)];
}
