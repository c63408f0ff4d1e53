// Classifies and simplifies expressions, so that only forms with a wording in prose reach the writer.
import { BUILTINS, type BuiltinName } from '../../../model/builtins.js';
import { freeNames, inlineCalls } from '../../../model/cell-expressions.js';
import * as make from '../../../model/constructors.js';
import { withOperands } from '../../../model/rewrite.js';
import { canReject, type Expression, isBuiltin, nodesIn, operandsOf, type Step } from '../../../model/steps.js';
import { BOOL } from '../../../model/types.js';

export function partsOf(tensor: Expression): [type: Expression, shape: Expression] {
  return [make.member(tensor, 'type'), make.member(tensor, 'shape')];
}

/** Whether the expression is worded as a clause ("a is less than b") and not as a noun phrase. */
export function isTest(node: Expression): boolean {
  if (node.kind === 'binary')
    return ['in', 'and', 'or'].includes(node.operator) || node.operator in make.OPPOSITE_COMPARISONS;
  if (node.kind === 'unary') return node.operator === 'not';
  if (node.kind === 'builtin') return BUILTINS[node.name].gives === BOOL;
  return node.kind === 'given' || node.kind === 'allows';
}

/** The opposite test. Prose has no wording for a negated conditional, so its branches are negated instead. */
export function negated(test: Expression): Expression {
  return make.negation(test, (atom) => {
    if (atom.kind !== 'conditional') return make.not(atom);
    return { ...atom, ifTrue: negated(atom.ifTrue), ifFalse: negated(atom.ifFalse) };
  });
}

export function needsName(node: Expression): boolean {
  if (isBuiltin(node, 'broadcast', 'tensor', 'cast')) return true;
  return isTest(node) || node.kind === 'conditional' || node.kind === 'comprehension' || node.kind === 'call';
}

/** Whether the expression is a list whose wording is long. It gets a variable only if there is a good name for one. */
export function buildsList(node: Expression): boolean {
  return isBuiltin(node, 'concat', 'take', 'drop', 'slice', 'repeat', 'reverse', 'range');
}

function isPlainValue(node: Expression): boolean {
  return !needsName(node) && operandsOf(node).every(isPlainValue);
}

/** Whether a test is a single clause whose operands need no variable of their own. */
export function isPlainClause(node: Expression): boolean {
  if (node.kind === 'unary') return isPlainClause(node.operand);
  if (node.kind === 'conditional' || node.kind === 'call' || isBuiltin(node, 'all', 'any')) return false;
  const isJoined = node.kind === 'binary' && (node.operator === 'and' || node.operator === 'or');
  return !isJoined && operandsOf(node).every(isPlainValue);
}

/** Whether a part of the value, or of a function that it calls, passes the test. */
export function contains(value: Expression, test: (part: Step | Expression) => boolean): boolean {
  return nodesIn(make.returning(value)).some(test);
}

/** Whether evaluating the expression can reject the call, directly or in a function that it calls. */
export function mayReject(value: Expression): boolean {
  return contains(value, (part) => part.kind === 'require' || canReject(part));
}

/** Whether a call is to a function that is only a test. Such a test reads better in place than as an algorithm. */
function isShortTest(node: Expression): boolean {
  const [only] = node.kind === 'call' ? node.routine.body : [];
  if (only?.kind !== 'return' || !isTest(only.value) || mayReject(node)) return false;
  const isLong = ({ kind }: Step | Expression): boolean => kind === 'call' || kind === 'comprehension';
  return !contains(only.value, ({ kind }) => kind === 'call') && !operandsOf(node).some((arg) => contains(arg, isLong));
}

/** Makes the variable the subject of a comparison: `0 < k` becomes `k > 0`, and `a <= k < b` begins with `k >= a`. */
function variableFirst(node: Expression): Expression {
  if (node.kind !== 'binary') return node;
  const { operator, left, right } = node;
  if (freeNames(left).length === 0 && freeNames(right).length > 0) return make.mirrored(node);
  const isChain = operator === 'and' && left.kind === 'binary' && right.kind === 'binary';
  return isChain && left.right.span === right.left.span ? { ...node, left: make.mirrored(left) } : node;
}

/** Rewrites an expression into a form that prose can word. `isGiven` says whether a name always has a value. */
export function simplified(original: Expression, isGiven: (name: string) => boolean): Expression {
  const inlined = isShortTest(original) ? inlineCalls(original) : original;
  const node = variableFirst(withOperands(inlined, (operand) => simplified(operand, isGiven)));
  const { span } = node;
  if (node.kind === 'unary' && node.operator === 'not') return negated(node.operand);
  if (node.kind === 'given')
    return node.operand.kind !== 'name' || isGiven(node.operand.name) ? make.literal(true, span) : node;
  if (node.kind === 'conditional' && node.test.kind === 'literal') return node.test.value ? node.ifTrue : node.ifFalse;
  if (node.kind === 'binary' && (node.operator === 'and' || node.operator === 'or')) {
    const { operator, left, right } = node;
    const isDecided = right.kind === 'literal' && right.value === (operator === 'or') && !mayReject(left);
    return isDecided ? right : make.foldedBinary(operator, left, right, span);
  }
  const [first, ...others] = node.kind === 'builtin' ? node.args : [];
  if (node.kind !== 'builtin' || !first) return node;
  const second = others[0] as Expression;
  const call = (name: BuiltinName, ...args: Expression[]): Expression => make.builtin(name, args, span);
  const broadcast = (shapes: readonly Expression[]): Expression =>
    shapes.reduce((common, shape) => call('broadcast', common, shape), first);
  if (node.name === 'broadcast') return broadcast(others);
  if (node.name === 'broadcastable') {
    const tests = others.map((shape, at) => call('broadcastable', broadcast(others.slice(0, at)), shape));
    return tests.length > 0 ? make.chain('and', tests) : make.literal(true, span);
  }
  if (node.name === 'indexOf')
    return make.conditional(make.binary('in', second, first), node, call('size', first), span);
  if (node.name === 'concat' && others.length === 0) return first;
  if (node.name === 'floorDiv') return call('floor', make.binary('/', first, second));
  if (node.name === 'ceilDiv') return call('ceil', make.binary('/', first, second));
  if (!isBuiltin(node, 'all', 'any') || first.kind === 'comprehension') return node;
  const item = make.variable('item', span);
  return { ...node, args: [{ kind: 'comprehension', item, variable: 'item', list: first, span }] };
}
