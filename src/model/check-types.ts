// The typing rules of the operations, and a checker that applies them to a finished tree. The prose reader applies the
// rules to each node as it builds it, since what a pronoun refers to depends on the expected type.

import { remember } from '../base/collections.js';
import { isInteger } from '../base/number.js';
import { textOf } from '../base/source.js';
import { counted, listed } from '../base/wording.js';
import { addUnknown, type Details, type Finding, newFinding, type Problems } from '../findings/finding.js';
import type { RuleId } from '../findings/registry.js';
import { BUILTINS, type BuiltinName } from './builtins.js';
import { givesList, isConstant, type Operator, type Parameter } from './specification.js';
import type { BinaryOperator, Expression, ExpressionOf, Member, Routine, Step, StepOf } from './steps.js';
import { usesBetween } from './steps.js';
import * as types from './types.js';
import { describe, type Type } from './types.js';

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
export function typeOfOperator<Operand>(operator: BinaryOperator, operands: Operand[], expect: Expect<Operand>): Type {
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

type Instance = { readonly type: Type; readonly cause?: Finding };

/** What the checkers of one specification share. */
export interface TypeContext {
  readonly dataTypes: readonly string[];
  /** Parameters have no declared types, so a shared function is checked once for each combination of argument types. */
  readonly instances: Map<string, Instance>;
  /** Receives the type of each expression. In a shared function, that is its type in the first call. */
  readonly inferred?: Map<Expression, Type>;
}

function quoted({ span }: Expression): string {
  const text = textOf(span).replace(/\s+/g, ' ');
  return text.length > 40 ? 'this' : `\`${text}\``;
}

function advice(found: Type, wanted: Type): string {
  if (found.kind === 'tensor' && wanted.kind === 'list') return ' Add `.shape` for its dimensions.';
  if (found.kind === 'tensor' && wanted.kind === 'text') return ' Add `.type` for its data type.';
  if (found.kind === 'tensor' && wanted.kind === 'number') return ' Add `.rank` or `.size` for a number.';
  if (found.kind === 'list' && wanted.kind === 'tensor')
    return ' Take one item with `[0]`, or build one with `tensor`.';
  if (found.kind === 'list' && wanted.kind === 'bool') return ' Put it in `all(…)` or `any(…)`.';
  if (wanted.kind === 'list' && types.fits(found, wanted.item)) return ' Put it in square brackets to make a list.';
  return '';
}

/** Finds values of the wrong type without running anything. */
export class TypeChecker {
  constructor(
    private readonly variables: Map<string, Type>,
    private readonly context: TypeContext,
    private readonly problems: Problems = [],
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
      const message = `${counted(names.length, 'name')} cannot take a list of ${counted(value.items.length, 'item')}.`;
      this.fail('step-fault', value, message);
    }
    for (const name of names) this.variables.set(name, item);
  }

  private fail(rule: RuleId, { span }: Expression, message: string, details?: Details): Type {
    this.problems.push(newFinding(rule, span, message, details));
    return types.UNKNOWN;
  }

  /**
   * Checks a value that will be inspected, and so must not hold a `between` size. The prover relies on this, as it
   * evaluates only one end of a `between` at a time.
   */
  expect(node: Expression, wanted: Type, callee?: string): Type {
    const found = this.check(node, wanted, callee);
    if (!types.isRanged(found)) return found;
    const message = `${quoted(node).replace(/^t/, 'T')} holds a size that depends on the data, which can only go into an output's shape. Compute and compare the ends first, and then give them to \`between\`.`;
    return this.fail('step-fault', node, message);
  }

  private check(node: Expression, wanted: Type, callee?: string): Type {
    const found = this.typeOf(node);
    if (types.fits(found, wanted)) return found;
    const needs = callee ? `\`${callee}\` needs ${describe(wanted)} here` : `Expected ${describe(wanted)}`;
    const message = `${needs}, but ${quoted(node)} is ${describe(found)}.${advice(found, wanted)}`;
    return this.fail(callee ? 'wrong-arguments' : 'step-fault', node, message);
  }

  typeOf(node: Expression): Type {
    const type = this.infer(node);
    if (this.context.inferred) remember(this.context.inferred, node, () => type);
    return type;
  }

  private infer(node: Expression): Type {
    switch (node.kind) {
      case 'literal':
        return typeOfLiteral(node.value);
      case 'name':
        return this.variables.get(node.name) ?? types.UNKNOWN;
      case 'list': {
        const item = node.items.reduce((type, each) => types.unify(type, this.check(each, type)), types.UNKNOWN);
        return this.listOf(item, node);
      }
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
      case 'call':
        return node.routine.callee ? this.operatorCall(node, node.routine.callee) : this.functionCall(node);
      case 'given':
        return types.BOOL;
      default:
        return types.UNKNOWN;
    }
  }

  private functionCall(call: ExpressionOf<'call'>): Type {
    const { routine } = call;
    const args = call.args.map((arg) => this.typeOf(arg));
    const { type, cause } = instanceOf(routine, args, this.context);
    if (!cause) return type;
    const message = `\`${routine.name}\` cannot take these arguments. ${cause.message}`;
    const related = [{ span: cause.span, message: `in ${routine.name}` }, ...(cause.related ?? [])];
    return this.fail('wrong-arguments', call, message, { related });
  }

  private operatorCall({ routine, args }: ExpressionOf<'call'>, callee: Operator): Type {
    for (const [at, { type }] of callee.parameters.entries()) {
      const node = args[at] as Expression;
      const wanted = types.typeOfParameter(type, this.context.dataTypes);
      const found = this.expect(node, wanted, routine.name);
      for (const item of node.kind === 'list' ? node.items : [node]) this.checkSpelling(item, types.innermost(wanted));
      if (isConstant(type)) this.elementsOf(node, types.innermost(found));
    }
    const isList = givesList(callee);
    const result = isList === undefined ? types.OUTPUTS : isList ? types.listOf(types.TENSOR) : types.TENSOR;
    return usesBetween(routine.body) ? types.rangedLike(result, types.DATA_SIZE) : result;
  }

  private member({ tensor, member }: ExpressionOf<'member'>): Type {
    const found =
      member === 'rank' || member === 'type' ? this.check(tensor, types.TENSOR) : this.expect(tensor, types.TENSOR);
    return member === 'value' ? this.elementsOf(tensor, found) : typeOfMember(member, this.context.dataTypes);
  }

  private elementsOf(node: Expression, type: Type): Type {
    if (type.kind === 'unknown' || (type.kind === 'tensor' && type.constant)) return types.NUMBERS;
    const message = `Only a constant input has a \`value\`, and ${quoted(node)} may be another tensor. Write \`constant: true\` on the input.`;
    return this.fail('unknown-name', node, message);
  }

  private listOf(item: Type, node: Expression): Type {
    if (types.listDepth(item) < types.MAX_LIST_DEPTH) return types.listOf(item);
    const message = `Lists nest deeper here than the limit of ${types.MAX_LIST_DEPTH}. Flatten them.`;
    return this.fail('input-limit', node, message);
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
    const before = this.problems.length;
    const type = typeOfOperator(operator, [left, right], (operand, wanted) => this.expect(operand, wanted));
    // After an error in an operand the result's type is unknown, since `a + b` on lists may have meant `concat`.
    return type.kind === 'number' && this.problems.length > before ? types.UNKNOWN : type;
  }

  /** Reports a string literal that is compared with a value that can never equal it, since that is probably a typo. */
  private checkSpelling(node: Expression, other: Type): void {
    const impossible = node.kind === 'literal' && !node.implied && impossibleText(node, other);
    if (!impossible) return;
    const { text, values } = impossible;
    const message = `${quoted(node)} is compared with a value that can only be ${listed(values)}.`;
    addUnknown(this.problems, { text, span: node.span }, message, values);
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
    const message = `\`then\` gives ${describe(a)}, but \`else\` gives ${describe(b)}. Make them the same kind.`;
    return this.fail('step-fault', ifFalse, message);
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
    const { dataTypes } = this.context;
    return typeOfBuiltin(name, args, (node, wanted) => {
      const onlyMoves =
        !BUILTINS[name].inspects && wanted !== types.NUMBER && !(name === 'tensor' && args.length === 3);
      const found = onlyMoves ? this.check(node, wanted, name) : this.expect(node, wanted, name);
      const texts = wanted === types.TEXT && found.kind === 'text' ? found.values : [];
      const text = texts?.find((value) => !dataTypes.includes(value));
      if (text === undefined) return found;
      const hint = ` The data types are ${listed(dataTypes, 'and')}.`;
      addUnknown(this.problems, { text, span: node.span }, `\`${text}\` is not a data type.`, dataTypes, hint);
      return found;
    });
  }
}

/** Checks a shared function for arguments of these types. It gives the type of the result, and the first error. */
export function instanceOf(routine: Routine, args: readonly Type[], context: TypeContext): Instance {
  const given = args.map(types.widen);
  return remember(context.instances, routine.name + JSON.stringify(given), () => {
    const variables = new Map(routine.parameters.map((name, at) => [name, given[at] ?? types.UNKNOWN]));
    const causes: Problems = [];
    return { type: new TypeChecker(variables, context, causes).steps(routine.body), cause: causes[0] };
  });
}

/** Whether a formula of the `parameters` has the wanted type and no type errors. */
export function hasType(
  node: Expression,
  wanted: Type,
  parameters: Iterable<Pick<Parameter, 'name' | 'type'>>,
  dataTypes: readonly string[],
): boolean {
  const variables = new Map([...parameters].map(({ name, type }) => [name, types.typeOfParameter(type, dataTypes)]));
  const problems: Problems = [];
  new TypeChecker(variables, { dataTypes, instances: new Map() }, problems).expect(node, wanted);
  return problems.length === 0;
}
