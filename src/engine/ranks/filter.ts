import { add, subtract } from '../solver/linear.js';
import { all, atMost, below, distinct, implies, not } from '../solver/logic.js';
import { type Term, ZERO } from '../solver/term.js';
import { booleanOf, type List, listOf, numberOf, paddedItems } from '../symbolic/values.js';
import { type Facts, pointsOf, within } from './facts.js';
import { compareFolds, distinctOf, foldOf, RARELY_NEEDED, statePigeonhole } from './folds.js';
import { anyNumberOf, containsLong, everyIndex, type ItemAt, type LazyList, lazyList, numberAt } from './lists.js';

/** A set of indices: either those that a filter keeps, or those that it drops. */
interface IndexSet {
  readonly count: Term;
  has(index: Term): Term;
}

/** States that a set is no larger than a list that covers it, and no smaller than a list of distinct members. */
function compareCounts(facts: Facts, source: List, { count, has }: IndexSet, names: List, offset: Term): void {
  const onlyNamed = facts.every(source.length, (index, inner) =>
    implies(has(index), containsLong(inner, names, numberOf(add(index, offset)))),
  );
  facts.state(implies(onlyNamed, atMost(count, names.length)));
  const allNamed = everyIndex(facts, names.length, (at) => {
    const index = subtract(numberAt(names, at), offset);
    return all([within(index, source.length), has(index)]);
  });
  const once = 'item' in names ? distinctOf(facts, names) : distinct(paddedItems(names, ZERO));
  facts.state(implies(all([allNamed, once]), atMost(names.length, count)));
  facts.later(count, RARELY_NEEDED, () => {
    const named = countOf(facts, names, (at) => within(subtract(numberAt(names, at), offset), source.length));
    const allHad = everyIndex(facts, names.length, (at) => {
      const index = subtract(numberAt(names, at), offset);
      return implies(within(index, source.length), has(index));
    });
    facts.state(implies(all([allHad, once]), atMost(named, count)));
  });
}

/** Returns a variable for the number of indices of `source` that pass `keeps`, and states what is known of it. */
export function countOf(facts: Facts, source: List, keeps: (index: Term) => Term): Term {
  const { length, start } = source;
  const probe = facts.probe(length, keeps);
  const verdicts = lazyList(length, false, (index) => booleanOf(keeps(index)));
  const count = foldOf(facts, 'count', verdicts, () => facts.variable(0, length.hi));
  facts.state(atMost(count, length));
  // Another filter may keep exactly the indices that this one drops, and then its count is the length minus this count.
  const opposite = lazyList(length, false, (index) => booleanOf(not(keeps(index))));
  compareFolds(facts, 'count', opposite, subtract(length, count), count);
  const kept: IndexSet = { count, has: keeps };
  const dropped: IndexSet = { count: subtract(length, count), has: (index) => not(keeps(index)) };

  // Tests such as `i not in axes` and `i != axis` list the indices to drop, which bounds the count. So do their
  // negations.
  facts.later(count, 0, () => {
    const searched = probe.entries.flatMap((entry) => (entry.kind === 'note' && entry.topic === 'lacks' ? entry : []));
    for (const { owner, value } of searched) {
      const names = owner as List;
      if (!start || !('item' in names) || !names.numeric || !anyNumberOf(facts, names).integer) continue;
      if (probe.result !== not(value as Term)) compareCounts(facts, source, dropped, names, start);
      if (probe.result !== value) compareCounts(facts, source, kept, names, start);
    }
    const points = pointsOf(probe);
    if (points.length === 0) return;
    for (const side of [dropped, kept]) compareCounts(facts, source, side, listOf(points.map(numberOf)), ZERO);
  });

  facts.later(count, RARELY_NEEDED, () => {
    const once = facts.knowledge.notes('distinct').find(({ owner }) => owner === source);
    const byItem = once && source.numeric && anyNumberOf(facts, source).integer;
    for (const side of [kept, dropped]) {
      facts.each(length, (index) => implies(side.has(index), below(ZERO, side.count)));
      if (!byItem) statePigeonhole(facts, length, side.count, (index) => index, side.has);
      else
        statePigeonhole(
          facts.under(once.value as Term),
          length,
          side.count,
          (index) => numberAt(source, index),
          side.has,
        );
    }
  });
  return count;
}

/** Builds a filtered list. Each of its items comes from some index of `source` that passes `keeps`. */
export function filtered(
  facts: Facts,
  source: List,
  numeric: boolean,
  keeps: (index: Term) => Term,
  itemAt: ItemAt,
): LazyList {
  const count = countOf(facts, source, keeps);
  const list: LazyList = lazyList(count, numeric, (index) => {
    const origin = facts.knowledge.read(list, index, () => facts.index(source.length));
    return facts.knowledge.remember('item', list, origin, () => {
      const latest = add(index, subtract(source.length, count));
      const isKept = all([atMost(index, origin), atMost(origin, latest), below(origin, source.length), keeps(origin)]);
      facts.under(within(index, count)).state(isKept);
      return itemAt(origin);
    });
  });
  return list;
}
