import type { Operator, Parameter } from '../../model/specification.js';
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

export function takesOperands({ type }: Parameter): boolean {
  return type.kind === 'list' && type.item.kind === 'tensor';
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

export function lengthsOf({ parameters }: CallSpace, { given }: Unknowns): Length[] {
  return parameters.flatMap((parameter) => {
    const argument = given.get(parameter.name);
    if (!argument || argument.given.hi === 0) return [];
    return lengthsIn(parameter.name, argument.value, takesOperands(parameter));
  });
}
