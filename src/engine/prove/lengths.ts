import type { Term } from '../solver/term.js';
import type { Unknowns } from '../symbolic/unknowns.js';
import type { Symbolic } from '../symbolic/values.js';
import type { CallSpace } from './calls.js';

/** A rank, or the length of a list attribute. */
export interface Length {
  readonly name: string;
  readonly term: Term;
  readonly isRank: boolean;
}

function lengthsIn(name: string, value: Symbolic, isVariadic: boolean): Length[] {
  if (value.kind === 'tensor') {
    const elements = value.elements ? lengthsIn(`${name}.value`, value.elements.list, false) : [];
    return [{ name, term: value.shape.length, isRank: true }, ...elements];
  }
  if (value.kind !== 'list') return [];
  if (!isVariadic) return [{ name, term: value.length, isRank: false }];
  const operands = Array.from({ length: value.length.lo }, (_, at) => value.at(at) as Symbolic);
  return operands.flatMap((operand, at) => lengthsIn(`${name}[${at}]`, operand, false));
}

export function lengthsOf({ parameters }: CallSpace, { given }: Unknowns): Length[] {
  return parameters.flatMap(({ name, type }) => {
    const argument = given.get(name);
    if (!argument || argument.given.hi === 0) return [];
    return lengthsIn(name, argument.value, type.kind === 'list' && type.item.kind === 'tensor');
  });
}
