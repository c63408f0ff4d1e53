// The typing rules of the operations, and a checker that applies them to a finished tree. The prose reader applies the
// rules to each node as it builds it, since what a pronoun refers to depends on the expected type.
import { isInteger } from '../base/number.js';
import type { Span } from '../base/source.js';
import { BUILTINS, type BuiltinName } from './builtins.js';
import { givesList, isConstant, type Operator, type Parameter } from './specification.js';
import {
  type BinaryOperator,
  type Expression,
  type ExpressionOf,
  type Member,
  type Routine,
  type Step,
  type StepOf,
  usesBetween,
} from './steps.js';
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
  if (name === 'tensor' && args.length === 3) return { kind: 'tensor', constant: true };
  if (gives !== 'alike') return name === 'tensor' ? types.rangedLike(gives, ...found) : gives;
  return (takesOneList ? found.map(types.itemOf) : found).every(types.isWhole) ? types.INTEGER : types.NUMBER;
}

/** If `node` is a string literal that no value of `type` can equal, returns it with the values that are possible. */
export function impossibleText(node: Expression, type: Type): { text: string; values: readonly string[] } | undefined {
  if (node.kind !== 'literal' || typeof node.value !== 'string' || type.kind !== 'text') return undefined;
  return type.values && !type.values.includes(node.value) ? { text: node.value, values: type.values } : undefined;
}

/** A type error as plain data. The YAML reader and the document reader each word their own messages for it. */
export type TypeFault = { readonly node: Expression } & (
  | { readonly kind: 'misfit'; readonly found: Type; readonly wanted: Type; readonly callee?: string }
  | { readonly kind: 'unlikeBranches'; readonly ifTrue: Type; readonly ifFalse: Type }
  | { readonly kind: 'wrongLength'; readonly names: number; readonly items: number }
  | { readonly kind: 'impossibleText'; readonly text: string; readonly values: readonly string[] }
  | { readonly kind: 'noDataType'; readonly text: string }
  | { readonly kind: 'tooDeep' | 'notConstant' | 'ranged' }
);

interface TypeContext {
  readonly dataTypes: readonly string[];
  report(fault: TypeFault): void;
  /** Infers a shared function's result type for arguments of these types. */
  resultOf?(routine: Routine, args: readonly Type[], call: Span): Type;
}

function hasElements(type: Type): boolean {
  return type.kind === 'unknown' || (type.kind === 'tensor' && type.constant === true);
}

/** Finds values of the wrong type without running anything. */
export class TypeChecker {
  private faults = 0;

  constructor(
    private readonly variables: Map<string, Type>,
    private readonly context: TypeContext,
  ) {}

  /** Checks the steps, and returns the type of their result. */
  steps(steps: readonly Step[], wanted: Type = types.UNKNOWN): Type {
    let result = types.UNKNOWN;
    for (const step of steps) {
      if (step.kind === 'require') this.expect(step.test, types.BOOL);
      else if (step.kind === 'return') result = this.check(step.value, wanted);
      else if (step.kind === 'unpack') this.unpack(step);
      else if (step.kind === 'assign' && step.target.kind === 'name') {
        this.variables.set(step.target.name, this.typeOf(step.value));
      }
    }
    return result;
  }

  private unpack({ names, value }: StepOf<'unpack'>): void {
    const item = types.itemOf(this.check(value, types.ANY_LIST));
    if (value.kind === 'list' && value.items.length !== names.length) {
      this.fail({ kind: 'wrongLength', node: value, names: names.length, items: value.items.length });
    }
    for (const name of names) this.variables.set(name, item);
  }

  private fail(fault: TypeFault): Type {
    this.faults++;
    this.context.report(fault);
    return types.UNKNOWN;
  }

  /**
   * Checks a value that will be inspected, and so must not hold a `between` size. The prover relies on this, as it
   * evaluates only one end of a `between` at a time.
   */
  expect(node: Expression, wanted: Type, callee?: string): Type {
    const found = this.check(node, wanted, callee);
    return types.isRanged(found) ? this.fail({ kind: 'ranged', node }) : found;
  }

  private check(node: Expression, wanted: Type, callee?: string): Type {
    const found = this.typeOf(node);
    return types.fits(found, wanted) ? found : this.fail({ kind: 'misfit', node, found, wanted, callee });
  }

  typeOf(node: Expression): Type {
    switch (node.kind) {
      case 'literal':
        return typeOfLiteral(node.value);
      case 'name':
        return this.variables.get(node.name) ?? types.UNKNOWN;
      case 'list':
        return this.listOf(
          node.items.reduce((type, item) => types.unify(type, this.check(item, type)), types.UNKNOWN),
          node,
        );
      case 'member':
        return this.member(node);
      case 'index': {
        const list = this.check(node.list, types.ANY_LIST);
        this.expect(node.index, types.NUMBER);
        return types.itemOf(list);
      }
      case 'unary': {
        const type = node.operator === 'not' ? types.BOOL : types.NUMBER;
        this.expect(node.operand, type);
        return type;
      }
      case 'binary':
        return this.binary(node);
      case 'conditional':
        return this.conditional(node);
      case 'comprehension':
        return this.comprehension(node);
      case 'builtin':
        return this.builtin(node);
      case 'call': {
        if (node.routine.callee) return this.operatorCall(node, node.routine.callee);
        const args = node.args.map((arg) => this.typeOf(arg));
        return this.context.resultOf?.(node.routine, args, node.span) ?? types.UNKNOWN;
      }
      case 'given':
        return types.BOOL;
      default:
        return types.UNKNOWN;
    }
  }

  private operatorCall({ routine, args }: ExpressionOf<'call'>, callee: Operator): Type {
    for (const [at, { type }] of callee.parameters.entries()) {
      const node = args[at] as Expression;
      const wanted = types.typeOfParameter(type, this.context.dataTypes);
      const found = this.expect(node, wanted, routine.name);
      for (const item of node.kind === 'list' ? node.items : [node]) this.checkSpelling(item, types.innermost(wanted));
      if (isConstant(type) && !hasElements(types.innermost(found))) this.fail({ kind: 'notConstant', node });
    }
    const isList = givesList(callee);
    const result = isList === undefined ? types.OUTPUTS : isList ? types.listOf(types.TENSOR) : types.TENSOR;
    return usesBetween(routine.body) ? types.rangedLike(result, types.DATA_SIZE) : result;
  }

  private member({ tensor, member }: ExpressionOf<'member'>): Type {
    const found =
      member === 'rank' || member === 'type' ? this.check(tensor, types.TENSOR) : this.expect(tensor, types.TENSOR);
    if (member === 'value' && !hasElements(found)) return this.fail({ kind: 'notConstant', node: tensor });
    return typeOfMember(member, this.context.dataTypes);
  }

  private listOf(item: Type, node: Expression): Type {
    return types.listDepth(item) < types.MAX_LIST_DEPTH ? types.listOf(item) : this.fail({ kind: 'tooDeep', node });
  }

  private binary({ operator, left, right }: ExpressionOf<'binary'>): Type {
    if (operator === '==' || operator === '!=' || operator === 'in') {
      const a = this.expect(left, types.UNKNOWN);
      const b = this.expect(right, operator === 'in' ? types.listOf(a) : a);
      const others = operator === 'in' && right.kind === 'list' ? right.items : [right];
      for (const other of others) this.checkSpelling(other, a);
      if (right.kind !== 'literal') this.checkSpelling(left, operator === 'in' ? types.itemOf(b) : b);
      return types.BOOL;
    }
    const before = this.faults;
    const type = typeOfOperator(operator, [left, right], (operand, wanted) => this.expect(operand, wanted));
    // After an error in an operand the result's type is unknown, since `a + b` on lists may have meant `concat`.
    return type.kind === 'number' && this.faults > before ? types.UNKNOWN : type;
  }

  /** Reports a string literal that is compared with a value that can never equal it, since that is probably a typo. */
  private checkSpelling(node: Expression, other: Type): void {
    if (node.kind === 'literal' && node.implied) return;
    const impossible = impossibleText(node, other);
    if (impossible) this.fail({ kind: 'impossibleText', node, ...impossible });
  }

  private conditional({ test, ifTrue, ifFalse }: ExpressionOf<'conditional'>): Type {
    this.expect(test, types.BOOL);
    const a = this.typeOf(ifTrue);
    const b = this.typeOf(ifFalse);
    if (types.fits(a, b)) return types.unify(a, b);
    const [single, list] = a.kind === 'list' ? [b, a] : [a, b];
    // The branches may be a tensor and a list of tensors, because an operator may return one output or several.
    if (single.kind === 'tensor' && types.fits(list, types.listOf(types.TENSOR)))
      return types.rangedLike({ kind: 'either', single, item: types.TENSOR }, a, b);
    return this.fail({ kind: 'unlikeBranches', node: ifFalse, ifTrue: a, ifFalse: b });
  }

  private comprehension(node: ExpressionOf<'comprehension'>): Type {
    const { list, variable, filter, item } = node;
    const hidden = this.variables.get(variable);
    this.variables.set(variable, types.itemOf(this.check(list, types.ANY_LIST)));
    if (filter) this.expect(filter, types.BOOL);
    const type = this.typeOf(item);
    this.variables.set(variable, hidden ?? types.UNKNOWN);
    return this.listOf(type, node);
  }

  private builtin({ name, args }: ExpressionOf<'builtin'>): Type {
    return typeOfBuiltin(name, args, (node, wanted) => {
      const onlyMoves =
        !BUILTINS[name].inspects && wanted !== types.NUMBER && !(name === 'tensor' && args.length === 3);
      const found = onlyMoves ? this.check(node, wanted, name) : this.expect(node, wanted, name);
      const texts = wanted === types.TEXT && found.kind === 'text' ? found.values : [];
      const text = texts?.find((value) => !this.context.dataTypes.includes(value));
      if (text !== undefined) this.fail({ kind: 'noDataType', node, text });
      return found;
    });
  }
}

/** Whether a formula of the `parameters` has the wanted type and no type errors. It must not call a shared function. */
export function hasType(
  node: Expression,
  wanted: Type,
  parameters: Iterable<Pick<Parameter, 'name' | 'type'>>,
  dataTypes: readonly string[],
): boolean {
  const variables = new Map([...parameters].map(({ name, type }) => [name, types.typeOfParameter(type, dataTypes)]));
  const faults: TypeFault[] = [];
  new TypeChecker(variables, { dataTypes, report: (fault) => faults.push(fault) }).expect(node, wanted);
  return faults.length === 0;
}
