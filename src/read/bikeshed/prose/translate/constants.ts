// Propagates constants into a shared algorithm. One operator may always pass it the same string, or omit an argument.

import { literal } from '../../../../model/constructors.js';
import { decideBy, type Expression } from '../../../../model/steps.js';
import type { Scope } from './scope.js';

export function constantOf(scope: Scope, node: Expression): Expression | undefined {
  if (node.kind === 'name') return scope.variables.byName.get(node.name)?.constant;
  return node.kind === 'literal' || node.kind === 'absent' ? node : undefined;
}

export function isPresent(scope: Scope, node: Expression): boolean {
  if (node.kind === 'name') return scope.variables.byName.get(node.name)?.present === true;
  return node.kind !== 'option' && node.kind !== 'absent';
}

function equal(scope: Scope, left: Expression, right: Expression): boolean | undefined {
  const [a, b] = [constantOf(scope, left), constantOf(scope, right)];
  if (a?.kind !== 'literal' || b?.kind !== 'literal' || typeof a.value === 'object') return undefined;
  return a.value === b.value;
}

function decidePart(scope: Scope, test: Expression): boolean | undefined {
  if (test.kind === 'given') {
    if (constantOf(scope, test.operand)?.kind === 'absent') return false;
    return isPresent(scope, test.operand) || undefined;
  }
  if (test.kind !== 'binary') return equal(scope, test, literal(true, test.span));
  const { operator, left, right } = test;
  if (operator === 'in' && right.kind === 'list') {
    const answers = right.items.map((item) => equal(scope, left, item));
    return answers.includes(true) || (answers.includes(undefined) ? undefined : false);
  }
  const same = operator === '==' || operator === '!=' ? equal(scope, left, right) : undefined;
  return same === undefined ? undefined : same === (operator === '==');
}

/** Returns a test's answer, if that is the same for every call of this operator. */
export function decide(scope: Scope, test: Expression): boolean | undefined {
  return decideBy(test, (part) => decidePart(scope, part));
}
