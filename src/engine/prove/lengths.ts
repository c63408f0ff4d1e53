// Reads the ranks, list lengths and counts of operands of a symbolic call, and builds the spaces of calls in which
// one of them is past its bound. The searches for faults and for differences both explore those.
import type { Bounds } from '../../model/report.js';
import type { Operator } from '../../model/specification.js';
import { atMost, equal } from '../solver/logic.js';
import { constant, type Term } from '../solver/term.js';
import { takesOperands, type Unknowns } from '../symbolic/unknowns.js';
import type { Symbolic } from '../symbolic/values.js';
import type { CallSpace } from './calls.js';

/** A rank, or the length of a list attribute. */
export interface Length {
  readonly name: string;
  readonly term: Term;
  readonly isRank: boolean;
}

/** The ranks and list lengths that one try fixes. It lists only those that are above their bounds. */
export type Lengths = readonly { readonly name: string; readonly isRank: boolean; readonly value: number }[];

export function boundOf({ bounds }: CallSpace, { isRank }: Pick<Length, 'isRank'>): number {
  return isRank ? bounds.rank : bounds.listLength;
}

export function isVariadic({ parameters }: Operator): boolean {
  return parameters.some(takesOperands);
}

function lengthsIn(name: string, value: Symbolic, areOperands: boolean): Length[] {
  if (value.kind === 'tensor') {
    const elements = value.elements ? lengthsIn(`${name}.value`, value.elements.list, false) : [];
    return [{ name, term: value.shape.length, isRank: true }, ...elements];
  }
  if (value.kind !== 'list') return [];
  if (!areOperands) return [{ name, term: value.length, isRank: false }];
  const operands = Array.from({ length: value.length.lo }, (_, at) => value.at(at) as Symbolic);
  return operands.flatMap((operand, at) => lengthsIn(`${name}[${at}]`, operand, false));
}

export function lengthsOf({ operator }: CallSpace, { given }: Unknowns): Length[] {
  return operator.parameters.flatMap((parameter) => {
    const argument = given.get(parameter.name);
    if (!argument || argument.given.hi === 0) return [];
    return lengthsIn(parameter.name, argument.value, takesOperands(parameter));
  });
}

/** Returns the number of operands in each variadic input. */
export function countsOf({ operator }: CallSpace, { given }: Unknowns): Term[] {
  return operator.parameters.filter(takesOperands).flatMap(({ name }) => {
    const value = given.get(name)?.value;
    return value?.kind === 'list' ? value.length : [];
  });
}

/** Builds the space of the calls in which some variadic input has `count` operands. */
export function withCount(space: CallSpace, count: number, bounds: Bounds = space.bounds): CallSpace {
  const restrict: CallSpace['restrict'] = (path, unknowns) => {
    if (!countsOf(space, unknowns).some(({ lo }) => lo === count)) path.abandon();
  };
  return { ...space, bounds: { ...bounds, moreOperands: [count] }, restrict };
}

/** Builds the space of the calls that have these lengths, and whose other lengths are within the bounds of `space`. */
export function withLengths(space: CallSpace, fixed: Lengths, bounds: Bounds): CallSpace {
  const restrict: CallSpace['restrict'] = (path, unknowns) => {
    for (const { name, term, isRank } of lengthsOf(space, unknowns)) {
      const wanted = fixed.find((each) => each.name === name);
      path.assume(wanted ? equal(term, constant(wanted.value)) : atMost(term, constant(boundOf(space, { isRank }))));
    }
  };
  return { ...space, bounds, restrict };
}

/** Builds the space of the calls in which any one rank or length is `size`, and is thereby past its bound in `space`. */
export function withSomeLength(space: CallSpace, size: number, bounds: Bounds): CallSpace {
  const restrict: CallSpace['restrict'] = (path, unknowns) => {
    const lengths = lengthsOf(space, unknowns).filter((length) => size > boundOf(space, length));
    const chosen = lengths[path.choose(path.store.variable(0, lengths.length))] ?? path.abandon();
    path.assume(equal(chosen.term, constant(size)));
  };
  return { ...space, bounds, restrict };
}
