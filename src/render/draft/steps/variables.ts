// Tracks the variables of the algorithm that is being written: what each holds, and which names are free.

import type { Span } from '../../../base/source.js';
import { capital } from '../../../base/wording.js';
import { freeNames } from '../../../model/cell-expressions.js';
import { TypeChecker } from '../../../model/check-types.js';
import { binary, builtin, variable } from '../../../model/constructors.js';
import { withOperands } from '../../../model/rewrite.js';
import { type Expression, isBuiltin, type Step, variablesSetBy } from '../../../model/steps.js';
import { itemOf, type Type } from '../../../model/types.js';
import { type Algorithms, holdsTensors, type ValueInfo } from './algorithms.js';
import * as forms from './forms.js';

/** What a name in the definition stands for in the prose. `value` is the prose variable or option that holds it. */
export interface Binding extends ValueInfo {
  readonly value: Expression;
  /** The variable must not be set again, because later steps need the caller's original value. */
  readonly fixed?: boolean;
  /** The value is an unsigned integer, or a list of them. */
  readonly unsigned?: boolean;
}

export function nameIn(node?: Expression): string | undefined {
  return node && 'name' in node ? node.name : undefined;
}

export class Variables {
  /** The variables that hold descriptors. */
  readonly descriptors = new Set<string>();
  /** The options that a call may leave without a value. */
  readonly absentOptions = new Set<Expression>();
  protected live: Set<string>;
  /** The names that the definition declares. A generated variable must not take one of them. */
  private readonly own: ReadonlySet<string>;
  /** The type that each name has had. A name is reused, as by two loops, only for the same type. */
  private readonly kinds = new Map<string, string>();

  constructor(
    readonly algorithms: Algorithms,
    protected bindings: Map<string, Binding>,
    declared: readonly string[],
    body: readonly Step[],
  ) {
    this.live = new Set(declared);
    for (const [name, { made, optional, value }] of bindings) {
      if (made) this.descriptors.add(name);
      if (optional && value.kind === 'option') this.absentOptions.add(value);
    }
    this.own = new Set(body.flatMap(variablesSetBy));
  }

  typeOf(node: Expression): Type {
    const types = new Map([...this.bindings].map(([name, { type }]) => [name, type]));
    return new TypeChecker(types, this.algorithms).typeOf(node);
  }

  known(node: Expression): ValueInfo {
    const type = this.typeOf(node);
    const isMade = (): boolean =>
      forms.contains(node, (part) => isBuiltin(part, 'tensor')) ||
      freeNames(node).some((name) => this.bindings.get(name)?.made);
    const optional = node.kind === 'name' && Boolean(this.bindings.get(node.name)?.optional);
    return { type, made: holdsTensors(type) && isMade(), optional };
  }

  /** Whether the value is never negative, or is a list of such values. */
  protected isUnsigned(node: Expression): boolean {
    if (node.kind === 'index') return this.isUnsigned(node.list);
    if (node.kind === 'name') return Boolean(this.bindings.get(node.name)?.unsigned);
    return node.kind === 'member' ? node.member !== 'value' && !this.known(node.tensor).made : isBuiltin(node, 'size');
  }

  /** Rewrites `==` on tensors as a comparison of types and shapes, because prose would compare object identity. */
  private comparingParts(original: Expression): Expression {
    const node = withOperands(original, (operand) => this.comparingParts(operand));
    if (node.kind !== 'binary' || (node.operator !== '==' && node.operator !== '!=')) return node;
    const kinds = [node.left, node.right].map((side) => this.typeOf(side).kind);
    if (!kinds.includes('tensor') || kinds.some((kind) => kind !== 'tensor' && kind !== 'unknown')) return node;
    const [lefts, rights] = [forms.partsOf(node.left), forms.partsOf(node.right)];
    const same = binary('and', binary('==', lefts[0], rights[0]), binary('==', lefts[1], rights[1]));
    return node.operator === '==' ? same : forms.negated(same);
  }

  simplified(node: Expression): Expression {
    return forms.simplified(this.comparingParts(node), (name) => !this.bindings.get(name)?.optional);
  }

  /**
   * Reserves an unused name like `wanted`. A name that the definition declares is available only with `isOwn`, for that
   * declaration.
   */
  freeName(wanted: string, kind = '', isOwn = false): string {
    const isAvailable = (name: string): boolean => (isOwn && name === wanted) || !this.own.has(name);
    const isFree = (name: string): boolean =>
      !this.live.has(name) && (this.kinds.get(name) ?? kind) === kind && isAvailable(name);
    // A definition that declares a name again has adjusted its value, as by filling in a default.
    let name = [wanted, ...(isOwn ? [`effective${capital(wanted)}`] : [])].find(isFree);
    for (let count = 2; name === undefined; count++) name = [`${wanted}${count}`].find(isFree);
    this.live.add(name);
    this.kinds.set(name, kind);
    return name;
  }

  protected declare(wanted: string, { type, made }: ValueInfo, span: Span, isOwn = false): Expression {
    const name = this.freeName(wanted, `${type.kind} ${itemOf(type).kind} ${made}`, isOwn);
    if (made) this.descriptors.add(name);
    return variable(name, span);
  }

  /** Converts each operand in the value to a descriptor with the same type and shape. */
  described(node: Expression): Expression {
    const { span } = node;
    const isWhole = node.kind === 'list' || node.kind === 'conditional' || isBuiltin(node, 'concat');
    const { type, made } = this.known(node);
    if (!holdsTensors(type) || (made && !isWhole)) return node;
    if (isWhole) return withOperands(node, (operand) => this.described(operand));
    const describe = (tensor: Expression): Expression => builtin('tensor', forms.partsOf(tensor), span);
    if (type.kind === 'tensor') return describe(node);
    const item = describe(variable('operand', span));
    return { kind: 'comprehension', item, variable: 'operand', list: node, span };
  }

  /**
   * If the value holds any descriptor, converts its operands to descriptors too, since prose must not mix the two in a
   * list or a variable.
   */
  protected alike(node: Expression): Expression {
    return this.known(node).made ? this.described(node) : node;
  }
}
