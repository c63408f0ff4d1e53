// An algorithm on plain values, such as a broadcast or a cast, reads the same for every operator. It is translated once.
import { remember } from '../../../../base/collections.js';
import { someIn } from '../../../../model/steps.js';
import { itemOf, type Type } from '../../../../model/types.js';
import type { Library } from '../library.js';
import type { ReadingLog } from '../reading-log.js';
import type { Callee, Scope, Typed } from './scope.js';

/** With all that translating it left behind, which each operator that calls it gets as its own. */
interface Shared extends Pick<ReadingLog, 'facts' | 'steps'>, Pick<Library, 'consulted'> {
  readonly callee: Callee;
}

const shared = new WeakMap<Library, Map<string, Shared>>();

function isPlain(type: Type): boolean {
  return type.kind === 'list' ? isPlain(itemOf(type)) : ['number', 'text', 'bool'].includes(type.kind);
}

function readsTable({ routine }: Callee): boolean {
  return someIn(routine.body, { expression: ({ kind }) => kind === 'allows' });
}

/** `key` tells the algorithm and all that is known of its arguments. */
export function sharedCallee(caller: Scope, key: string, args: readonly Typed[], translate: () => Callee): Callee {
  const { library, log, operator, nodeNames, callees } = caller.translation;
  if (!args.every(({ type }) => isPlain(type))) return translate();
  const cache = remember(shared, library, () => new Map());
  const known = cache.get(key);
  if (known) {
    for (const fact of known.facts) log.facts.push({ ...fact, operator });
    log.steps.push(...known.steps);
    library.consulted.push(...known.consulted);
    return known.callee;
  }
  const trails = [log.facts, log.steps, library.consulted, log.problems, nodeNames];
  const [facts, steps, consulted, problems, names] = trails.map(({ length }) => length);
  // What it calls is met afresh, so that all its facts and problems are seen here.
  const earlier = [...callees];
  callees.clear();
  const callee = translate();
  for (const entry of earlier) callees.set(...entry);
  if (log.problems.length === problems && nodeNames.length === names && !readsTable(callee)) {
    cache.set(key, {
      callee,
      facts: log.facts.slice(facts),
      steps: log.steps.slice(steps),
      consulted: library.consulted.slice(consulted),
    });
  }
  return callee;
}
