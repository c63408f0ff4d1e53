// The typing rules of the operations. check-types.ts applies them to a finished tree. The prose reader applies them to
// each node as it builds it, since what a pronoun refers to depends on the expected type.
import { isInteger } from '../base/number.js';
import { BUILTINS, type BuiltinName } from './builtins.js';
import type { BinaryOperator, Expression, ExpressionOf, Member } from './steps.js';
import type { Type } from './types.js';
import * as types from './types.js';

/** Checks an operand against the wanted type, and returns the operand's actual type. */
export type Expect<Operand> = (operand: Operand, wanted: Type) => Type;

export function typeOfLiteral(value: ExpressionOf<'literal'>['value']): Type {
  if (typeof value === 'string') return { kind: 'text', values: [value] };
  if (typeof value === 'boolean') return types.BOOL;
  return isInteger(value) ? types.INTEGER : types.NUMBER;
}

export function typeOfMember(member: Member, dataTypes: readonly string[]): Type {
  if (member === 'type') return { kind: 'text', values: dataTypes };
  if (member === 'value') return types.NUMBERS;
  return member === 'shape' ? types.SHAPE : types.INTEGER;
}

/** Types an arithmetic, ordering or logical operator. `==`, `!=` and `in` take any type, so the caller handles them. */
export function typeOfOperator<Operand>(
  operator: BinaryOperator,
  operands: readonly Operand[],
  expect: Expect<Operand>,
): Type {
  const wanted = operator === 'and' || operator === 'or' ? types.BOOL : types.NUMBER;
  const found = operands.map((operand) => expect(operand, wanted));
  if (!'+-*/%'.includes(operator)) return types.BOOL;
  return operator !== '/' && found.every(types.isWhole) ? types.INTEGER : types.NUMBER;
}

export function typeOfBuiltin<Operand>(name: BuiltinName, args: readonly Operand[], expect: Expect<Operand>): Type {
  const { takes, gives } = BUILTINS[name];
  const takesOneList = gives === 'alike' && args.length === 1;
  let item: Type | undefined;
  const found = args.map((arg, index) => {
    const wanted = takesOneList ? types.NUMBERS : (takes[Math.min(index, takes.length - 1)] as Type);
    if (wanted !== types.ANY_LIST) return expect(arg, wanted);
    const list = expect(arg, types.listOf(item ?? types.UNKNOWN));
    item = item ? types.unify(item, types.itemOf(list)) : types.itemOf(list);
    return list;
  });
  if (gives === 'allItems' || gives === 'someItems') return types.listOf(item ?? types.UNKNOWN);
  if (gives === 'copies') return types.listOf(found[0] ?? types.UNKNOWN);
  if (gives !== 'alike') return name === 'tensor' ? types.rangedLike(gives, ...found) : gives;
  return (takesOneList ? found.map(types.itemOf) : found).every(types.isWhole) ? types.INTEGER : types.NUMBER;
}

/** If `node` is a string literal that no value of `type` can equal, returns it with the values that are possible. */
export function impossibleText(node: Expression, type: Type): { text: string; values: readonly string[] } | undefined {
  if (node.kind !== 'literal' || typeof node.value !== 'string' || type.kind !== 'text') return undefined;
  return type.values && !type.values.includes(node.value) ? { text: node.value, values: type.values } : undefined;
}
