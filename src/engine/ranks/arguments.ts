import type { ParameterType, Universe } from '../../model/specification.js';
import { product } from '../solver/arithmetic.js';
import { atMost, equal } from '../solver/logic.js';
import { constant, GiveUp, type Term } from '../solver/term.js';
import type { ListMaker } from '../symbolic/unknowns.js';
import { type List, type Operand, paddedItems, type Scalar, type Symbolic } from '../symbolic/values.js';
import type { Facts } from './facts.js';
import { isLong, type LongList, longList, unknownList } from './lists.js';

/** No implementation can count more dimensions. With no end at all, a rank would not be a valid dimension. */
const LONGEST = 2 ** 31 - 1;

/** Declaring it takes no fork, so it can be done in the midst of a question. */
function isOneKind(type: ParameterType): boolean {
  return type.kind === 'list' ? isOneKind(type.item) : type.kind !== 'union' && type.kind !== 'tensor';
}

/** The shapes and list attributes of a call, at any length. */
export class AnyLength implements ListMaker {
  constructor(
    protected readonly facts: Facts,
    private readonly universe: Universe,
  ) {}

  shape(dimension: () => Term): LongList {
    const { facts } = this;
    const { minDimension, maxElements } = this.universe.limits;
    const shape = unknownList(facts, facts.variable(0, LONGEST), 'number', (index) => {
      const term = dimension();
      // Two unknown indices may be one. And the dimensions past the rank can be taken as 1 only where 1 is valid.
      if (index.value === undefined || minDimension !== 1) term.productLimit = undefined;
      return term;
    });
    facts.later(undefined, 0, () => {
      if (!isLong(shape)) facts.state(atMost(product(paddedItems(shape, constant(1))), constant(maxElements)));
    });
    return shape;
  }

  list(item: ParameterType, declare: () => Symbolic): List {
    const { facts } = this;
    if (!isOneKind(item)) throw new GiveUp('the items of a list are of several kinds');
    const length = facts.variable(0, LONGEST);
    const { kind } = declare();
    if (kind === 'list') return this.declaredAsRead(length, declare);
    const list = unknownList(facts, length, kind as Scalar['kind'], () => (declare() as Scalar).term);
    return Object.assign(list, { isAttribute: true });
  }

  /** Of two such items at equal indices, only the lengths, or the ranks and types, are known to be equal. */
  protected declaredAsRead(length: Term, declare: () => Symbolic): List {
    const { facts } = this;
    const itemAt = (index: Term): Symbolic => {
      const item = declare() as List | Operand;
      const size = (item.kind === 'list' ? item : item.shape).length;
      const known = facts.knowledge.read(list, index, () => size);
      facts.state(equal(size, known));
      if (item.kind === 'tensor')
        facts.state(
          equal(
            item.type,
            facts.knowledge.read(itemAt, index, () => item.type),
          ),
        );
      return item;
    };
    const list: List = longList(length, false, (index) =>
      facts.knowledge.remember('item', list, index, () => itemAt(index)),
    );
    return list;
  }
}

/** The same, with any count of variadic operands. Less can be proved of these, as little is known of each. */
export class AnyCount extends AnyLength {
  operands(declare: () => Symbolic): List {
    return this.declaredAsRead(this.facts.variable(1, LONGEST), declare);
  }
}
