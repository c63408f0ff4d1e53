// Converts WebIDL types and default values to optable's parameter types and values.
import type { IDLTypeDescription, ValueDescription } from 'webidl2';
import { isNum, type Num, parseNumber } from '../../../base/number.js';
import { type IntegerType, isInRange, type ParameterType } from '../../../model/specification.js';
import type { Value } from '../../../model/value.js';
import type { Api } from './api.js';
import { type Declarations, type Field, printType } from './declarations.js';

const INTEGER_BITS = new Map(Object.entries({ byte: 8, octet: 8, short: 16, long: 32, 'long long': 64 }));
const FLOAT = /^(unrestricted )?(float|double)$/;
const STRING = /^(DOM|USV|Byte|CSSOM)String$/;
const OTHER_PRIMITIVE = /^(boolean|bigint|any|object|symbol|undefined)$/;
const LISTS = ['sequence', 'FrozenArray', 'ObservableArray'];

/** A placeholder for a type that cannot affect shapes, such as a buffer or a callback. */
const OPAQUE: ParameterType = { kind: 'string' };

/** `missing` has the values that WebIDL allows but `type` cannot represent, as phrases that complete "It may be …". */
type Modelled = Readonly<{ type: ParameterType; missing: readonly string[] }>;

export function bitsOf(name: string): number | undefined {
  return INTEGER_BITS.get(name.replace('unsigned ', ''));
}

export function isPrimitive(name: string): boolean {
  return bitsOf(name) !== undefined || [FLOAT, STRING, OTHER_PRIMITIVE].some((pattern) => pattern.test(name));
}

function integerType(name: string, bits: number, annotations: readonly string[]): IntegerType {
  const kind = name === 'octet' || name.startsWith('unsigned') ? 'uint' : 'int';
  if (annotations.includes('EnforceRange')) return { kind, bits, truncates: true };
  return { kind, bits, converts: annotations.includes('Clamp') ? 'clamp' : 'wrap' };
}

function unionOf(members: readonly Modelled[], written: readonly IDLTypeDescription[]): Modelled {
  const types = members.map(({ type }) => type);
  const list = types.find(({ kind }) => kind === 'list');
  const single =
    types.find(({ kind }) => kind === 'tensor') ??
    types.find(({ kind }) => kind === 'float') ??
    types.find((type) => type !== list && type !== OPAQUE);
  const missing = members.flatMap((member, index) => {
    const name = printType(written[index] as IDLTypeDescription);
    // optable's numbers have unlimited precision, so its float type already includes every bigint.
    if (name === 'bigint' && single?.kind === 'float') return [];
    return member.type === single || member.type === list ? member.missing : [`of the type \`${name}\``];
  });
  return { type: single && list ? { kind: 'union', members: [single, list] } : (single ?? list ?? OPAQUE), missing };
}

/** Flattens nested unions into their members. Any other type gives a list of itself. */
function alternativesOf(type: IDLTypeDescription): IDLTypeDescription[] {
  return type.union ? type.idlType.flatMap(alternativesOf) : [type];
}

export function modelOf(field: Field, idl: Declarations, api: Api): Modelled {
  const named = (name: string): ParameterType | undefined => {
    if (name === api.tensor) return { kind: 'tensor' };
    if (name === api.dataTypeEnum) return { kind: 'dataType' };
    const [values, bits] = [idl.enums.get(name), bitsOf(name)];
    if (values) return { kind: 'enum', values };
    if (bits) return integerType(name, bits, field.annotations);
    if (FLOAT.test(name)) return { kind: 'float', ...(name.startsWith('unrestricted') && { unrestricted: true }) };
    if (STRING.test(name)) return { kind: 'string' };
    return name === 'boolean' ? { kind: 'bool' } : undefined;
  };
  const ofAlternative = (type: IDLTypeDescription): Modelled => {
    const { idlType: inner, generic } = type;
    if (typeof inner !== 'string' && inner[0] && LISTS.includes(generic)) {
      const item = ofType(inner[0]);
      const missing = item.missing.map((value) => `a list with an item that is ${value}`);
      return { type: { kind: 'list', item: item.type, mayBeEmpty: true }, missing };
    }
    const known = typeof inner === 'string' && named(inner);
    if (known) return { type: known, missing: [] };
    return { type: inner === 'bigint' ? { kind: 'int' } : OPAQUE, missing: [`any \`${printType(type)}\``] };
  };
  const ofType = (type: IDLTypeDescription): Modelled => {
    const alternatives = alternativesOf(type);
    const modelled = type.union ? unionOf(alternatives.map(ofAlternative), alternatives) : ofAlternative(type);
    return type.nullable ? { ...modelled, missing: ['null', ...modelled.missing] } : modelled;
  };
  const modelled = ofType(field.resolved);
  if (modelled.type !== OPAQUE || field.resolved.union) return modelled;
  // The type is unknown and may be misspelt, so infer it from the default value.
  if (field.default?.type === 'boolean') return { ...modelled, type: { kind: 'bool' } };
  return field.default?.type === 'number' ? { ...modelled, type: { kind: 'float' } } : modelled;
}

function numberOf(literal: string): Num | undefined {
  const [, sign = '', digits = ''] = /^(-?)(0[0-7]+|0x.+)$/i.exec(literal) ?? [];
  if (!digits) return parseNumber(literal);
  return parseNumber(`${sign}${BigInt(/x/i.test(digits) ? digits : `0o${digits}`)}`);
}

/** Converts a default value. Returns undefined for null, NaN and `{}`, which optable's values cannot represent. */
export function literalValue(literal: ValueDescription | undefined): Value | undefined {
  if (literal?.type === 'string' || literal?.type === 'boolean') return literal.value;
  if (literal?.type === 'number') return numberOf(literal.value);
  if (literal?.type === 'Infinity') return literal.negative ? -Infinity : Infinity;
  return literal?.type === 'sequence' ? [] : undefined;
}

/** Whether a field's default has its type. An enum accepts any string here, and an undeclared type any value. */
export function defaultFits({ resolved, default: literal }: Field, idl: Declarations): boolean {
  if (!literal || (literal.type === 'null' && resolved.nullable)) return true;
  const value = literalValue(literal);
  return alternativesOf(resolved).some(({ idlType: name, generic }) => {
    if (typeof name !== 'string') return literal.type === (generic === 'record' ? 'dictionary' : 'sequence');
    const bits = bitsOf(name);
    if (bits) return isNum(value) && isInRange(value, integerType(name, bits, []));
    if (FLOAT.test(name) || name === 'bigint') {
      return literal.type === 'number' || (/^(Infinity|NaN)$/.test(literal.type) && name.startsWith('unrestricted'));
    }
    if (STRING.test(name) || idl.enums.has(name)) return literal.type === 'string';
    if (name === 'boolean') return literal.type === 'boolean';
    if (idl.dictionaries.has(name)) return literal.type === 'dictionary';
    return !idl.interfaces.has(name);
  });
}
