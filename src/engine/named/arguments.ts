// The arguments of a call with names, as numbers for the interpreter and as variables for its symbolic twin.
import type { Call } from '../../model/call.js';
import { INTEGER_RANGES, type Operator, type ParameterType } from '../../model/specification.js';
import { type Dimension, isList, Tensor, type Value } from '../../model/value.js';
import { atMost } from '../solver/logic.js';
import { constant, type Term } from '../solver/term.js';
import type { Path } from '../symbolic/path.js';
import { always, type Binding, fromValue, listOf, numberOf, type Symbolic } from '../symbolic/values.js';

/** The type that a list's items, or a single value, must have. */
function partOf(type: ParameterType | undefined, inList: boolean): ParameterType | undefined {
  const member = type?.kind === 'union' ? type.members.find(({ kind }) => (kind === 'list') === inList) : type;
  if (!inList) return member;
  return member?.kind === 'list' ? member.item : undefined;
}

/** A string is a name where a number is wanted. Elsewhere it is text, whatever the dimensions are called. */
function wantsNumber(type: ParameterType | undefined): boolean {
  return ['uint', 'int', 'float'].includes(partOf(type, false)?.kind ?? '');
}

/** The concrete call in which each name has its size. */
export function withSizes({ parameters }: Operator, call: Call<Dimension>, sizes: ReadonlyMap<string, number>): Call {
  const sized = (value: Value<Dimension>, type: ParameterType | undefined): Value => {
    if (isList(value)) return value.map((item) => sized(item, partOf(type, true)));
    if (value instanceof Tensor) {
      const shape = value.shape.map((size) => (typeof size === 'string' ? (sizes.get(size) as number) : size));
      return new Tensor(value.dataType, shape);
    }
    return typeof value === 'string' && wantsNumber(type) ? (sizes.get(value) ?? value) : value;
  };
  const typeOf = (name: string): ParameterType | undefined => parameters.find((each) => each.name === name)?.type;
  return { op: call.op, args: new Map([...call.args].map(([name, value]) => [name, sized(value, typeOf(name))])) };
}

/** Fills in the defaults. The call must suit the signature. */
export function bindNamed(
  path: Path,
  { parameters }: Operator,
  call: Call<Dimension>,
  variables: ReadonlyMap<string, Term>,
): Map<string, Binding> {
  const { strings } = path.store;
  const symbolic = (value: Value<Dimension>, type: ParameterType | undefined): Symbolic => {
    if (isList(value)) return listOf(value.map((item) => symbolic(item, partOf(type, true))));
    if (value instanceof Tensor) {
      const shape = listOf(value.shape.map((size) => symbolic(size, { kind: 'float' })));
      return { kind: 'tensor', type: constant(strings.codeOf(value.dataType)), shape };
    }
    if (typeof value !== 'string' || !wantsNumber(type)) return fromValue(value, strings);
    const variable = variables.get(value) as Term;
    const kind = partOf(type, false)?.kind;
    if (kind === 'uint' || kind === 'int') path.assume(atMost(variable, constant(INTEGER_RANGES[kind][1])));
    return numberOf(variable);
  };
  const args = new Map<string, Binding>();
  for (const { name, type, default: usual } of parameters) {
    const value = call.args.get(name) ?? usual;
    if (value !== undefined) args.set(name, always(symbolic(value, type)));
  }
  return args;
}
