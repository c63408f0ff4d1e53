import { type Span, textOf } from '../base/source.js';
import { counted, didYouMean, listed } from '../base/wording.js';
import { newFinding, type Problems } from '../findings/finding.js';
import type { RuleId } from '../findings/registry/index.js';
import { signatureOf } from '../model/builtins.js';
import type { Expression, ExpressionOf, Routine, Step, StepOf } from '../model/steps.js';
import {
  ANY_LIST,
  BOOL,
  describe,
  fits,
  itemOf,
  listDepth,
  listOf,
  MAX_LIST_DEPTH,
  NUMBER,
  NUMBERS,
  TENSOR,
  TEXT,
  type Type,
  UNKNOWN,
  unify,
} from '../model/types.js';

export interface TypeContext {
  readonly dataTypes: readonly string[];
  /** What a shared function gives for arguments of these types. */
  resultOf(routine: Routine, args: readonly Type[], call: Span, problems: Problems): Type;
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
  if (wanted.kind === 'list' && fits(found, wanted.item)) return ' Put it in square brackets to make a list.';
  return '';
}

/** Finds values of the wrong kind without running anything. */
export class TypeChecker {
  constructor(
    private readonly variables: Map<string, Type>,
    private readonly context: TypeContext,
    private readonly problems: Problems,
  ) {}

  /** Gives the type of the result. */
  steps(steps: readonly Step[], wanted: Type = UNKNOWN): Type {
    let result = UNKNOWN;
    for (const step of steps) {
      if (step.kind === 'require') this.expect(step.test, BOOL);
      else if (step.kind === 'return') result = this.expect(step.value, wanted);
      else if (step.kind === 'unpack') this.unpack(step);
      else if (step.kind === 'assign' && step.target.kind === 'name') {
        this.variables.set(step.target.name, this.typeOf(step.value));
      }
    }
    return result;
  }

  private unpack({ names, value }: StepOf<'unpack'>): void {
    const item = itemOf(this.expect(value, ANY_LIST));
    if (value.kind === 'list' && value.items.length !== names.length) {
      const message = `${counted(names.length, 'name')} cannot take a list of ${counted(value.items.length, 'item')}.`;
      this.fail('step-fault', value.span, message);
    }
    for (const name of names) this.variables.set(name, item);
  }

  private fail(rule: RuleId, span: Span, message: string): Type {
    this.problems.push(newFinding(rule, span, message));
    return UNKNOWN;
  }

  expect(node: Expression, wanted: Type, callee?: string): Type {
    const found = this.typeOf(node);
    if (fits(found, wanted)) return found;
    const needs = callee ? `\`${callee}\` needs ${describe(wanted)} here` : `Expected ${describe(wanted)}`;
    const message = `${needs}, but ${quoted(node)} is ${describe(found)}.${advice(found, wanted)}`;
    return this.fail(callee ? 'wrong-arguments' : 'step-fault', node.span, message);
  }

  typeOf(node: Expression): Type {
    switch (node.kind) {
      case 'literal':
        if (typeof node.value === 'string') return { kind: 'text', values: [node.value] };
        return typeof node.value === 'boolean' ? BOOL : NUMBER;
      case 'name':
        return this.variables.get(node.name) ?? UNKNOWN;
      case 'list':
        return this.listOf(
          node.items.reduce((type, item) => unify(type, this.expect(item, type)), UNKNOWN),
          node.span,
        );
      case 'member':
        this.expect(node.tensor, TENSOR);
        if (node.member === 'type') return { kind: 'text', values: this.context.dataTypes };
        return node.member === 'shape' ? NUMBERS : NUMBER;
      case 'index': {
        const list = this.expect(node.list, ANY_LIST);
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
        return this.context.resultOf(node.routine, args, node.span, this.problems);
      }
      case 'given':
        return BOOL;
      default:
        return UNKNOWN;
    }
  }

  private listOf(item: Type, span: Span): Type {
    if (listDepth(item) < MAX_LIST_DEPTH) return listOf(item);
    return this.fail('input-limit', span, `Lists nest deeper here than the limit of ${MAX_LIST_DEPTH}. Flatten them.`);
  }

  private binary({ operator, left, right }: ExpressionOf<'binary'>): Type {
    if (operator === '==' || operator === '!=' || operator === 'in') {
      const a = this.typeOf(left);
      const b = this.expect(right, operator === 'in' ? listOf(a) : a);
      const others = operator === 'in' && right.kind === 'list' ? right.items : [right];
      for (const other of others) this.checkSpelling(other, a);
      if (right.kind !== 'literal') this.checkSpelling(left, operator === 'in' ? itemOf(b) : b);
      return BOOL;
    }
    const operand = operator === 'and' || operator === 'or' ? BOOL : NUMBER;
    const before = this.problems.length;
    this.expect(left, operand);
    this.expect(right, operand);
    if (!'+-*/%'.includes(operator)) return BOOL;
    // `a + b` on lists may have meant `concat`, so nothing is known of the result.
    return this.problems.length > before ? UNKNOWN : NUMBER;
  }

  /** A comparison with a text that the other side can never be is a misspelling. */
  private checkSpelling(node: Expression, other: Type): void {
    if (node.kind !== 'literal' || typeof node.value !== 'string' || other.kind !== 'text') return;
    if (!other.values || other.values.includes(node.value)) return;
    const message = `${quoted(node)} is compared with a value that can only be ${listed(other.values)}.`;
    this.fail('unknown-name', node.span, message + didYouMean(node.value, other.values));
  }

  private conditional({ test, ifTrue, ifFalse }: ExpressionOf<'conditional'>): Type {
    this.expect(test, BOOL);
    const a = this.typeOf(ifTrue);
    const b = this.typeOf(ifFalse);
    if (fits(a, b)) return unify(a, b);
    const [single, list] = a.kind === 'list' ? [b, a] : [a, b];
    // An operator may return one output or several.
    if (single.kind === 'tensor' && fits(list, listOf(TENSOR))) return { kind: 'either', single, item: TENSOR };
    const message = `\`then\` gives ${describe(a)}, but \`else\` gives ${describe(b)}. Make them the same kind.`;
    return this.fail('step-fault', ifFalse.span, message);
  }

  private comprehension({ list, variable, filter, item, span }: ExpressionOf<'comprehension'>): Type {
    const hidden = this.variables.get(variable);
    this.variables.set(variable, itemOf(this.expect(list, ANY_LIST)));
    if (filter) this.expect(filter, BOOL);
    const type = this.typeOf(item);
    this.variables.set(variable, hidden ?? UNKNOWN);
    return this.listOf(type, span);
  }

  private builtin({ name, args }: ExpressionOf<'builtin'>): Type {
    const { takes, gives } = signatureOf(name);
    const takesOneList = (name === 'max' || name === 'min') && args.length === 1;
    let item = UNKNOWN;
    for (const [index, arg] of args.entries()) {
      const wanted = takesOneList ? NUMBERS : (takes[Math.min(index, takes.length - 1)] as Type);
      const found = this.expect(arg, wanted === ANY_LIST ? listOf(item) : wanted, name);
      if (wanted === ANY_LIST) item = unify(item, itemOf(found));
      if (wanted === TEXT) this.checkDataType(arg, found);
    }
    return gives === 'items' ? listOf(item) : gives;
  }

  private checkDataType({ span }: Expression, type: Type): void {
    const { dataTypes } = this.context;
    const stranger = type.kind === 'text' ? type.values?.find((value) => !dataTypes.includes(value)) : undefined;
    if (stranger === undefined) return;
    const hint = didYouMean(stranger, dataTypes) || ` The data types are ${listed(dataTypes, 'and')}.`;
    this.fail('unknown-name', span, `\`${stranger}\` is not a data type.${hint}`);
  }
}
