import type { ParameterType, Universe } from '../../model/specification.js';
import { product } from '../solver/arithmetic.js';
import { atMost, equal } from '../solver/logic.js';
import { constant, GiveUp, type Term } from '../solver/term.js';
import type { ListMaker } from '../symbolic/unknowns.js';
import { type List, type Operand, paddedItems, type Scalar, type Symbolic } from '../symbolic/values.js';
import type { Facts } from './knowledge.js';
import { isLong, type LazyList, lazyList, unknownList } from './lists.js';

/** No implementation can count more dimensions. The limit is needed so that a rank is itself a valid dimension. */
const LONGEST = 2 ** 31 - 1;

/** Whether all values of the type are of one kind. Declaring such a value never forks, so it is safe in a question. */
function isOneKind(type: ParameterType): boolean {
  return type.kind === 'list' ? isOneKind(type.item) : type.kind !== 'union' && type.kind !== 'tensor';
}

/** Declares the shapes and list attributes of a call as lists of any length. */
export class AnyLength implements ListMaker {
  constructor(
    private readonly facts: Facts,
    private readonly universe: Universe,
    private readonly fewOperands = false,
  ) {}

  shape(dimension: () => Term): LazyList {
    const { facts } = this;
    const { minDimension, maxElements } = this.universe.limits;
    const shape = unknownList(facts, facts.variable(0, LONGEST), 'number', (index) => {
      const term = dimension();
      // `productLimit` bounds a product of distinct dimensions. Two symbolic indices may name the same dimension, and
      // dimensions past the rank count as 1, which must be a valid size. So it is dropped in those cases.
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

  /** Allowing any count of operands proves less, as it tracks only their ranks and types. */
  operands(declare: () => Symbolic): List | undefined {
    return this.fewOperands ? undefined : this.declaredAsRead(this.facts.variable(1, LONGEST), declare);
  }

  /** Declares each list or operand when it is first read. Equal indices imply only equal lengths, ranks and types. */
  private declaredAsRead(length: Term, declare: () => Symbolic): List {
    const { facts } = this;
    const itemAt = (index: Term): Symbolic => {
      const item = declare() as List | Operand;
      const size = (item.kind === 'list' ? item : item.shape).length;
      const sameAtEqualIndices = (source: object, term: Term): void => {
        const known = facts.knowledge.read(source, index, () => term);
        facts.state(equal(term, known));
      };
      sameAtEqualIndices(list, size);
      if (item.kind === 'tensor') sameAtEqualIndices(itemAt, item.type);
      return item;
    };
    const list: List = lazyList(length, false, (index) =>
      facts.knowledge.remember('item', list, index, () => itemAt(index)),
    );
    return list;
  }
}
