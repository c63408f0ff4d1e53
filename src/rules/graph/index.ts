import type { Memo } from '../../base/memo.js';
import { type Exploration, explore } from '../../engine/graph/explore.js';
import { type Finding, verdictFrom } from '../../findings/finding.js';
import type { Operator } from '../../model/specification.js';
import type { Declared } from '../../read/bikeshed/declared.js';
import type { Document } from '../../read/bikeshed/read-document.js';
import { isKeptBy, oddOnesOut } from '../conventions/convention.js';
import { conventionsOfIdl, conventionsOfSteps } from '../conventions/index.js';
import { miswired } from './miswired.js';
import { notRun } from './not-run.js';

/** How many other operators the chosen ones are first held against, and by how much that number grows. */
const PANEL_SIZE = 8;
const PANEL_GROWTH = 3;

/** Evenly spread, since neighbours are often copies of each other. */
function someOf<Item>(items: readonly Item[], count: number): Item[] {
  const share = (index: number): number => Math.floor((index * count) / items.length);
  return items.filter((_, index) => share(index + 1) > share(index));
}

/**
 * Runs each operator's graph steps. What they do is judged alone, and then against what the others do. Of those that
 * were not read, a few do to show that a way is the usual one. Before it is called odd, all are read.
 */
export function graphFindings(
  { spec, others = [] }: Document,
  declared: Declared,
  known: readonly Finding[],
  memo: Memo,
): Finding[] {
  const explained = new Set(known.filter((finding) => verdictFrom([finding]) !== 'passed').flatMap(({ ops }) => ops));
  const run = (operator: Operator): Exploration[] | Exploration =>
    memo.get(`graph ${spec.file.path} ${operator.name}`, [operator], () => explore(operator)) ?? [];
  const faultsOf = (each: Exploration): Finding[] => [
    ...miswired(each),
    ...notRun(each, explained.has(each.operator.name)),
  ];
  // A fault would show again as several broken conventions.
  const isSound = (each: Exploration): boolean => faultsOf(each).length === 0;
  const explored = [...spec.operators.values()].flatMap(run);
  const faults = explored.flatMap(faultsOf);
  const faulty = new Set(faults.flatMap(({ ops }) => ops));
  const sound = explored.filter(({ operator }) => !faulty.has(operator.name));
  const chosen = new Set(sound.map(({ operator }) => operator.name));
  const names = [...spec.operators.keys()];
  const placeOf = ({ operator }: Exploration): number => names.indexOf(operator.name);
  for (let size = PANEL_SIZE; ; size *= PANEL_GROWTH) {
    const panel = someOf(others, size).flatMap((read) => run(read()));
    const voters = [...sound, ...panel.filter(isSound)].sort((a, b) => placeOf(a) - placeOf(b));
    const conventions = conventionsOfSteps(voters);
    if (size >= others.length || conventions.every((convention) => isKeptBy(convention, chosen))) {
      return [...faults, ...[...conventions, ...conventionsOfIdl(declared)].flatMap(oddOnesOut)];
    }
  }
}
