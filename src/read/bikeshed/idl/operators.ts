import type { IDLTypeDescription } from 'webidl2';
import { firstOfEach } from '../../../base/collections.js';
import type { Operator, Parameter } from '../../../model/specification.js';
import { type Api, itemName } from './api.js';
import { type Declarations, type Field, type Method, membersOf, namesIn } from './declarations.js';
import { defaultFits, literalValue, modelOf } from './types.js';

export function parameterOf(field: Field, idl: Declarations, api: Api): Parameter {
  const { name, span, dictionary } = field;
  const { type } = modelOf(field, idl, api);
  const value = defaultFits(field, idl) ? literalValue(field.default) : undefined;
  // optable's calls have no null, so a nullable argument is treated as optional.
  const optional = field.optional || field.resolved.nullable;
  const parameter = { name, span, type, optional, inOptions: dictionary !== undefined };
  return { ...parameter, ...(value !== undefined && { default: value }), ...(dictionary && { dictionary }) };
}

/** Finds a method's options dictionary, which is its last argument if that has a dictionary type. */
function optionsOf({ args }: Method, idl: Declarations): Operator['options'] {
  const last = args.at(-1);
  const dictionary = last?.resolved.idlType;
  if (!last || typeof dictionary !== 'string') return undefined;
  const isDictionary = idl.dictionaries.has(dictionary) || last.default?.type === 'dictionary';
  return isDictionary ? { name: last.name, dictionary } : undefined;
}

/** Lists a method's positional arguments, followed by the members of its options dictionary. */
export function fieldsOf(method: Method, idl: Declarations): readonly Field[] {
  const options = optionsOf(method, idl);
  return options ? [...method.args.slice(0, -1), ...membersOf(idl, options.dictionary)] : method.args;
}

export function readOperator(method: Method, idl: Declarations, api: Api): Operator {
  const options = optionsOf(method, idl);
  const parameters = firstOfEach(fieldsOf(method, idl), 'name').map((field) => parameterOf(field, idl, api));
  return { name: method.name, span: method.span, parameters, ...(options && { options }) };
}

/** Whether the tensor type occurs anywhere in `type`, such as in a union or in a member of a dictionary. */
export function holdsTensor(type: IDLTypeDescription, idl: Declarations, api: Api): boolean {
  const names = new Set(namesIn(type));
  for (const name of names) {
    for (const inner of membersOf(idl, name).flatMap(({ resolved }) => namesIn(resolved))) names.add(inner);
  }
  return names.has(api.tensor);
}

export function takesTensor({ args }: Method, idl: Declarations, api: Api): boolean {
  return args.some(({ resolved }) => holdsTensor(resolved, idl, api));
}

/**
 * Selects the methods that are operators: they return tensors, and either take a tensor or have a table. Among
 * overloads, the one with the most arguments is chosen.
 */
export function operatorMethods(idl: Declarations, api: Api, withTables: ReadonlySet<string>): Map<string, Method> {
  const methods = [...api.methods].flatMap(([name, overloads]) =>
    overloads
      .filter(({ returns }) => itemName(returns) === api.tensor)
      .filter((method) => withTables.has(name) || takesTensor(method, idl, api))
      .sort((a, b) => b.args.length - a.args.length)
      .slice(0, 1),
  );
  return new Map(methods.map((method) => [method.name, method]));
}
