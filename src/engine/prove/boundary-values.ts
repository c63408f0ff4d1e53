// Finds boundary values: the sizes at which the steps may change behaviour, such as 70 in `2 * x.rank + 1 != 141`. This
// static estimate treats every unknown number as either 0 or one shared n, and merges variables of the same name, so it
// tends to find too many values.

import { remember } from '../../base/collections.js';
import { attempt } from '../../base/errors.js';
import { isNum, toDouble } from '../../base/number.js';
import { BUILTINS } from '../../model/builtins.js';
import { expressionsIn, formulasOf, freeNames } from '../../model/cell-expressions.js';
import { itemAt, returning, variable } from '../../model/constructors.js';
import { intervalsOf } from '../../model/ranks.js';
import { type Expression, nodesIn, operandsOf, type Routine, rootOf, type Step } from '../../model/steps.js';
import type { Value } from '../../model/value.js';
import { Halt } from '../run/halt.js';
import { Machine } from '../run/machine.js';
import { takesOperands } from '../symbolic/unknowns.js';
import type { CallSpace } from './calls.js';
import { type Curve, combined, crossingsOf, distinctCurves, fixed, isArithmetic, Size, unknown } from './curves.js';

/** Each list is in ascending order, and also holds the numbers one below and one above each boundary value. */
export interface BoundaryValues {
  readonly ranks: readonly number[];
  /** Boundary values for the count of variadic operands. */
  readonly counts: readonly number[];
  /** Boundary values for the length of any other list, and for the number of iterations of a loop. */
  readonly lengths: readonly number[];
  /** Boundary values for all other numbers. One may limit a rank indirectly, as `axis < 20` does a permutation. */
  readonly others: readonly number[];
}

type Subject = Pick<CallSpace, 'universe' | 'operator'>;
type Measure = 'value' | 'length';

const COMPARISONS = new Set(['==', '!=', '<', '<=', '>', '>=', 'in', 'min', 'max']);
/** These operations change behaviour where their second operand is 0. */
const DIVISIONS = new Set(['/', '%', 'floorDiv', 'ceilDiv']);
/** A chain of variable definitions is followed only this deep, so that the recursion can't overflow the stack. */
const MAX_DEPTH = 200;

/** Whether the node's other operands are positions in its first, which it compares with that list's length. */
function takesPositions(node: Expression): boolean {
  return node.kind === 'index' || (node.kind === 'builtin' && BUILTINS[node.name].gives === 'someItems');
}

function operationOf(node: Expression): string {
  if (node.kind === 'binary') return node.operator;
  return node.kind === 'builtin' ? node.name : node.kind;
}

/** Builds an expression that stands for an arbitrary item of a list. */
const itemOf = (list: Expression): Expression => itemAt(list, variable('', list.span));

class Estimates {
  /** The expressions that may be assigned to each variable, or returned by each routine. */
  private readonly sources = new Map<string | Routine, Expression[]>();
  private readonly constants = new Map<Expression, Value | undefined>();
  private readonly curves: Record<Measure, Map<Expression, readonly Curve[]>> = { value: new Map(), length: new Map() };
  private depth = 0;

  constructor(private readonly subject: Subject) {}

  note(part: Step | Expression): void {
    if (part.kind === 'each' || part.kind === 'comprehension') this.add(part.variable, itemOf(part.list));
    if (part.kind === 'unpack') for (const name of part.names) this.add(name, itemOf(part.value));
    const root = part.kind === 'assign' && rootOf(part.target);
    if (root && 'name' in root) this.add(root.name, part.value);
    if (part.kind !== 'call') return;
    const { routine } = part;
    for (const [at, argument] of part.args.entries()) this.add(routine.parameters[at] ?? '', argument);
    if (this.sources.has(routine)) return;
    for (const step of nodesIn(routine.body)) if (step.kind === 'return') this.add(routine, step.value);
  }

  /** Estimates an expression's length or value (for a list, its items'). A recursive one is taken for a counter. */
  of(node: Expression, measure: Measure = 'value'): readonly Curve[] {
    const compute = (): readonly Curve[] =>
      distinctCurves(measure === 'value' ? this.values(node) : this.lengths(node));
    return this.once(this.curves[measure], node, unknown(Size.length), compute);
  }

  private add(key: string | Routine, value: Expression): void {
    remember(this.sources, key, () => []).push(value);
  }

  /** Memoises `make`. A recursive request for a result that is still being computed gets `meanwhile`. */
  private once<Found>(known: Map<Expression, Found>, node: Expression, meanwhile: Found, make: () => Found): Found {
    if (this.depth === MAX_DEPTH) return meanwhile;
    return remember(known, node, () => {
      known.set(node, meanwhile);
      this.depth++;
      const result = make();
      this.depth--;
      return result;
    });
  }

  private sourcesOf(node: Expression): Expression[] {
    const key = node.kind === 'call' ? node.routine : (node.kind === 'name' || node.kind === 'option') && node.name;
    return (key && this.sources.get(key)) || [];
  }

  /** Evaluates an expression on the interpreter. Undefined if it depends on an argument or a reassigned variable. */
  private constant(node: Expression): Value | undefined {
    if (node.kind === 'literal') return node.value;
    return this.once(this.constants, node, undefined, () => {
      const args = new Map<string, Value>();
      for (const name of freeNames(node)) {
        const [source, other] = this.sources.get(name) ?? [];
        const value = source && !other ? this.constant(source) : undefined;
        if (value === undefined) return undefined;
        args.set(name, value);
      }
      const { universe, operator } = this.subject;
      return attempt(() => new Machine(universe, operator, args).evaluateCell(node), Halt);
    });
  }

  private values(node: Expression): readonly Curve[] {
    const operation = operationOf(node);
    const operands = operandsOf(node);
    const [first, second] = operands as [Expression, Expression];
    if (isArithmetic(operation)) return combined(this.of(first), operation, this.of(second));
    const value = ['literal', 'builtin', 'call'].includes(node.kind) ? this.constant(node) : undefined;
    if (value !== undefined && isNum(value)) return [fixed(toDouble(value))];
    if (node.kind === 'member') return unknown(node.member === 'rank' ? Size.rank : Size.other);
    if (node.kind === 'unary') return combined([fixed(0)], '-', this.of(first));
    if (node.kind === 'comprehension') return this.of(node.item);
    if (operation === 'range') return operands.flatMap((end) => combined(this.of(end), '-', [fixed(0), fixed(1)]));
    if (operation === 'size') return this.of(first, 'length');
    if (operation === 'sum')
      return [...this.of(first, 'length'), ...combined(this.of(first), '*', this.of(first, 'length'))];
    if (takesPositions(node)) return this.of(first);
    const inputs = node.kind === 'call' || operands.length === 0 ? this.sourcesOf(node) : operands;
    const isArgument = 'name' in node && this.subject.operator.parameters.some(({ name }) => name === node.name);
    return [...(isArgument ? unknown(Size.other) : []), ...inputs.flatMap((input) => this.of(input))];
  }

  private lengths(node: Expression): readonly Curve[] {
    const operation = operationOf(node);
    const operands = operandsOf(node);
    const [first, second] = operands as [Expression, Expression];
    const lengthOf = (list: Expression): readonly Curve[] => this.of(list, 'length');
    if (node.kind === 'member') return unknown(node.member === 'shape' ? Size.rank : Size.length);
    if (node.kind === 'list') return [fixed(operands.length)];
    const gives = node.kind === 'builtin' && BUILTINS[node.name].gives;
    if (gives === 'allItems') return operands.map(lengthOf).reduce((a, b) => distinctCurves(combined(a, '+', b)));
    if (operation === 'range' || gives === 'copies') return this.of(operands.at(-1) as Expression);
    if (operation === 'drop') return combined(lengthOf(first), '-', this.of(second));
    if (node.kind === 'comprehension' || gives === 'someItems') return lengthOf(first);
    const parameter = this.subject.operator.parameters.find(({ name }) => 'name' in node && name === node.name);
    if (parameter && takesOperands(parameter)) return unknown(Size.count);
    const sources = this.sourcesOf(node);
    return [...(parameter || sources.length === 0 ? unknown(Size.length) : []), ...sources.flatMap(lengthOf)];
  }
}

/** Finds the boundary values in an operator's steps and cells, including those that are computed. */
export function boundaryValues(subject: Subject): BoundaryValues {
  const { algorithm, table } = subject.operator;
  const rows = [...(table?.inputs ?? []), ...(table?.outputs ?? [])];
  const estimates = new Estimates(subject);
  const steps = [...algorithm.body, ...(table ? formulasOf(table) : []).flatMap(returning)];
  // A routine that is proved to equal a built-in has no special lengths, so its steps are skipped.
  const nodes = nodesIn(steps, ({ standIn }) => !standIn);
  for (const node of nodes) estimates.note(node);

  const ends = rows.flatMap(({ ranks }) => (ranks.kind === 'range' ? intervalsOf(ranks).flat() : []));
  const limits = ends.map((end) => fixed(end < Infinity ? end : 0));
  limits.push(...rows.flatMap(({ ranks }) => expressionsIn(ranks)).flatMap((formula) => estimates.of(formula)));
  const differences = combined(unknown(Size.rank | Size.count | Size.length), '-', limits);
  for (const node of nodes) {
    if (node.kind !== 'binary' && node.kind !== 'builtin' && node.kind !== 'index') continue;
    const operation = operationOf(node);
    if (DIVISIONS.has(operation)) differences.push(...estimates.of(operandsOf(node)[1] as Expression));
    const [first, ...rest] = takesPositions(node) || COMPARISONS.has(operation) ? operandsOf(node) : [];
    const left = first ? estimates.of(first, takesPositions(node) ? 'length' : 'value') : [];
    for (const operand of rest) differences.push(...combined(left, '-', estimates.of(operand)));
  }

  const crossings = differences.flatMap((curve) => (curve.reads ? { reads: curve.reads, at: crossingsOf(curve) } : []));
  const near = (kind: number): number[] => {
    const numbers = crossings.flatMap(({ reads, at }) => (reads & kind ? at : []));
    return [...new Set(numbers.flatMap((n) => [Math.max(0, n - 1), n, n + 1]))].sort((a, b) => a - b);
  };
  return { ranks: near(Size.rank), counts: near(Size.count), lengths: near(Size.length), others: near(Size.other) };
}
