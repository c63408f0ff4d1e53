import type { ParameterType, Universe } from '../../model/specification.js';
import { product } from '../solver/arithmetic.js';
import { atMost, equal } from '../solver/logic.js';
import { constant, GiveUp, ONE, type Term } from '../solver/term.js';
import type { ListMaker } from '../symbolic/unknowns.js';
import { type List, type Operand, paddedItems, type Scalar, type Symbolic } from '../symbolic/values.js';
import type { Facts } from './knowledge.js';
import { isLong, lazyList, unknownList } from './lists.js';

/** No implementation can count more dimensions. The limit is needed so that a rank is itself a valid dimension. */
const LONGEST = 2 ** 31 - 1;

/** Whether all values of the type are of one kind. Declaring such a value never forks, so it is safe in a question. */
function isOneKind(type: ParameterType): boolean {
  return type.kind === 'list' ? isOneKind(type.item) : type.kind !== 'union' && type.kind !== 'tensor';
}

/** Declares the shapes and list attributes of a call as lists of any length. */
export function anyLength(facts: Facts, { limits }: Universe, fewOperands = false): ListMaker {
  return {
    shape(dimension) {
      const shape = unknownList(facts, facts.variable(0, LONGEST), 'number', (index) => {
        const term = dimension();
        // `productLimit` bounds a product of distinct dimensions. Two symbolic indices may name the same dimension, and
        // dimensions past the rank count as 1, which must be a valid size. So it is dropped in those cases.
        if (index.value === undefined || limits.minDimension !== 1) term.productLimit = undefined;
        return term;
      });
      facts.later(undefined, 0, () => {
        if (!isLong(shape)) facts.state(atMost(product(paddedItems(shape, ONE)), constant(limits.maxElements)));
      });
      return shape;
    },
    list(item, declare) {
      if (!isOneKind(item)) throw new GiveUp('the items of a list are of several kinds');
      const length = facts.variable(0, LONGEST);
      const { kind } = declare();
      if (kind === 'list') return declaredAsRead(facts, length, declare);
      return unknownList(facts, length, kind as Scalar['kind'], () => (declare() as Scalar).term);
    },
    // Allowing any count of operands proves less, as it tracks only their ranks and types.
    operands: (declare) => (fewOperands ? undefined : declaredAsRead(facts, facts.variable(1, LONGEST), declare)),
  };
}

/** Declares each list or operand when it is first read. Equal indices imply only equal lengths, ranks and types. */
function declaredAsRead(facts: Facts, length: Term, declare: () => Symbolic): List {
  const { knowledge } = facts;
  const itemAt = (index: Term): Symbolic => {
    const item = declare() as List | Operand;
    const known = (source: object, term: Term): Term => knowledge.read(source, index, () => term);
    const size = (item.kind === 'list' ? item : item.shape).length;
    facts.state(equal(size, known(list, size)));
    if (item.kind === 'tensor') facts.state(equal(item.type, known(itemAt, item.type)));
    return item;
  };
  const list: List = lazyList(length, false, (index) => knowledge.remember('item', list, index, () => itemAt(index)));
  return list;
}
