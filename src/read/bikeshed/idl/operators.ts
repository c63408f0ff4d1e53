import type { IDLTypeDescription, ValueDescription } from 'webidl2';
import { parseNumber } from '../../../base/number.js';
import type { Operator, Parameter, ParameterType } from '../../../model/specification.js';
import type { Value } from '../../../model/value.js';
import { type Api, itemName, takes } from './api.js';
import { type Declarations, type Field, lineageOf, type Method, membersOf } from './declarations.js';

const PRIMITIVES: readonly (readonly [RegExp, ParameterType])[] = [
  [/^(unsigned .*|octet)$/, { kind: 'uint' }],
  [/^(byte|short|long|long long|bigint)$/, { kind: 'int' }],
  [/^(unrestricted )?(float|double)$/, { kind: 'float' }],
  [/^boolean$/, { kind: 'bool' }],
  [/^((DOM|USV|Byte)String|any|object)$/, { kind: 'string' }],
];

/** Stands for a type that says nothing about shapes, such as a buffer or a callback. */
const OPAQUE: ParameterType = { kind: 'string' };

/** Typedefs may form a cycle. */
const MAX_TYPE_DEPTH = 8;

function unionOf(types: readonly ParameterType[]): ParameterType {
  const all = types.flatMap((type) => (type.kind === 'union' ? type.members : [type]));
  const single = all.find(({ kind }) => kind === 'float') ?? all.find(({ kind }) => kind !== 'list');
  const list = all.find(({ kind }) => kind === 'list');
  return single && list ? { kind: 'union', members: [single, list] } : (single ?? list ?? OPAQUE);
}

function typeOf(type: IDLTypeDescription, idl: Declarations, api: Api, depth = 0): ParameterType {
  const inner = (each: IDLTypeDescription): ParameterType => typeOf(each, idl, api, depth + 1);
  const { idlType: name, generic } = type;
  if (depth > MAX_TYPE_DEPTH) return OPAQUE;
  if (typeof name !== 'string') {
    if (type.union) return unionOf(name.map(inner));
    return name[0] && generic !== 'record' && generic !== 'Promise' ? { kind: 'list', item: inner(name[0]) } : OPAQUE;
  }
  if (name === api.tensor) return { kind: 'tensor' };
  if (name === api.dataTypeEnum) return { kind: 'dataType' };
  const values = idl.enums.get(name);
  if (values) return { kind: 'enum', values };
  const meaning = idl.typedefs.get(name);
  return meaning ? inner(meaning) : (PRIMITIVES.find(([pattern]) => pattern.test(name))?.[1] ?? OPAQUE);
}

function defaultOf(value: ValueDescription | undefined): Value | undefined {
  switch (value?.type) {
    case 'string':
    case 'boolean':
      return value.value;
    case 'number': {
      const octal = /^(-?)0([0-7]+)$/.exec(value.value);
      if (octal) return Number.parseInt(`${octal[1]}${octal[2]}`, 8);
      return /x/i.test(value.value) ? Number.parseInt(value.value, 16) : parseNumber(value.value);
    }
    case 'Infinity':
      return value.negative ? -Infinity : Infinity;
    case 'sequence':
      return [];
    default:
      return undefined;
  }
}

function parameterOf(field: Field, inOptions: boolean, idl: Declarations, api: Api): Parameter {
  const { name, span, optional } = field;
  const value = defaultOf(field.default);
  let type = typeOf(field.type, idl, api);
  // A default shows what a misspelt type was meant to be.
  if (type === OPAQUE && field.default?.type === 'boolean') type = { kind: 'bool' };
  if (type === OPAQUE && field.default?.type === 'number') type = { kind: 'float' };
  return { name, span, type, optional, inOptions, ...(value !== undefined && { default: value }) };
}

export function isPrimitive(name: string): boolean {
  return PRIMITIVES.some(([pattern]) => pattern.test(name));
}

export function readOperator({ name, span, args }: Method, idl: Declarations, api: Api): Operator {
  const last = args.at(-1);
  const dictionary = last?.type.idlType;
  const hasOptions =
    last && typeof dictionary === 'string' && (idl.dictionaries.has(dictionary) || last.default?.type === 'dictionary');
  const positional = hasOptions ? args.slice(0, -1) : args;
  const members = hasOptions ? membersOf(idl, dictionary) : [];
  const parameters = new Map<string, Parameter>();
  for (const field of [...positional, ...members]) {
    if (!parameters.has(field.name)) parameters.set(field.name, parameterOf(field, !args.includes(field), idl, api));
  }
  const lineage = hasOptions ? lineageOf(idl, dictionary) : [];
  const declared = [...parameters.values()].map((parameter) => {
    const owner = parameter.inOptions && lineage.find(({ members }) => members.has(parameter.name));
    return owner ? { ...parameter, dictionary: owner.name } : parameter;
  });
  const options = hasOptions ? { options: { name: last.name, dictionary } } : {};
  return { name, span, parameters: declared, ...options };
}

/** An operator returns tensors, and takes one or has a table. Of overloads, the longest stands for all. */
export function operatorMethods(api: Api, withTables: ReadonlySet<string>): Map<string, Method> {
  const methods = [...api.methods].flatMap(([name, overloads]) =>
    overloads
      .filter((method) => withTables.has(name) || takes(method, api.tensor))
      .filter(({ returns }) => itemName(returns) === api.tensor)
      .sort((a, b) => b.args.length - a.args.length)
      .slice(0, 1),
  );
  return new Map(methods.map((method) => [method.name, method]));
}
