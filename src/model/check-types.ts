import type { Span } from '../base/source.js';
import { BUILTINS } from './builtins.js';
import type { Expression, ExpressionOf, Routine, Step, StepOf } from './steps.js';
import {
  ANY_LIST,
  BOOL,
  fits,
  isRanged,
  itemOf,
  listDepth,
  listOf,
  MAX_LIST_DEPTH,
  NUMBER,
  rangedLike,
  TENSOR,
  TEXT,
  type Type,
  UNKNOWN,
  unify,
} from './types.js';
import { impossibleText, typeOfBuiltin, typeOfLiteral, typeOfMember, typeOfOperator } from './typing.js';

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

/** Finds values of the wrong type without running anything. */
export class TypeChecker {
  private faults = 0;

  constructor(
    private readonly variables: Map<string, Type>,
    private readonly context: TypeContext,
  ) {}

  /** Checks the steps, and returns the type of their result. */
  steps(steps: readonly Step[], wanted: Type = UNKNOWN): Type {
    let result = UNKNOWN;
    for (const step of steps) {
      if (step.kind === 'require') this.expect(step.test, BOOL);
      else if (step.kind === 'return') result = this.check(step.value, wanted);
      else if (step.kind === 'unpack') this.unpack(step);
      else if (step.kind === 'assign' && step.target.kind === 'name') {
        this.variables.set(step.target.name, this.typeOf(step.value));
      }
    }
    return result;
  }

  private unpack({ names, value }: StepOf<'unpack'>): void {
    const item = itemOf(this.check(value, ANY_LIST));
    if (value.kind === 'list' && value.items.length !== names.length) {
      this.fail({ kind: 'wrongLength', node: value, names: names.length, items: value.items.length });
    }
    for (const name of names) this.variables.set(name, item);
  }

  private fail(fault: TypeFault): Type {
    this.faults++;
    this.context.report(fault);
    return UNKNOWN;
  }

  /**
   * Checks a value that will be inspected, and so must not hold a `between` size. The prover relies on this, as it
   * evaluates only one end of a `between` at a time.
   */
  expect(node: Expression, wanted: Type, callee?: string): Type {
    const found = this.check(node, wanted, callee);
    return isRanged(found) ? this.fail({ kind: 'ranged', node }) : found;
  }

  private check(node: Expression, wanted: Type, callee?: string): Type {
    const found = this.typeOf(node);
    return fits(found, wanted) ? found : this.fail({ kind: 'misfit', node, found, wanted, callee });
  }

  typeOf(node: Expression): Type {
    switch (node.kind) {
      case 'literal':
        return typeOfLiteral(node.value);
      case 'name':
        return this.variables.get(node.name) ?? UNKNOWN;
      case 'list':
        return this.listOf(
          node.items.reduce((type, item) => unify(type, this.check(item, type)), UNKNOWN),
          node,
        );
      case 'member':
        return this.member(node);
      case 'index': {
        const list = this.check(node.list, ANY_LIST);
        this.expect(node.index, NUMBER);
        return itemOf(list);
      }
      case 'unary': {
        const type = node.operator === 'not' ? BOOL : NUMBER;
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
        const args = node.args.map((arg) => this.typeOf(arg));
        return this.context.resultOf?.(node.routine, args, node.span) ?? UNKNOWN;
      }
      case 'given':
        return BOOL;
      default:
        return UNKNOWN;
    }
  }

  private member({ tensor, member }: ExpressionOf<'member'>): Type {
    const found = member === 'rank' || member === 'type' ? this.check(tensor, TENSOR) : this.expect(tensor, TENSOR);
    const isConstant = found.kind === 'unknown' || (found.kind === 'tensor' && found.constant);
    if (member === 'value' && !isConstant) return this.fail({ kind: 'notConstant', node: tensor });
    return typeOfMember(member, this.context.dataTypes);
  }

  private listOf(item: Type, node: Expression): Type {
    return listDepth(item) < MAX_LIST_DEPTH ? listOf(item) : this.fail({ kind: 'tooDeep', node });
  }

  private binary({ operator, left, right }: ExpressionOf<'binary'>): Type {
    if (operator === '==' || operator === '!=' || operator === 'in') {
      const a = this.expect(left, UNKNOWN);
      const b = this.expect(right, operator === 'in' ? listOf(a) : a);
      const others = operator === 'in' && right.kind === 'list' ? right.items : [right];
      for (const other of others) this.checkSpelling(other, a);
      if (right.kind !== 'literal') this.checkSpelling(left, operator === 'in' ? itemOf(b) : b);
      return BOOL;
    }
    const before = this.faults;
    const type = typeOfOperator(operator, [left, right], (operand, wanted) => this.expect(operand, wanted));
    // After an error in an operand the result's type is unknown, since `a + b` on lists may have meant `concat`.
    return type.kind === 'number' && this.faults > before ? UNKNOWN : type;
  }

  /** Reports a string literal that is compared with a value that can never equal it, since that is probably a typo. */
  private checkSpelling(node: Expression, other: Type): void {
    if (node.kind === 'literal' && node.implied) return;
    const impossible = impossibleText(node, other);
    if (impossible) this.fail({ kind: 'impossibleText', node, ...impossible });
  }

  private conditional({ test, ifTrue, ifFalse }: ExpressionOf<'conditional'>): Type {
    this.expect(test, BOOL);
    const a = this.typeOf(ifTrue);
    const b = this.typeOf(ifFalse);
    if (fits(a, b)) return unify(a, b);
    const [single, list] = a.kind === 'list' ? [b, a] : [a, b];
    // The branches may be a tensor and a list of tensors, because an operator may return one output or several.
    if (single.kind === 'tensor' && fits(list, listOf(TENSOR)))
      return rangedLike({ kind: 'either', single, item: TENSOR }, a, b);
    return this.fail({ kind: 'unlikeBranches', node: ifFalse, ifTrue: a, ifFalse: b });
  }

  private comprehension(node: ExpressionOf<'comprehension'>): Type {
    const { list, variable, filter, item } = node;
    const hidden = this.variables.get(variable);
    this.variables.set(variable, itemOf(this.check(list, ANY_LIST)));
    if (filter) this.expect(filter, BOOL);
    const type = this.typeOf(item);
    this.variables.set(variable, hidden ?? UNKNOWN);
    return this.listOf(type, node);
  }

  private builtin({ name, args }: ExpressionOf<'builtin'>): Type {
    return typeOfBuiltin(name, args, (node, wanted) => {
      const onlyMoves = !BUILTINS[name].inspects && wanted !== NUMBER;
      const found = onlyMoves ? this.check(node, wanted, name) : this.expect(node, wanted, name);
      const texts = wanted === TEXT && found.kind === 'text' ? found.values : [];
      const text = texts?.find((value) => !this.context.dataTypes.includes(value));
      if (text !== undefined) this.fail({ kind: 'noDataType', node, text });
      return found;
    });
  }
}

/** Whether a formula has the wanted type and no type errors. It must not call a shared function. */
export function hasType(
  node: Expression,
  wanted: Type,
  variables: Map<string, Type>,
  dataTypes: readonly string[],
): boolean {
  const faults: TypeFault[] = [];
  new TypeChecker(variables, { dataTypes, report: (fault) => faults.push(fault) }).expect(node, wanted);
  return faults.length === 0;
}
