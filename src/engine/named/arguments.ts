// Converts the arguments of a call with named dimensions: to numbers for the interpreter, or to symbolic variables.
import type { Num } from '../../base/number.js';
import type { Call } from '../../model/call.js';
import { elementRange } from '../../model/number-formats.js';
import { isConstant, memberFor, type Operator, type ParameterType, rangeOf } from '../../model/specification.js';
import { type Dimension, isList, Tensor, type Value } from '../../model/value.js';
import { converted, isNumeric } from '../run/arguments.js';
import { atMost } from '../solver/logic.js';
import { constant, type Term } from '../solver/term.js';
import type { Path } from '../symbolic/path.js';
import type { Binding, Bindings, List, Scalar, Symbolic } from '../symbolic/values.js';
import { always, everyItem, fromValue, listOf, numberOf } from '../symbolic/values.js';

/** The solver's variable for each named dimension. */
type SizeTerms = ReadonlyMap<string, Term>;

const NUMBER: ParameterType = { kind: 'float' };

/** Returns the type of a list's items if `inList`, or else the type of a single value, looking inside unions. */
function partOf(type: ParameterType | undefined, inList: boolean): ParameterType | undefined {
  const member = memberFor(type, inList);
  if (!inList) return member;
  return member?.kind === 'list' ? member.item : undefined;
}

/** A string is a dimension's name only where the type wants a number. Elsewhere it is ordinary text. */
function wantsNumber(type: ParameterType | undefined): boolean {
  return isNumeric(partOf(type, false));
}

/** Builds the concrete call in which each name is replaced by its size. */
export function withSizes({ parameters }: Operator, call: Call<Dimension>, sizes: ReadonlyMap<string, Num>): Call {
  const sized = (value: Value<Dimension>, type: ParameterType | undefined): Value => {
    if (isList(value)) return value.map((item) => sized(item, partOf(type, true)));
    if (value instanceof Tensor) {
      const shape = value.shape.map((size) => (typeof size === 'string' ? (sizes.get(size) as Num) : size));
      const elements = isConstant(type) && isList(value.value) ? value.value : undefined;
      return new Tensor(value.dataType, shape, { value: elements?.map((element) => sized(element, NUMBER)) });
    }
    return typeof value === 'string' && wantsNumber(type) ? (sizes.get(value) ?? value) : (value as Value);
  };
  const typeOf = (name: string): ParameterType | undefined => parameters.find((each) => each.name === name)?.type;
  return { op: call.op, args: new Map([...call.args].map(([name, value]) => [name, sized(value, typeOf(name))])) };
}

/** Binds the arguments symbolically and fills in the defaults. The call must already match the signature. */
export function bindNamed(path: Path, { parameters }: Operator, call: Call<Dimension>, variables: SizeTerms): Bindings {
  const { strings } = path.store;
  const symbolic = (value: Value<Dimension>, type: ParameterType | undefined): Symbolic => {
    if (isList(value)) return listOf(value.map((item) => symbolic(item, partOf(type, true))));
    if (value instanceof Tensor) {
      const shape = listOf(value.shape.map((size) => symbolic(size, NUMBER)));
      const code = strings.codeOf(value.dataType);
      if (!isConstant(type) || value.value === undefined) return { kind: 'tensor', type: constant(code), shape };
      const list = symbolic(value.value, { kind: 'list', item: NUMBER }) as List;
      const [, largest] = elementRange(strings.formatOf(code));
      path.assume(everyItem(list, (element) => atMost((element as Scalar).term, constant(largest))));
      return { kind: 'tensor', type: constant(code), shape, elements: { list } };
    }
    if (typeof value !== 'string' || !wantsNumber(type))
      return fromValue(converted(value as Value, type ?? NUMBER), strings);
    const variable = variables.get(value) as Term;
    const part = partOf(type, false);
    if (part?.kind === 'uint' || part?.kind === 'int') path.assume(atMost(variable, constant(rangeOf(part)[1])));
    return numberOf(variable);
  };
  const args = new Map<string, Binding>();
  for (const { name, type, default: usual } of parameters) {
    const value = call.args.get(name) ?? usual;
    if (value !== undefined) args.set(name, always(symbolic(value, type)));
  }
  return args;
}
