import { add, subtract } from '../solver/linear.js';
import { all, atMost, below, distinct, implies, not } from '../solver/logic.js';
import { type Term, ZERO } from '../solver/term.js';
import { booleanOf, type List, listOf, numberOf, paddedItems } from '../symbolic/values.js';
import { type Facts, pointsOf, within } from './facts.js';
import { compareFolds, distinctOf, foldOf, SELDOM, stateSpread } from './folds.js';
import { anyNumberOf, containsLong, everyIndex, type ItemAt, type LongList, longList, numberAt } from './lists.js';

/** The indices that a filter keeps, or those that it drops. */
interface Side {
  readonly count: Term;
  has(index: Term): Term;
}

/** If a side has only indices that a list names, it is no longer. If it has them all, each named once, it is no shorter. */
function compareCounts(facts: Facts, source: List, { count, has }: Side, names: List, offset: Term): void {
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
  facts.later(count, SELDOM, () => {
    const named = countOf(facts, names, (at) => within(subtract(numberAt(names, at), offset), source.length));
    const allHad = everyIndex(facts, names.length, (at) => {
      const index = subtract(numberAt(names, at), offset);
      return implies(within(index, source.length), has(index));
    });
    facts.state(implies(all([allHad, once]), atMost(named, count)));
  });
}

/** How many indices of `source` pass `keeps`. */
export function countOf(facts: Facts, source: List, keeps: (index: Term) => Term): Term {
  const { length, start } = source;
  const probe = facts.probe(length, keeps);
  const verdicts = longList(length, false, (index) => booleanOf(keeps(index)));
  const count = foldOf(facts, 'count', verdicts, () => facts.variable(0, length.hi));
  facts.state(atMost(count, length));
  // What one filter drops, another may keep.
  const opposite = longList(length, false, (index) => booleanOf(not(keeps(index))));
  compareFolds(facts, 'count', opposite, subtract(length, count), count);
  const kept: Side = { count, has: keeps };
  const dropped: Side = { count: subtract(length, count), has: (index) => not(keeps(index)) };

  // `i not in axes` and `i != axis` name the indices to drop, and their opposites those to keep.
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

  facts.later(count, SELDOM, () => {
    const once = facts.knowledge.notes('distinct').find(({ owner }) => owner === source);
    const byItem = once && source.numeric && anyNumberOf(facts, source).integer;
    for (const side of [kept, dropped]) {
      facts.each(length, (index) => implies(side.has(index), below(ZERO, side.count)));
      if (!byItem) stateSpread(facts, length, side.count, (index) => index, side.has);
      else
        stateSpread(facts.under(once.value as Term), length, side.count, (index) => numberAt(source, index), side.has);
    }
  });
  return count;
}

/** Each item of the result is made from an index of `source` that is kept. */
export function filtered(
  facts: Facts,
  source: List,
  numeric: boolean,
  keeps: (index: Term) => Term,
  itemAt: ItemAt,
): LongList {
  const count = countOf(facts, source, keeps);
  const list: LongList = longList(count, numeric, (index) => {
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
