import type { BuiltinName } from '../../model/builtins.js';
import { withOperands } from '../../model/rewrite.js';
import {
  type BinaryOperator,
  builtin,
  type Expression,
  literal,
  OPPOSITE_COMPARISONS,
  operandsOf,
  someIn,
} from '../../model/steps.js';

export { builtin, literal };

const OPPOSITES: typeof OPPOSITE_COMPARISONS = { ...OPPOSITE_COMPARISONS, and: 'or', or: 'and' };

const TESTS: readonly BuiltinName[] = [
  'all',
  'any',
  'distinct',
  'isList',
  'validDimension',
  'broadcastable',
  'broadcastsTo',
  'blockBroadcastsTo',
];

/** The words for these have no visible end, so each takes a step of its own. This names its variable, if nothing else does. */
export const OWN_STEP: Partial<Record<BuiltinName, string>> = {
  take: 'leading',
  drop: 'trailing',
  slice: 'part',
  repeat: 'copies',
  concat: 'joined',
  reverse: 'reversed',
  range: 'indices',
  cast: 'castValue',
  tensor: 'desc',
  broadcast: 'broadcastShape',
};

export function binary(operator: BinaryOperator, left: Expression, right: Expression): Expression {
  return { kind: 'binary', operator, left, right, span: left.span };
}

export function partsOf(tensor: Expression): [type: Expression, shape: Expression] {
  const { span } = tensor;
  return [
    { kind: 'member', tensor, member: 'type', span },
    { kind: 'member', tensor, member: 'shape', span },
  ];
}

export function isBuiltin(node: Expression, ...names: BuiltinName[]): boolean {
  return node.kind === 'builtin' && names.includes(node.name);
}

/** Its words are a clause, and not a noun. */
export function isTest(node: Expression): boolean {
  if (node.kind === 'binary') return node.operator === 'in' || node.operator in OPPOSITES;
  if (node.kind === 'unary') return node.operator === 'not';
  return node.kind === 'given' || node.kind === 'allows' || isBuiltin(node, ...TESTS);
}

/** The opposite test, with "not" only on a single clause. */
export function negated(node: Expression): Expression {
  const { span } = node;
  if (node.kind === 'literal') return literal(!node.value, span);
  if (node.kind === 'unary') return node.operand;
  const operator = node.kind === 'binary' && OPPOSITES[node.operator];
  if (operator)
    return {
      ...(operator === 'and' || operator === 'or' ? withOperands(node, negated) : node),
      operator,
    } as Expression;
  if (node.kind === 'conditional') return { ...node, ifTrue: negated(node.ifTrue), ifFalse: negated(node.ifFalse) };
  const [list] = node.kind === 'builtin' && isBuiltin(node, 'all', 'any') ? node.args : [];
  if (list?.kind !== 'comprehension') return { kind: 'unary', operator: 'not', operand: node, span };
  return builtin(isBuiltin(node, 'all') ? 'any' : 'all', [{ ...list, item: negated(list.item) }], span);
}

/** The operands of a run of "and", or of "or". */
export function chainOf(operator: 'and' | 'or', node: Expression): Expression[] {
  if (node.kind !== 'binary' || node.operator !== operator) return [node];
  return [...chainOf(operator, node.left), ...chainOf(operator, node.right)];
}

export function chained(operator: 'and' | 'or', tests: readonly Expression[]): Expression {
  return tests.reduce((left, right) => binary(operator, left, right));
}

export function needsName(node: Expression): boolean {
  if (node.kind === 'builtin' && OWN_STEP[node.name]) return true;
  return isTest(node) || node.kind === 'conditional' || node.kind === 'comprehension' || node.kind === 'call';
}

function isPlainValue(node: Expression): boolean {
  return !needsName(node) && operandsOf(node).every(isPlainValue);
}

/** One short clause, which needs no step before it. */
export function isPlainClause(node: Expression): boolean {
  if (node.kind === 'unary') return isPlainClause(node.operand);
  if (node.kind === 'conditional' || node.kind === 'call' || isBuiltin(node, 'all', 'any')) return false;
  return operandsOf(node).every(isPlainValue) && chainOf('and', node).length + chainOf('or', node).length === 2;
}

/** Whether the expression, or a function that it calls, has such a part. */
export function holds(value: Expression, wanted: 'rejection' | 'tensor'): boolean {
  return someIn([{ kind: 'return', value, span: value.span }], {
    step: ({ kind }) => wanted === 'rejection' && kind === 'require',
    expression: (node) => isBuiltin(node, wanted === 'tensor' ? 'tensor' : 'broadcast'),
  });
}

/** An equal expression, of the forms that have words. `isGiven` knows the names that always have a value. */
export function simplified(original: Expression, isGiven: (name: string) => boolean): Expression {
  const node = withOperands(original, (operand) => simplified(operand, isGiven));
  const { span } = node;
  if (node.kind === 'unary' && node.operator === 'not') return negated(node.operand);
  if (node.kind === 'given')
    return node.operand.kind !== 'name' || isGiven(node.operand.name) ? literal(true, span) : node;
  if (node.kind === 'conditional' && node.test.kind === 'literal') return node.test.value ? node.ifTrue : node.ifFalse;
  if (node.kind === 'binary' && (node.operator === 'and' || node.operator === 'or')) {
    const { left, right } = node;
    const decisive = node.operator === 'or';
    if (left.kind === 'literal') return left.value === decisive ? left : right;
    if (right.kind === 'literal' && right.value !== decisive) return left;
    return right.kind === 'literal' && !holds(left, 'rejection') ? right : node;
  }
  const [first, ...others] = node.kind === 'builtin' ? node.args : [];
  if (node.kind !== 'builtin' || !first) return node;
  const broadcast = (shapes: readonly Expression[]): Expression =>
    shapes.reduce((common, shape) => builtin('broadcast', [common, shape], span), first);
  if (node.name === 'broadcast') return broadcast(others);
  if (node.name === 'broadcastable') {
    const tests = others.map((shape, at) => builtin('broadcastable', [broadcast(others.slice(0, at)), shape], span));
    return tests.length > 0 ? chained('and', tests) : literal(true, span);
  }
  if (node.name === 'indexOf') {
    const test = binary('in', others[0] as Expression, first);
    return { kind: 'conditional', test, ifTrue: node, ifFalse: builtin('size', [first], span), span };
  }
  if (node.name === 'concat' && others.length === 0) return first;
  if (node.name === 'floorDiv' || node.name === 'ceilDiv') {
    return builtin(node.name === 'floorDiv' ? 'floor' : 'ceil', [binary('/', first, others[0] as Expression)], span);
  }
  if (!isBuiltin(node, 'all', 'any') || first.kind === 'comprehension') return node;
  const item: Expression = { kind: 'name', name: 'item', span };
  return { ...node, args: [{ kind: 'comprehension', item, variable: 'item', list: first, span }] };
}
