// Lets a call continue past a value whose prose was not read, until a rejection or a result depends on that value. Each
// variable that may hold such a value gets a mark: a boolean variable that says whether it holds one now.
import { findMap, remember } from '../../../base/collections.js';
import type { Span } from '../../../base/source.js';
import { binary, builtin, conditional, literal, returning } from '../../../model/constructors.js';
import { isUnreadValue, withOperands, withParts } from '../../../model/rewrite.js';
import type { Expression, ExpressionOf, Routine, Step } from '../../../model/steps.js';
import { canReject, isVariable, nodesIn, operandsOf, rootOf } from '../../../model/steps.js';
import { isPure } from './trial.js';

type Variable = ExpressionOf<'name' | 'option'>;

function anyOf(tests: readonly Expression[], span: Span): Expression {
  const [first = literal(false, span), ...rest] = tests.filter((test) => test.kind !== 'literal' || test.value);
  return rest.reduce((left, right) => binary('or', left, right, span), first);
}

function markOf(variable: Variable): Variable {
  return { ...variable, name: `${variable.name} is unread` };
}

function setMark(variable: Variable, value: boolean, span: Span): Step {
  return { kind: 'assign', target: markOf(variable), value: literal(value, span), span };
}

class Marks {
  /** The marked variables, each with the first unread value that may reach it. All routines share marks by name. */
  private readonly marked = new Map<string, { variable: Variable; source: Expression }>();
  private readonly routines = new Map<Routine, Routine>();
  private readonly tests = new Map<Routine, Routine>();

  constructor(body: readonly Step[]) {
    for (let known = -1; known < this.marked.size; ) {
      known = this.marked.size;
      for (const step of nodesIn(body).filter((node) => node.kind === 'assign')) {
        const variable = rootOf(step.target);
        const source = this.sourceIn(step.value) ?? this.sourceIn(step.target);
        if (source && isVariable(variable))
          remember(this.marked, variable.kind + variable.name, () => ({ variable, source }));
      }
    }
  }

  /** Returns an unread value that the expression may depend on, if there is one. */
  private sourceIn(root: Expression): Expression | undefined {
    return findMap(nodesIn(returning(root)), (node) => {
      if (isVariable(node)) return this.marked.get(node.kind + node.name)?.source;
      return node.kind === 'call' && isUnreadValue(node) ? node : undefined;
    });
  }

  private isMarked(node: Expression): node is Variable {
    return isVariable(node) && this.marked.has(node.kind + node.name);
  }

  /** Builds a test of whether `node` would meet an unread value. It is false if `node` may reject, so that it runs. */
  private isUnread(node: Expression): Expression {
    const { span } = node;
    const no = literal(false, span);
    if (!this.sourceIn(node) || canReject(node)) return no;
    if (isUnreadValue(node)) return literal(true, span);
    if (isVariable(node)) return markOf(node);
    if (node.kind === 'call') {
      const { routine } = node;
      if (!isPure(routine)) return no;
      // For the arguments that a stand-in is proved for, the steps meet no unread value, so the test is false there.
      const standIn = routine.standIn && { ...routine.standIn, value: no };
      const asTest = (): Routine => ({ ...routine, body: this.body(routine.body, 'name', true), standIn });
      return this.guarded(node, remember(this.tests, routine, asTest));
    }
    if (node.kind === 'comprehension') {
      const args = [{ ...(this.guarded(node) as typeof node), item: this.isUnread(node.item) }];
      return anyOf([this.isUnread(node.list), builtin('any', args, span)], span);
    }
    const choice = (test: Expression, ifTrue: Expression, ifFalse: Expression): Expression =>
      anyOf([this.isUnread(test), conditional(this.guarded(test), ifTrue, ifFalse, span)], span);
    if (node.kind === 'conditional') return choice(node.test, this.isUnread(node.ifTrue), this.isUnread(node.ifFalse));
    if (node.kind === 'binary' && node.operator === 'and') return choice(node.left, this.isUnread(node.right), no);
    if (node.kind === 'binary' && node.operator === 'or') return choice(node.left, no, this.isUnread(node.right));
    return anyOf(operandsOf(node).map(this.isUnread, this), span);
  }

  /** Makes an expression stop the call if it reads a variable whose mark is set. `callee` replaces its routine. */
  private guarded(node: Expression, callee?: Routine): Expression {
    if (isUnreadValue(node)) return node;
    // A call and `given` accept an unset variable only as a bare name, so the guard goes around the whole expression.
    const takesBare = node.kind === 'call' || node.kind === 'given';
    let result = withOperands(node, (operand) => (takesBare && isVariable(operand) ? operand : this.guarded(operand)));
    if (result.kind === 'call') {
      const { routine } = result;
      const marking = (): Routine => ({ ...routine, body: this.body(routine.body, 'name') });
      result = { ...result, routine: callee ?? remember(this.routines, routine, marking) };
    }
    for (const read of takesBare ? operandsOf(node) : [node]) {
      if (this.isMarked(read)) result = conditional(markOf(read), this.sourceIn(read) as Expression, result, node.span);
    }
    return result;
  }

  private block(steps: readonly Step[], asTest: boolean): Step[] {
    const inner = (substeps: readonly Step[]): Step[] => this.block(substeps, asTest);
    return steps.map((step): Step => {
      if (step.kind === 'return' && asTest) return { ...step, value: this.isUnread(step.value) };
      const guarded = withParts(step, (node) => this.guarded(node), inner);
      const variable = step.kind === 'assign' ? rootOf(step.target) : undefined;
      if (step.kind !== 'assign' || !variable || !this.isMarked(variable)) return guarded;
      const { target, value, span } = step;
      const test = anyOf([value, ...operandsOf(target)].map(this.isUnread, this), span);
      const ifFalse = [guarded, setMark(variable, false, span)];
      return { kind: 'if', test, ifTrue: [setMark(variable, true, span)], ifFalse, span };
    });
  }

  /** Rewrites a body and clears the marks at its start. With `asTest`, it returns whether its result is unread. */
  body(steps: readonly Step[], clears: 'name' | 'all', asTest = false): Step[] {
    const cleared = [...this.marked.values()].filter(({ variable }) => clears === 'all' || variable.kind === clears);
    return [...cleared.map(({ variable }) => setMark(variable, false, variable.span)), ...this.block(steps, asTest)];
  }
}

export function withUnreadValuesDeferred(body: readonly Step[]): readonly Step[] {
  return nodesIn(body).some(isUnreadValue) ? new Marks(body).body(body, 'all') : body;
}
